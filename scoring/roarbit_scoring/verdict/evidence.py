"""Measures the sound at one place of the prompt, as the input of the sound's judge."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from roarbit_scoring.acoustics.network import F2, F3, F3_SHARE, FRAME_S, Frames
from roarbit_scoring.acoustics.samples import Floats, Indices
from roarbit_scoring.alignment.align import Alignment, state_costs
from roarbit_scoring.alignment.dtw import Warp, consecutive, warp
from roarbit_scoring.alignment.templates import exact_states, members, rival_members
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.phones import SILENCE
from roarbit_scoring.phonetics.sounds import Formants, Place, sound_named
from roarbit_scoring.verdict.nearness import nearness

_FARTHEST_FRAMES = 40  # a rival is looked for no further than this from the place
_BESIDE_FRAMES = 4  # on each side of the place, in which a glide shows where it came from
_LONGEST_FRAMES = 15  # a sound that is held for longer is no more right
_F3_SOFTNESS = 0.06


@dataclass(frozen=True)
class Evidence:
    place: Place
    start_s: float
    end_s: float
    values: dict[str, float]
    """What the judge reads. Every place of a sound has the same names, in the same order."""
    region: Floats
    """The mean of the network's last hidden layer over the sound, scaled to unit length."""
    f2_hz: float | None
    f3_hz: float | None
    nearness: float


@cache
def _stacked(sequences: tuple[str, ...]) -> tuple[Floats, list[Indices]]:
    states = [exact_states(sequence) for sequence in sequences]
    return np.concatenate(states), consecutive([len(each) for each in states])


def try_in_place(alignment: Alignment, place: Place, sequences: Mapping[str, str]) -> dict[str, Warp]:
    """Aligns the place and its neighbours again with each sequence in the place.

    Each result holds the whole cost, and the steps of that sequence alone.
    """
    template, path = alignment.template, alignment.path
    own = np.flatnonzero(template.owners == place.index)
    bounds = []
    for state, way in ((own[0] - 1, -1), (own[-1] + 1, 1)):
        owner = template.owners[state]
        if owner >= 0:
            owner += way * (template.symbols[owner] == WORD_BREAK)
            state = np.flatnonzero(template.owners == owner)[0 if way < 0 else -1]
        bounds.append(state)
    steps = np.searchsorted(path.states, [bounds[0], own[0], own[-1] + 1, bounds[1] + 1])
    first = max(path.frames[steps[0]], path.frames[steps[1]] - _FARTHEST_FRAMES)
    last = min(path.frames[steps[3] - 1], path.frames[steps[2] - 1] + _FARTHEST_FRAMES) + 1
    states, rows = _stacked(tuple(sequences.values()))
    around = alignment.costs[bounds[0] : bounds[1] + 1, first:last]
    costs = np.concatenate([state_costs(states, alignment.relative[first:last]), around])
    around_rows = np.arange(len(states), len(costs))
    before, after = around_rows[: own[0] - bounds[0]], around_rows[own[-1] + 1 - bounds[0] :]
    tried = {}
    warps = warp(costs, [np.concatenate([before, middle, after]) for middle in rows])
    for name, middle, (cost, path_states, frames) in zip(sequences, rows, warps, strict=True):
        start, end = path_states.searchsorted([len(before), len(before) + len(middle)])
        tried[name] = Warp(cost, path_states[start:end], frames[start:end] + first)
    return tried


@cache
def _groups(sound: str, kind: str) -> tuple[list[str], Floats]:
    """The names of all that could be heard at this kind of place, target first, and each one's classes."""
    about = sound_named(sound)
    rivals = {name: about.kinds[kind].rivals.get(name, "") for name in about.rival_names}
    groups = {"target": about.target, "weak": about.weak, **rivals, "silence": SILENCE}
    return list(groups), np.array([members(each) for each in groups.values()])


@cache
def _alternatives(sound: str) -> list[str]:
    """The names of the rivals and spoilers of every kind of place."""
    return sorted(
        {name for kind in sound_named(sound).kinds.values() for name in kind.rivals | kind.spoilers}
    )


def _named(prefix: str, names: list[str], values: np.ndarray) -> dict[str, float]:
    return {f"{prefix}_{name}": value for name, value in zip(names, values.tolist(), strict=True)}


