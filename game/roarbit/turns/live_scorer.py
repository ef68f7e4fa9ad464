"""Decides when an answer is complete, and what it was. The listener and worker threads both call it.

The judge decides both, with the same call that scores a file. This module adds only what the judge cannot
hear in the sound itself: what the listener knows of the room, and which of several prompts was meant.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from roarbit.audio.endpointer import Expectation, Fault, Utterance
from roarbit.audio.listener import Meter
from roarbit.practice import Ask, Prompt
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.phones import PHONE_INDEX
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.results import Probabilities, Reason, Result, Verdict
from roarbit_scoring.verdict.voices import is_other_voice, voice_of

if TYPE_CHECKING:
    from roarbit_scoring import Scorer
    from roarbit_scoring.acoustics.network import Frames
    from roarbit_scoring.verdict.adaptation import Adaptation

_BEYOND_DOUBT, _SHORTEST_SILENCE_S = 0.9, 0.06
_LIKELY, _PATIENT_SILENCE_S = 0.4, 0.2
"""Each pair ends listening: the least probability of the whole prompt, and the silence that must follow."""
_A_MISS_BEYOND_DOUBT = 0.97
"""A miss needs more certainty, because stray talk often resembles a miss but seldom a right answer."""
_LONGEST_WORD_FRAMES = 40
_SHORTEST_WORD_FRAMES = 12
_STOPS = [PHONE_INDEX[each] for each in "PTK"]
_LEAST_LEAD = 1.5
"""How far, in log odds, the chosen prompt must lead the next likeliest."""


FREE_SPEECH = Expectation(lambda *_: False, shortest_pause_s=1.0, pause_s=1.0, longest_s=15, sustained=True)
"""Listens for speech of any kind, in pieces that end at a pause."""


@dataclass(frozen=True)
class Answer:
    ask: Ask
    """The ask that was said, of those offered; the first if that is not known."""
    result: Result
    other_voice: bool = False


def _whole(believed: Probabilities | None) -> float:
    return believed.whole if believed else 0.0


def _is_beyond_doubt(result: Result) -> bool:
    is_good = result.verdict is Verdict.GOOD
    return _whole(result.probabilities) >= (_BEYOND_DOUBT if is_good else _A_MISS_BEYOND_DOUBT)


def _is_glide(ask: Ask) -> bool:
    return ask.held and " " in ask.prompt.pronunciation


def _is_held_vowel_like(ask: Ask) -> bool:
    return ask.held and not _is_glide(ask) and sound_named(ask.prompt.sound).formants is not None


def _is_no_word(frames: "Frames") -> bool:
    """Whether this is a cough, a bump, or the release of the last consonant of an answer already taken."""
    spoken = frames.speech.sum()
    return bool(spoken < _SHORTEST_WORD_FRAMES or 2 * frames.phones[:, _STOPS].sum() > spoken)


def _chosen(results: Sequence[Result]) -> int | None:
    """The index of the prompt that was said. None if two fit about equally well, so as to ask again."""
    odds = [
        math.log((chance + 1e-4) / (1 + 1e-4 - chance))
        for chance in (_whole(each.probabilities) for each in results)
    ]
    *others, best = sorted(odds)
    return odds.index(best) if all(best - each >= _LEAST_LEAD for each in others) else None


@dataclass(frozen=True)
class LiveScorer:
    """The scorer, set for one child and one sound. Each method takes the one to three asks on offer."""

    scorer: "Scorer"
    age: int | None = None
    adaptation: "Adaptation | None" = None
    usual_voices: Sequence[tuple[float, ...]] = ()
    recording_of: Callable[[Prompt], Floats | None] = lambda _: None
    """Gives the SLP's own recording of a prompt, if there is one."""
    _last_frames: "dict[bytes, Frames]" = field(default_factory=dict, compare=False)
    """The frames of the samples that ended listening, so that the verdict need not run the network again."""

    def expectation(self, asks: Sequence[Ask]) -> Expectation:
        whole = partial(self._is_whole, asks)
        if asks[0].held:
            return Expectation(
                whole, shortest_pause_s=0.25, pause_s=0.8 if _is_glide(asks[0]) else 0.3, sustained=True
            )
        if any(WORD_BREAK in ask.prompt.pronunciation for ask in asks):
            return Expectation(whole, shortest_pause_s=0.15, pause_s=2.0, longest_s=16)
        return Expectation(whole)

    def meter(self, asks: Sequence[Ask]) -> Meter:
        return partial(self.scorer.meter, sound=asks[0].prompt.sound, age=self.age)

    def _judge(self, frames: "Frames", ask: Ask) -> Result:
        prompt, model = ask.prompt, self.recording_of(ask.prompt)
        return self.scorer.judge(
            frames,
            prompt.text,
            age=self.age,
            sound=prompt.sound,
            pronunciation=prompt.pronunciation,
            taught=ask.taught,
            strictness=ask.strictness,
            adaptation=self.adaptation,
            exemplars=() if model is None else [model],
        )

    def _is_whole(self, asks: Sequence[Ask], samples: Floats, quiet_s: float) -> bool:
        """Whether the samples hold a finished answer, as `Expectation.is_whole`.

        The network's silence is used too: it hears a faint f that the level misses, and tells a voice from
        its echo.
        """
        if (frames := self.scorer.listen(samples)) is None:
            return False
        silent_s = max(frames.silent_s, quiet_s)
        if silent_s < _SHORTEST_SILENCE_S:
            return False
        results = [self._judge(frames, ask) for ask in asks]
        if (said := _chosen(results)) is None:
            return False
        # A child may take a breath in the middle of a glide, whose first half by itself is a whole miss.
        if _is_glide(asks[0]) and results[said].verdict is not Verdict.GOOD:
            return False
        is_patient = quiet_s > 0 and silent_s >= _PATIENT_SILENCE_S and not asks[0].held
        if not (
            _whole(results[said].probabilities) >= _LIKELY if is_patient else _is_beyond_doubt(results[said])
        ):
            return False
        last_s = len(samples) / RATE_HZ - _SHORTEST_SILENCE_S
        if not is_patient and any(each.end_s > last_s for each in results[said].sounds):
            return False
        self._last_frames.clear()
        self._last_frames[samples.tobytes()] = frames
        return True

    def spot(self, asks: Sequence[Ask], utterance: Utterance) -> list[tuple[Answer, Floats]]:
        """The asks' words that were surely said in this free speech, each with its own samples."""
        from roarbit_scoring.spotting import cut_out, find_words, is_that_word  # it loads numba

        frames = self.scorer.listen(utterance.samples)
        if frames is None or not asks or utterance.fault not in (None, Fault.EARLY):
            return []
        other_voice, found = is_other_voice(voice_of(frames), self.usual_voices, age=self.age), []
        for find in find_words(frames, [ask.prompt.pronunciation for ask in asks], asks[0].prompt.sound):
            ask, samples = asks[find.number], cut_out(frames, find)
            if (alone := self.scorer.listen(samples)) is None:
                continue
            result = self._judge(alone, ask)
            if is_that_word(find, result) and (result.verdict is Verdict.GOOD or not utterance.doubt):
                found.append((Answer(ask, result, other_voice), samples))
        return found

    def answer(self, asks: Sequence[Ask], utterance: Utterance) -> Answer | None:
        """Scores an utterance against the asks. None for a cough or a bump, which is no try."""
        samples = utterance.samples
        if (frames := self._last_frames.pop(samples.tobytes(), None) or self.scorer.listen(samples)) is None:
            return None
        results = [self._judge(frames, ask) for ask in asks]
        said = _chosen(results)
        result = max(results, key=lambda each: _whole(each.probabilities))
        is_stray = result.verdict is Verdict.OTHER_WORD or utterance.fault is Fault.TALK
        if is_stray and _is_no_word(frames):
            return None
        other_voice = is_other_voice(result.voice, self.usual_voices, age=self.age)
        reason: str | None = utterance.fault
        if not reason and result.verdict.judged:
            # A sentence of talk often holds something like a word.
            is_long = not asks[0].held and frames.speech.sum() > _LONGEST_WORD_FRAMES
            may_be_talk = other_voice or utterance.after_talk or is_long
            # Any vowel is a miss at a held r, and a bark or a cry is much like one.
            is_held_miss = _is_held_vowel_like(asks[0]) and result.verdict is not Verdict.GOOD
            may_be_noise = is_held_miss and _whole(result.probabilities) < _BEYOND_DOUBT
            if said is None or may_be_noise or (may_be_talk and not _is_beyond_doubt(result)):
                reason = Reason.UNCLEAR
            elif result.verdict is not Verdict.GOOD:
                reason = utterance.doubt
        if reason:
            result = Result(
                result.word, Verdict.UNUSABLE, reason=reason, scorer_version=result.scorer_version
            )
        if not result.verdict.judged:
            return Answer(asks[0], replace(result, word=asks[0].prompt.text), other_voice)
        return Answer(asks[said or 0], result, other_voice)
