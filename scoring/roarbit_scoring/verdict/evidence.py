"""What the sound at one place says for and against the target."""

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
from roarbit_scoring.phonetics.sounds import Formants, Place, sound_named
from roarbit_scoring.verdict.nearness import nearness

_FARTHEST_FRAMES = 40  # from the place, for a rival to be looked for
_ABSENT = -5.0  # the log odds of a rival that a kind of place does not have


@dataclass(frozen=True)
class Evidence:
    place: Place
    start_s: float
    end_s: float
    values: dict[str, float]
    """What the regression reads, and a log likelihood ratio `against_NAME` for every rival."""
    nearest_rival: str
    spoiler: tuple[str, float]
    """The best-fitting spoiler, and by how many nats it beats the target alone."""
    region: Floats
    """The network's last layer at the centre of the sound, of unit length."""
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
def _alternatives(sound: str, kind: str) -> tuple[list[str], Floats]:
    """All that could be heard in place of the sound, and the classes of each at this kind of place."""
    about = sound_named(sound)
    rivals = {name: about.kinds[kind].rivals.get(name, "") for name in about.rival_names} | {
        "weak": about.weak
    }
    return [f"beside_{name}" for name in rivals], np.array([members(each) for each in rivals.values()])


def _log_odds(chance: Floats) -> Floats:
    return np.log((chance + 1e-4) / (1.0001 - chance))


def _formant_values(
    frames: Frames, centre: Indices, formants: Formants, age: float | None
) -> dict[str, float]:
    f2, f3, share = frames.measures[centre][:, [F2, F3, F3_SHARE]].mean(axis=0).tolist()
    norm_hz = formants.child_norm_hz(age)
    over_norm = f3 - np.log(norm_hz) if norm_hz else share - np.log(formants.f3_share)
    # Only a high F3 counts: a low one may just be a grown-up's voice.
    return {"f3_share": share, "f3_over_norm": max(float(over_norm), 0.0), "f3_over_f2": f3 - f2}


def weigh(frames: Frames, alignment: Alignment, place: Place, *, sound: str, age: float | None) -> Evidence:
    about = sound_named(sound)
    target, kind = about.target, about.kinds[place.kind]
    rivals, spoilers = kind.rivals, kind.spoilers
    tried = try_in_place(alignment, place, {"": f"{target} {target}", **rivals, **spoilers})
    against = {name: tried[name].cost - tried[""].cost for name in (*rivals, *spoilers)}
    nearest = min(rivals, key=against.__getitem__)
    worst_spoiler = min(spoilers, key=against.__getitem__, default="")

    # The frames that the target took, those that the place took, and one more at each end.
    taken = (
        np.concatenate([tried[""].frames, alignment.path.frames[alignment.step_owners == place.index]]) - 1
    )
    first, last = int(taken.min()), int(taken.max())
    span = np.arange(max(first - 1, 0), min(last + 2, len(frames.phones)))
    phones = frames.phones[span]
    is_target, is_weak = members(target), members(about.weak)
    right, weak = phones @ is_target, phones @ is_weak
    wrong = phones @ rival_members(sound, place.kind)
    inner = (span >= first) & (span <= last)
    presence = right + wrong * inner
    present = span[presence >= 0.4 * presence.max()]
    strongest = max(2, len(present) // 3)  # a held sound must be held, not touched
    values = {
        "peak": float(np.sort(_log_odds(right))[-strongest:].mean()),
        "share": float(np.log((right.sum() + 0.02) / (wrong @ inner + 0.02))),
        "attempted": float(np.sort(_log_odds(np.minimum(right + weak, 1)))[-strongest:].mean()),
        "margin": float(np.arcsinh(against[nearest] / 2)),
        "substitution": float(
            np.arcsinh(min([0, *(against.get(name, 0) for name in about.usual_errors)]) / 2)
        ),
    }
    names, classes = _alternatives(sound, place.kind)
    whole = frames.phones[present[0] : present[-1] + 1].sum(axis=0)
    beside = np.log((classes @ whole + 0.02) / (is_target @ whole + 0.02))
    values |= zip(names, np.where(classes.any(axis=1), beside, _ABSENT).tolist(), strict=True)
    f2_hz = f3_hz = None
    if about.formants:
        centre = present[np.argsort(frames.measures[present, F3_SHARE])[:strongest]]
        values |= _formant_values(frames, centre, about.formants, age)
        f2_hz, f3_hz = np.exp(frames.measures[centre][:, [F2, F3]].mean(axis=0)).round().tolist()
    else:
        centre = span[np.argsort(presence)[-strongest:]]
    region = frames.hidden[centre].mean(axis=0)
    return Evidence(
        place,
        round(float(present[0]) * FRAME_S, 2),
        round(float(present[-1] + 1) * FRAME_S, 2),
        values | {f"against_{name}": against[name] for name in rivals},
        nearest,
        (worst_spoiler.partition(":")[0], -against.get(worst_spoiler, 0.0)),
        region / (np.linalg.norm(region) + 1e-6),
        f2_hz,
        f3_hz,
        nearness(frames, span, presence, about, age),
    )
