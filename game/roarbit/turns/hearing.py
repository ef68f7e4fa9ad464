"""What to listen for, and what an utterance was. The listener's thread and the worker's both call it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from roarbit.audio.endpointer import Expectation, Utterance
from roarbit.audio.listener import Meter
from roarbit.practice import Ask, Level, Prompt
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.results import Result, Verdict
from roarbit_scoring.verdict.voices import is_other_voice

if TYPE_CHECKING:
    from roarbit_scoring import Scorer
    from roarbit_scoring.verdict.adaptation import Adaptation

_CONNECTED = (Level.PHRASE, Level.SENTENCE)


@dataclass(frozen=True)
class Answer:
    ask: Ask
    """The one that was said, of those offered."""
    result: Result
    other_voice: bool = False


@dataclass(frozen=True)
class LiveScorer:
    """The scorer, set for one child and one sound."""

    scorer: "Scorer"
    age: int | None = None
    adaptation: "Adaptation | None" = None
    usual_voices: Sequence[tuple[float, ...]] = ()
    recording_of: Callable[[Prompt], Floats | None] = lambda _: None
    """The therapist's own model of a prompt."""

    def expectation(self, asks: Sequence[Ask]) -> Expectation:
        prompt = asks[0].prompt
        whole = partial(
            self.scorer.is_complete, word=prompt.text, sound=prompt.sound, pronunciation=prompt.pronunciation
        )
        if asks[0].held:
            return Expectation(whole, pause_s=0.25, longest_s=5, sustained=True)
        if asks[0].level in _CONNECTED:
            return Expectation(whole, pause_s=1.3, longest_s=12)
        return Expectation(whole)

    def meter(self, asks: Sequence[Ask]) -> Meter | None:
        return partial(self.scorer.meter, age=self.age) if asks[0].held else None

    def answer(self, asks: Sequence[Ask], utterance: Utterance) -> Answer | None:
        """None for a cough or a bump, which is no try."""
        ask = asks[0]
        prompt, model = ask.prompt, self.recording_of(ask.prompt)
        result = self.scorer.score(
            utterance.samples,
            prompt.text,
            age=self.age,
            sound=prompt.sound,
            pronunciation=prompt.pronunciation,
            taught=ask.taught,
            strictness=ask.strictness,
            adaptation=self.adaptation,
            exemplars=() if model is None else [model],
        )
        if result.verdict is Verdict.NO_SPEECH:
            return None
        if utterance.fault:
            result = Result(
                prompt.text, Verdict.UNUSABLE, reason=utterance.fault, scorer_version=result.scorer_version
            )
        return Answer(ask, result, is_other_voice(result.voice, self.usual_voices, age=self.age))
