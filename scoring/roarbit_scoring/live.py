"""What a program that listens live must know beside the score: is the prompt whole yet, and which was said.

Limits are in nats of alignment cost, or are the scorer's own, so that they outlast a retraining.
`tests.benchmarks.listening` measures them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from roarbit_scoring.acoustics.network import FRAME_S, Frames
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.align import Alignment
from roarbit_scoring.alignment.dtw import warp
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.transcription import Transcription
from roarbit_scoring.verdict import usability
from roarbit_scoring.verdict.identity import Match

if TYPE_CHECKING:
    from roarbit_scoring.scorer import Scorer

_SHORTEST_QUIET_S = 0.075
_CLOSURE_S = 0.145
"""The silence inside a stop, such as the k of "truck", can last this long. A target's burst is waited for."""
_UNHURRIED_S = 0.215
_STOPS = ("P", "T", "K", "B", "D", "G", "CH", "JH")
_FAINT = ("F", "TH", "S", "Z", "SH", "V", "DH")
"""These may be under way while the level says quiet, so only the network can tell that they have ended."""
_LONGEST_FAINT_S = 0.45
_LEAST_ENDING = 0.5
_LEAST_ENDING_UNHURRIED = -6.5
"""One consonant may be missing."""
_LEAST_WITHOUT_TARGET = -3.0
_LEAST_WITHOUT_SYLLABLE = -7.5
_FADED_DB = 5.0
"""Children's finished words mostly fall further, and words cut off at the vowel mostly less."""
_LAST_FRAMES = 3
_PLAIN_MISFIT = 0.2
_MOST_MISFIT = 0.35
"""For each frame of speech. 9 in 10 children's words are under the first, and 19 in 20 under the second."""
_LONG_S = 0.75
_SHORTEST_HOLD_S = 0.4
_END_OF_HOLD_S = 0.8
_LOUD_DB = 10
_MOST_NOISE_S = 0.07
_MOST_NOISE_SHARE = 0.15
_NEAR_S = 0.25
_LEAST_LEAD = 2.0
_NATS_PER_LIKENESS = 4.0