def _formant_values(
    frames: Frames, span: Indices, weights: Floats, formants: Formants, age: float | None
) -> tuple[dict[str, float], Floats]:
    """The judge's formant inputs, and F2 and F3 in Hz.

    Frames with a low F3 weigh most. Picking the lowest frame alone would make the values jump.
    """
    shares = frames.measures[span, F3_SHARE]
    lowest = weights * np.exp((shares.min() - shares) / _F3_SOFTNESS)
    f2, f3, share = np.average(frames.measures[span][:, [F2, F3, F3_SHARE]], axis=0, weights=lowest).tolist()
    norm_hz = formants.child_norm_hz(age)
    over_norm = f3 - np.log(norm_hz) if norm_hz else share - np.log(formants.f3_share)
    values = {
        "f3_share": share,
        "f3_mean_share": float(np.average(shares, weights=weights)),
        "f3_over_norm": max(float(over_norm), 0.0),  # a low F3 may just be a grown-up's voice
        "f3_over_age_norm": float(over_norm) if norm_hz else 0.0,  # needs no guess at the voice's size
        "f3_over_f2": f3 - f2,
    }
    return values, np.exp([f2, f3]).round()


def evidence_at(
    frames: Frames, alignment: Alignment, place: Place, *, sound: str, age: float | None
) -> Evidence:
    about = sound_named(sound)
    kind, count = about.kinds[place.kind], len(frames.phones)
    tried = try_in_place(
        alignment, place, {"": f"{about.target} {about.target}", **kind.rivals, **kind.spoilers}
    )
    against = np.array(
        [tried[name].cost - tried[""].cost if name in tried else 0 for name in _alternatives(sound)]
    )

    # The span covers the frames aligned to the target or to the place, and one more at each end.
    taken = (
        np.concatenate([tried[""].frames, alignment.path.frames[alignment.step_owners == place.index]]) - 1
    )
    first, last = int(taken.min()), int(taken.max())
    span = np.arange(max(first - 1, 0), min(last + 2, count))
    names, classes = _groups(sound, place.kind)
    chances = frames.phones[span] @ classes.T
    wrong = frames.phones[span] @ rival_members(sound, place.kind)
    presence = chances[:, 0] + wrong * np.where((span >= first) & (span <= last), 1, 0.25).astype(np.float32)
    weights = presence**2 + np.float32(1e-5)
    weights /= weights.sum()
    present = span[presence >= 0.4 * presence.max()]
    logs = np.log(chances + 1e-3)
    before, after = (
        frames.phones[max(start, 0) : max(start + _BESIDE_FRAMES, 0)].sum(axis=0) @ classes[:-1].T
        for start in (present[0] - _BESIDE_FRAMES, present[-1] + 1)
    )
    values = {
        **_named("against", _alternatives(sound), np.arcsinh(against / 2)),
        **_named("mean", names, weights @ logs),
        **_named("share", names, np.log(weights @ chances + 1e-3)),
        **_named("peak", names, np.log((chances**4).sum(axis=0) / max(presence.sum() / 8, 1) + 1e-12) / 4),
        **_named("before", names[:-1], np.log(before + 0.05)),
        **_named("after", names[:-1], np.log(after + 0.05)),
        **{f"is_{name}": float(name == place.kind) for name in about.kinds},
        "length": float(np.log(min(presence.sum(), _LONGEST_FRAMES) + 0.1)),
        "target_length": float(np.log(min(chances[:, 0].sum(), _LONGEST_FRAMES) + 0.02)),
        "pace": float(
            np.log(min(frames.speech.sum() / len(alignment.template.symbols), _LONGEST_FRAMES) + 1)
        ),
        "level": float(weights @ frames.levels[span]),
        **frames.conditions._asdict(),
    }
    f2_hz = f3_hz = None
    if about.formants:
        measured, hz = _formant_values(frames, span, weights, about.formants, age)
        values, (f2_hz, f3_hz) = values | measured, hz.tolist()
    region = weights @ frames.hidden[span]
    return Evidence(
        place,
        round(max(float(present[0]) * FRAME_S - frames.lead_s, 0), 2),
        round(float(present[-1] + 1) * FRAME_S - frames.lead_s, 2),
        values,
        region / (np.linalg.norm(region) + 1e-6),
        f2_hz,
        f3_hz,
        nearness(frames, span, presence, about, age),
    )
