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
from roarbit_scoring.alignment.templates import EDGE
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.transcription import Transcription
from roarbit_scoring.verdict import usability
from roarbit_scoring.verdict.identity import Match

if TYPE_CHECKING:
    from roarbit_scoring.scorer import Scorer

_SHORTEST_QUIET_S = 0.055
_CLOSURE_S = 0.145
"""The silence inside a stop, such as the k of "truck", can last this long. A target's burst is waited for."""
_UNHURRIED_S = 0.24
_STOPS = ("P", "T", "K", "B", "D", "G", "CH", "JH")
_LEAST_ENDING = 0.5
_LEAST_ENDING_UNHURRIED = -6.5
"""One consonant may be missing."""
_NEARLY_THE_WORD = 2.0
_LEAST_LEAD = 2.0
_LOUD_DB = 12


@dataclass(frozen=True)
class Fit:
    """How some speech lies on one prompt."""

    frames: Frames
    alignment: Alignment
    likeness: float
    """At or over zero, it is surely this prompt."""
    other_word_under: float

    @property
    def is_sure(self) -> bool:
        return self.likeness >= 0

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

    @property
    def foreign_s(self) -> float:
        """How much loud sound there is that is not the prompt."""
        power = self.frames.power
        loud = power > power.max() * 10 ** (-_LOUD_DB / 10)
        outside = (self.frames.speech < 0.5) | (self.alignment.frame_owners() == EDGE)
        return np.count_nonzero(loud & outside) * FRAME_S

    def is_whole(self, quiet_s: float) -> bool:
        """The longer the quiet, the less proof it takes. The target sound is always waited for."""
        if quiet_s >= _UNHURRIED_S:
            return (
                self.likeness >= self.other_word_under - _NEARLY_THE_WORD
                and self.ending >= _LEAST_ENDING_UNHURRIED
                and self.up_to_sound >= 0
            )
        template = self.alignment.template
        ends_in_target = template.places[-1].index == len(template.symbols) - 1
        needed_s = _CLOSURE_S if ends_in_target and template.symbols[-1] in _STOPS else _SHORTEST_QUIET_S
        return max(quiet_s, self.silent_s) >= needed_s and self.is_sure and self.ending >= _LEAST_ENDING


def fits(scorer: "Scorer", samples: Floats, prompts: Sequence[Transcription]) -> list[Fit]:
    """One for each prompt, or none if the 16 kHz `samples` hold no speech."""
    if usability.is_blank(samples) or not usability.has_speech(frames := scorer.network.frames(samples)):
        return []
    identity = scorer.identity
    alignments = [scorer.aligner.align(frames, prompt) for prompt in prompts]
    return [
        Fit(frames, alignment, identity(Match.of(alignment, prompt.sound)), float(identity.other_word_under))
        for alignment, prompt in zip(alignments, prompts, strict=True)
    ]


def chosen(offered: Sequence[Fit]) -> int | None:
    """Which was said. None if two fit about equally well, since asking again beats guessing."""
    merits = np.array([fit.likeness - fit.alignment.path.cost / 4 for fit in offered])
    ranked = np.sort(merits)
    return int(merits.argmax()) if len(offered) == 1 or ranked[-1] - ranked[-2] >= _LEAST_LEAD else None


def is_whole(scorer: "Scorer", prompts: Sequence[Transcription], samples: Floats, quiet_s: float) -> bool:
    """Whether `samples`, which end in `quiet_s` of quiet, hold all of one prompt, so listening can stop."""
    offered = fits(scorer, samples, prompts)
    said = chosen(offered) if offered else None
    return said is not None and offered[said].is_whole(quiet_s)