@dataclass(frozen=True)
class Fit:
    """How some speech lies on one prompt."""

    frames: Frames
    alignment: Alignment
    likeness: float
    """At or over zero, it is surely this prompt."""
    other_word_under: float
    is_one_word: bool

    @property
    def is_sure(self) -> bool:
        return self.likeness >= 0

    @property
    def is_plain(self) -> bool:
        """Whether it is surely this prompt, with nothing left over."""
        return self.is_sure and self._misfit <= _PLAIN_MISFIT

    @property
    def may_be_talk(self) -> bool:
        """Whether it is long and loose, as a sentence that merely resembles the prompt is."""
        signs = (self._misfit > _MOST_MISFIT, not self.is_sure)
        return self._spoken * FRAME_S > _LONG_S and (any(signs) if self.is_one_word else all(signs))

    @property
    def may_be_no_hold(self) -> bool:
        """The same for a held sound, which is long by nature, and is often unsure when it is wrong."""
        return not self.is_sure and (self._spoken * FRAME_S <= _LONG_S or self._misfit > _MOST_MISFIT)

    @property
    def end_of_hold_s(self) -> float | None:
        """When the last part of the target begins, if it was held; None if the speech fits too loosely."""
        place = self.alignment.template.places[-1]
        held = np.flatnonzero((self.alignment.frame_owners() == place.index) & (self.frames.speech > 0.5))
        if self._misfit > _MOST_MISFIT or len(held) * FRAME_S < _SHORTEST_HOLD_S:
            return None
        return float(held[-round(_END_OF_HOLD_S / FRAME_S) :][0]) * FRAME_S

    @property
    def _spoken(self) -> int:
        return int(np.count_nonzero(self.frames.speech > 0.5))

    @property
    def _misfit(self) -> float:
        """A pause costs nothing here."""
        is_speech = np.pad(self.frames.speech > 0.5, 1)[self.alignment.path.frames]
        return float(self.alignment.step_costs[is_speech].sum()) / self._spoken

    @cached_property
    def _stops(self) -> dict[int, float]:
        """The cost if the child has stopped just before each symbol, over that of having said them all."""
        template = self.alignment.template
        before = [at for at, symbol in enumerate(template.symbols) if at and symbol != WORD_BREAK]
        closing = len(template.owners) - 1
        beginnings = [np.append(np.arange(np.argmax(template.owners == at)), closing) for at in before]
        paths = warp(self.alignment.costs, beginnings) if before else []
        return {at: path.cost - self.alignment.path.cost for at, path in zip(before, paths, strict=True)}

    @property
    def ending(self) -> float:
        """How much better the whole prompt fits than any beginning of it does."""
        return min(self._stops.values(), default=np.inf)

    @property
    def up_to_sound(self) -> float:
        """The same, against the beginnings that stop before the prompt's last target sound."""
        last = self.alignment.template.places[-1].index
        return min((cost for at, cost in self._stops.items() if at <= last), default=np.inf)

    @property
    def silent_s(self) -> float:
        """For how long the network has heard no speech. It knows a word's end from the room's ringing."""
        return float(np.argmax(self.frames.speech[::-1] > 0.5)) * FRAME_S

    def is_noisy(self, start_s: float, end_s: float) -> bool:
        """Whether something that is not speech, such as a bark, is about as loud as the voice near then."""
        power = self.frames.power
        times_s = np.arange(len(power)) * FRAME_S
        near = (times_s >= start_s - _NEAR_S) & (times_s <= end_s + _NEAR_S)
        noise = 1 - self.frames.speech[near & (power > power.max() * 10 ** (-_LOUD_DB / 10))]
        return float(noise.sum()) > max(_MOST_NOISE_S / FRAME_S, _MOST_NOISE_SHARE * len(noise))

    @property
    def faded_db(self) -> float:
        """How far the voice fell before it ended. A finished word fades, and a broken one stops short."""
        spoken = self.frames.power[self.frames.speech > 0.5]
        return float(10 * np.log10(spoken.max() / (spoken[-_LAST_FRAMES:].mean() + 1e-20)))

    def never_reached(self, place: int) -> bool:
        """Whether not only the target is missing, at that one of the places, but the speech around it too."""
        template = self.alignment.template
        is_break = np.array(template.symbols) == WORD_BREAK
        words = np.cumsum(is_break)
        word = np.flatnonzero((words == words[template.places[place].index]) & ~is_break)
        spoken = np.isin(self.alignment.frame_owners()[self.frames.speech > 0.5], word)
        return int(spoken.sum()) <= len(word) or self.up_to_sound < _LEAST_WITHOUT_SYLLABLE

    @property
    def stops_short(self) -> bool:
        """Whether the target may be still to come, and not left out as in "cah" for "car"."""
        symbols, last = self.alignment.template.symbols, self.alignment.template.places[-1].index
        is_after_vowel = last > 0 and symbols[last - 1][-1].isdigit() and not symbols[last][-1].isdigit()
        is_left_out = is_after_vowel and self.is_one_word and self.faded_db >= _FADED_DB
        return self.up_to_sound < (_LEAST_WITHOUT_TARGET if is_left_out else 0)

    def is_whole(self, quiet_s: float) -> bool:
        """The longer the quiet, the less proof it takes. With no `quiet_s`, it must be beyond doubt."""
        template = self.alignment.template
        last = len(template.symbols) - 1
        final_target = template.symbols[last] if template.places[-1].index == last else None
        is_faint = final_target in _FAINT and quiet_s < _LONGEST_FAINT_S
        silent_s = self.silent_s if is_faint else max(quiet_s, self.silent_s)
        needed_s = _CLOSURE_S if final_target in _STOPS else _SHORTEST_QUIET_S
        if silent_s >= needed_s and self.is_plain and self.ending >= _LEAST_ENDING:
            return True
        return (
            quiet_s > 0
            and silent_s >= _UNHURRIED_S
            and self.likeness >= self.other_word_under
            and self.ending >= _LEAST_ENDING_UNHURRIED
            and not self.stops_short
        )


def fits(scorer: "Scorer", samples: Floats, prompts: Sequence[Transcription]) -> list[Fit]:
    """One for each prompt, or none if the 16 kHz `samples` hold no speech."""
    if usability.is_blank(samples) or not usability.has_speech(frames := scorer.network.frames(samples)):
        return []
    identity = scorer.identity
    alignments = [scorer.aligner.align(frames, prompt) for prompt in prompts]
    return [
        Fit(
            frames,
            alignment,
            identity(Match.of(alignment, prompt.sound)),
            float(identity.other_word_under),
            WORD_BREAK not in prompt.variants[0],
        )
        for alignment, prompt in zip(alignments, prompts, strict=True)
    ]


def chosen(offered: Sequence[Fit]) -> int | None:
    """Which was said. None if two fit about equally well, since asking again beats guessing."""
    merits = np.array([fit.likeness - fit.alignment.path.cost / _NATS_PER_LIKENESS for fit in offered])
    ranked = np.sort(merits)
    return int(merits.argmax()) if len(offered) == 1 or ranked[-1] - ranked[-2] >= _LEAST_LEAD else None


def is_whole(scorer: "Scorer", prompts: Sequence[Transcription], samples: Floats, quiet_s: float) -> bool:
    """Whether `samples`, which end in `quiet_s` of quiet, hold all of one prompt, so listening can stop."""
    offered = fits(scorer, samples, prompts)
    said = chosen(offered) if offered else None
    return said is not None and offered[said].is_whole(quiet_s)
