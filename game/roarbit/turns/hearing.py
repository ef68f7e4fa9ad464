"""What to listen for, and what an utterance was. The listener's thread and the worker's both call it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from roarbit.audio.endpointer import Expectation, Fault, Utterance
from roarbit.audio.listener import Meter
from roarbit.practice import Ask, Prompt
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from roarbit_scoring.results import Result, Verdict
from roarbit_scoring.verdict.voices import is_other_voice

if TYPE_CHECKING:
    from roarbit_scoring import Scorer
    from roarbit_scoring.live import Fit
    from roarbit_scoring.verdict.adaptation import Adaptation


@dataclass(frozen=True)
class Answer:
    ask: Ask
    """The one that was said, of those offered; the first if that is not known."""
    result: Result
    other_voice: bool = False


def _transcriptions(asks: Sequence[Ask]) -> list[Transcription]:
    return [transcribe(ask.prompt.text, ask.prompt.sound, ask.prompt.pronunciation) for ask in asks]


@dataclass(frozen=True)
class LiveScorer:
    """The scorer, set for one child and one sound. Each method takes the one to three asks on offer."""

    scorer: "Scorer"
    age: int | None = None
    adaptation: "Adaptation | None" = None
    usual_voices: Sequence[tuple[float, ...]] = ()
    recording_of: Callable[[Prompt], Floats | None] = lambda _: None
    """The therapist's own model of a prompt."""

    def expectation(self, asks: Sequence[Ask]) -> Expectation:
        from roarbit_scoring import live

        whole = partial(live.is_whole, self.scorer, _transcriptions(asks))
        if asks[0].held:
            is_glide = " " in asks[0].prompt.pronunciation
            return Expectation(whole, shortest_pause_s=0.25, pause_s=0.8 if is_glide else 0.3, sustained=True)
        if any(WORD_BREAK in ask.prompt.pronunciation for ask in asks):
            return Expectation(whole, shortest_pause_s=0.15, pause_s=2.0, longest_s=16)
        return Expectation(whole)

    def meter(self, asks: Sequence[Ask]) -> Meter | None:
        return partial(self.scorer.meter, sound=asks[0].prompt.sound, age=self.age) if asks[0].held else None

    def answer(self, asks: Sequence[Ask], utterance: Utterance) -> Answer | None:
        """None for a cough or a bump, which is no try."""
        from roarbit_scoring import live

        offered = live.fits(self.scorer, utterance.samples, _transcriptions(asks))
        if not offered:
            return None
        said = live.chosen(offered)
        ask, fit = asks[said or 0], offered[said or 0]
        result = self._score(ask, utterance.samples)
        if ask.held and not result.verdict.judged and (from_s := fit.end_of_hold_s) is not None:
            result = self._score_end(ask, utterance.samples, from_s)
        other_voice = is_other_voice(result.voice, self.usual_voices, age=self.age)
        fault = utterance.fault
        if not fault and result.verdict.judged:
            is_strict = other_voice or len(asks) > 1
            fault = Fault.UNCLEAR if said is None else _doubt(ask, utterance, fit, result, is_strict)
        if fault:
            result = Result(result.word, Verdict.UNUSABLE, reason=fault, scorer_version=result.scorer_version)
        return Answer(ask if result.verdict.judged else asks[0], result, other_voice)

    def _score_end(self, ask: Ask, samples: Floats, from_s: float) -> Result:
        """Judges the end of a long hold as the sound alone, since the scorer expects a word's length."""
        alone = sound_named(ask.prompt.sound).alone
        prompt = Prompt(alone, transcribe(alone, ask.prompt.sound).variants[0], ask.prompt.sound)
        result = self._score(replace(ask, prompt=prompt, taught=(0,)), samples[round(from_s * RATE_HZ) :])
        sounds = (
            replace(each, start_s=each.start_s + from_s, end_s=each.end_s + from_s) for each in result.sounds
        )
        return replace(result, word=ask.prompt.text, sounds=tuple(sounds))

    def _score(self, ask: Ask, samples: Floats) -> Result:
        prompt, model = ask.prompt, self.recording_of(ask.prompt)
        return self.scorer.score(
            samples,
            prompt.text,
            age=self.age,
            sound=prompt.sound,
            pronunciation=prompt.pronunciation,
            taught=ask.taught,
            strictness=ask.strictness,
            adaptation=self.adaptation,
            exemplars=() if model is None else [model],
        )


def _doubt(ask: Ask, utterance: Utterance, fit: "Fit", result: Result, must_be_sure: bool) -> Fault | None:
    """Why a try that the scorer judged should be asked for again instead."""
    if (must_be_sure and not fit.is_sure) or (utterance.after_talk and not fit.is_plain):
        return Fault.UNCLEAR
    if result.verdict is Verdict.GOOD:
        return None
    missed = {
        at: each for at, each in enumerate(result.sounds) if each.taught and each.verdict is not Verdict.GOOD
    }
    if any(map(fit.never_reached, missed)):
        return Fault.UNFINISHED
    if fit.may_be_no_hold if ask.held else fit.may_be_talk:
        return Fault.UNCLEAR
    is_noisy = all(fit.is_noisy(each.start_s, each.end_s) for each in missed.values())
    return utterance.doubt or (Fault.NOISY if is_noisy else None)
