"""From an utterance to a logged result. Nothing is answered before it is on the disk."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from roarbit.audio.endpointer import Expectation, Utterance
from roarbit.audio.listener import Meter
from roarbit.play.player import Player
from roarbit.practice import Ask, Level
from roarbit.records import Judge, Records
from roarbit.records.refitting import adaptation_for
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.results import Result, Verdict
from roarbit_scoring.verdict.voices import is_other_voice

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

_CONNECTED = (Level.PHRASE, Level.SENTENCE)


@dataclass(frozen=True)
class Outcome:
    """One logged try."""

    attempt: str
    result: Result
    samples: Floats | None = None


class Judging:
    """Made, and used with `Records`, at the desk."""

    def __init__(self, records: Records, player: Player, sound: str, scorer: "Scorer") -> None:
        self._player = player
        self._scorer = scorer
        self._age = player.child.profile.age
        self._adaptation = adaptation_for(records, player.child, sound, scorer)

    def expectation(self, ask: Ask) -> Expectation:
        prompt = ask.prompt
        whole = partial(
            self._scorer.is_complete, word=prompt.text, sound=prompt.sound, pronunciation=prompt.pronunciation
        )
        if prompt.pronunciation == "R":
            return Expectation(whole, pause_s=0.25, longest_s=5, sustained=True)
        return (
            Expectation(whole, pause_s=1.3, longest_s=12) if ask.level in _CONNECTED else Expectation(whole)
        )

    def meter(self, ask: Ask) -> Meter | None:
        return partial(self._scorer.meter, age=self._age) if ask.prompt.pronunciation == "R" else None

    def judge(self, records: Records, ask: Ask, utterance: Utterance) -> Outcome | None:
        """None for a cough or a bump, which is no try."""
        prompt = ask.prompt
        model = self._player.recording(prompt)
        result = self._scorer.score(
            utterance.samples,
            prompt.text,
            age=self._age,
            sound=prompt.sound,
            pronunciation=prompt.pronunciation,
            taught=ask.taught,
            strictness=ask.strictness,
            adaptation=self._adaptation,
            exemplars=() if model is None else [model],
        )
        if result.verdict is Verdict.NO_SPEECH:
            return None
        if utterance.fault:
            result = Result(
                prompt.text, Verdict.UNUSABLE, reason=utterance.fault, scorer_version=result.scorer_version
            )
        other_voice = is_other_voice(result.voice, self._player.usual_voices, age=self._age)
        attempt = records.log.add(self._player.child, ask, result, utterance.samples, other_voice=other_voice)
        return Outcome(attempt.id, result, utterance.samples)

    def note(self, records: Records, ask: Ask, verdict: Verdict, judge: Judge = Judge.SCORER) -> Outcome:
        """A try with no recording: silence, a picture picked, or a grown-up's verdict."""
        result = Result(ask.prompt.text, verdict)
        return Outcome(records.log.add(self._player.child, ask, result, judge=judge).id, result)
