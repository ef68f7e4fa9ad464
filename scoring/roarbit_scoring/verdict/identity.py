"""Whether an attempt was the word that was asked for at all, however its target sound was said."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.samples import Floats, Indices
from roarbit_scoring.alignment.align import Alignment
from roarbit_scoring.alignment.templates import EDGE, hesitations, members, phone_classes, rival_members
from roarbit_scoring.phonetics.lexicon import VOWELS, WORD_BREAK
from roarbit_scoring.phonetics.phones import PHONE_INDEX, PHONES, SILENCE
from roarbit_scoring.phonetics.sounds import sound_named

_VOWELS = members(" ".join(VOWELS))
# A row for each phone that may be asked for, and a column for each heard. The last row is for a place.
TABLE_SHAPE = (len(PHONES) + 1, len(PHONES))


@cache
def _roles(sound: str, kind: str) -> Floats:
    """Maps the phones heard at a place to: silence, the target, a rival, another vowel, another consonant."""
    tests = (members(SILENCE), members(sound_named(sound).target), rival_members(sound, kind), _VOWELS)
    return np.eye(len(PHONES), dtype=np.float32)[np.vstack([*tests, np.ones(len(PHONES))]).argmax(axis=0)]


@dataclass(frozen=True)
class Match:
    """How an attempt lies on a prompt."""

    asked: Indices
    """For each of the prompt's phones, its row of the table."""
    heard: Floats
    """For each of them, the mean phone probabilities of its frames."""
    signs: Floats
    """Measures of the whole: misfit, phones squeezed out, and speech left over."""

    @classmethod
    def of(cls, alignment: Alignment, sound: str) -> "Match":
        template, path, owners = alignment.template, alignment.path, alignment.step_owners
        said = np.flatnonzero([symbol != WORD_BREAK for symbol in template.symbols])
        asked = np.array([PHONE_INDEX[phone] for phone in phone_classes(" ".join(template.symbols))])
        asked[[place.index for place in template.places]] = len(PHONES)
        asked = asked[said]
        others = asked < len(PHONES)
        stressed = others & [template.symbols[at][-1] in "12" for at in said]

        phones = alignment.relative / alignment.relative.sum(axis=1, keepdims=True)
        steps = phones[path.frames]
        belongs = (owners == said[:, None]).astype(np.float32)
        counts = belongs.sum(axis=1)
        lengths = belongs @ (1 / np.bincount(path.frames))[path.frames]  # phones that share a frame split it
        inside, best = owners != EDGE, alignment.best_costs[said][others]
        costs = alignment.step_costs[inside]
        before, after = steps[path.states == 0].sum(axis=0), steps[path.states == path.states[-1]].sum(axis=0)
        speech_before, speech_after = before[1:].sum(), after[1:].sum()
        spoken = (1 - steps[inside, 0]).sum() + 1
        stray = speech_before - before @ hesitations() + speech_after
        few = 1 / np.sqrt(len(said))
        left_over = (
            *(speech_before, before @ hesitations(), before @ _VOWELS, speech_after, after @ _VOWELS),
            *((before + after) @ members(sound_named(sound).target), stray * few, costs.sum() / len(said)),
        )
        signs = (
            *np.log1p(left_over),
            *np.log([len(said), lengths[others].min(initial=8), lengths.sum(), lengths.max(), spoken]),
            costs.mean(),
            best.sum() / (len(best) + 0.5),
            np.minimum(best, 3).sum() * few,
            (belongs[stressed] @ alignment.step_costs / counts[stressed]).sum() / max(stressed.sum(), 1),
            (lengths[others] < 1).sum() * few,
            stray / (stray + spoken),
            steps[inside].max(axis=1).mean(),
            phones[:, 1:].max(axis=1).sum() / (phones[:, 1:].sum() + 1e-3),
        )
        heard = belongs @ steps / counts[:, None]
        for row, place in zip(np.flatnonzero(~others), template.places, strict=True):
            heard[row] = heard[row] @ _roles(sound, place.kind)
        return cls(asked, heard, np.array(signs, np.float32))

    def inputs(self, table: Floats) -> Floats:
        ratios = np.vecdot(table[self.asked], self.heard)
        few = 1 / np.sqrt(len(ratios))
        summary = (ratios.sum() * few, ratios.min(), np.minimum(ratios, 0).sum() * few, ratios.mean())
        return np.concatenate([self.signs, summary], dtype=np.float32)


@dataclass(frozen=True)
class Identity:
    """A network of one small hidden layer. `training.fitting.identity` fits it."""

    table: Floats
    """The log likelihood ratio, of this word against another, of hearing each phone in each one's place."""
    hidden: Floats
    """Weights, with the biases in the last row, as are `output`'s."""
    output: Floats
    other_word_under: Floats
    """Between this and zero, an error is counted but a right sound is asked for again."""

    @classmethod
    def load(cls, path: Path) -> "Identity":
        with np.load(path) as stored:
            return cls(**stored)

    def __call__(self, match: Match) -> float:
        """At or over zero, it is surely enough the word to be praised."""
        units = np.tanh(match.inputs(self.table) @ self.hidden[:-1] + self.hidden[-1])
        return float(units @ self.output[:-1] + self.output[-1])
