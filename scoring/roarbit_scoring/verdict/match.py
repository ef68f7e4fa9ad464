"""The prompt judge's input: how well an attempt matches the prompt, however its target sound was said."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from roarbit_scoring.acoustics.network import Frames
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.align import Alignment
from roarbit_scoring.alignment.templates import EDGE, hesitations, members, phone_classes, rival_members
from roarbit_scoring.phonetics.lexicon import VOWELS, WORD_BREAK
from roarbit_scoring.phonetics.phones import PHONE_INDEX, PHONES, SILENCE
from roarbit_scoring.phonetics.sounds import find_places, sound_named

_VOWELS = members(" ".join(VOWELS))
_LONGEST_FRAMES = 30  # a sound that is held for longer says no more about which prompt it was
_LAST_FRAMES = 3


@cache
def _roles(sound: str, kind: str) -> Floats:
    """Maps the phones heard at a place to: silence, the target, a rival, another vowel, another consonant."""
    tests = (members(SILENCE), members(sound_named(sound).target), rival_members(sound, kind), _VOWELS)
    return np.eye(len(tests) + 1, dtype=np.float32)[np.vstack([*tests, np.ones(len(PHONES))]).argmax(axis=0)]


@lru_cache(512)
def _prompt_features(symbols: tuple[str, ...], sound: str) -> tuple[Floats, Floats]:
    """For each phone of the prompt: its one-hot class (zeros at a place), and features of its position."""
    places = [place.index for place in find_places(" ".join(symbols), sound)]
    classes = np.eye(len(PHONES), dtype=np.float32)[
        [PHONE_INDEX[each] for each in phone_classes(" ".join(symbols))]
    ]
    classes[places] = 0
    positions = np.arange(len(symbols))
    is_vowel = np.array([symbol[-1].isdigit() for symbol in symbols])
    position_features = (
        np.isin(positions, places),
        is_vowel,
        [symbol[-1] in "12" for symbol in symbols],
        positions == 0,
        1 / (len(symbols) - positions),
        is_vowel[::-1].cumsum()[::-1] - is_vowel == 0,
    )
    is_said = np.array(symbols) != WORD_BREAK
    return classes[is_said], np.column_stack(position_features).astype(np.float32)[is_said]


@dataclass(frozen=True)
class Match:
    phones: Floats
    """One row for each of the prompt's phones: what was asked, what was heard there, and for how long."""
    whole: Floats
    """Measures of the whole attempt: misfit, speech left over, and how the voice ended."""

    @classmethod
    def of(cls, frames: Frames, alignment: Alignment, sound: str) -> "Match":
        template, path, owners = alignment.template, alignment.path, alignment.step_owners
        said = np.flatnonzero(np.array(template.symbols) != WORD_BREAK)
        classes, position_features = _prompt_features(template.symbols, sound)
        steps = (alignment.relative / alignment.relative.sum(axis=1, keepdims=True))[path.frames]
        shares = (1 / np.bincount(path.frames))[path.frames]  # phones that share a frame split it
        belongs = ((owners == said[:, None]) * shares).astype(np.float32)
        lengths = belongs.sum(axis=1)
        heard = belongs @ steps / lengths[:, None]
        own = np.max((classes @ steps.T) * (belongs > 0), axis=1)
        spoken, rows = lengths * (1 - heard[:, 0]), np.flatnonzero(position_features[:, 0])
        roles = np.zeros((len(said), 5), np.float32)
        for row, place in zip(rows, template.places, strict=True):
            roles[row], heard[row] = heard[row] @ _roles(sound, place.kind), 0
        costs = belongs @ alignment.step_costs
        fits = (
            *np.log1p([np.minimum(spoken, _LONGEST_FRAMES), costs]),
            np.log(own + 0.003) / 3,
            alignment.best_costs[said] / 3,
            costs / lengths / 3,
        )

        outside = steps * shares[:, None] * (owners == EDGE)[:, None]
        before, after = outside[path.states == 0].sum(axis=0), outside[path.states > 0].sum(axis=0)
        stray = before[1:].sum() - before @ hesitations() + after[1:].sum()
        target = members(sound_named(sound).target)
        left_over = (
            before[1:].sum(),
            before @ hesitations(),
            before @ _VOWELS,
            after[1:].sum(),
            after @ _VOWELS,
        )
        voice = frames.levels[frames.speech >= min(frames.speech.max(), 0.5)]
        whole = (
            *np.log1p([*left_over, (before + after) @ target, costs.sum() / len(said)]),
            *np.log([len(said), np.minimum(spoken, _LONGEST_FRAMES).sum() + 1]),
            costs.sum() / lengths.sum(),
            stray / (stray + spoken.sum() + 1),
            frames.phones[:, 1:].max(axis=1).sum() / (frames.speech.sum() + 0.1),
            float(np.sort(frames.speech)[-5:].mean()),
            voice.max() - voice[-_LAST_FRAMES:].mean(),
            not position_features[:, 1].any(),
            frames.conditions.clarity_db / 10,
            frames.conditions.above_noise_db / 20,
        )
        phones = np.column_stack([classes, np.sqrt(heard), roles, position_features, *fits])
        return cls(phones.astype(np.float32), np.array(whole, np.float32))
