"""Dynamic time warping. Every numba kernel lives here, because its cache misses edits in other files."""

from collections.abc import Sequence
from typing import NamedTuple

import numba
import numpy as np
import platformdirs
from numpy.typing import NDArray

from roarbit_scoring.samples import Floats

Indices = NDArray[np.intp]

# The install folder may be read-only.
numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(  # type: ignore[attr-defined]
    platformdirs.user_cache_path("roarbit", appauthor=False) / "numba"
)


class Warp(NamedTuple):
    """A cheapest path: step i pairs `states[i]` of the template with `frames[i]` of the attempt."""

    cost: float
    states: Indices
    frames: Indices


@numba.njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})
def _accumulate(costs: Floats, rows: Indices, totals: Floats) -> None:
    count = costs.shape[1]
    running = np.float32(0)
    for frame in range(count):
        running += costs[rows[0], frame]
        totals[0, frame] = running
    for state in range(1, len(rows)):
        cost, above, total = costs[rows[state]], totals[state - 1], totals[state]
        running = above[0] + cost[0]
        total[0] = running
        for frame in range(1, count):
            # Only the second term waits for the previous frame.
            here = cost[frame]
            running = min(min(above[frame - 1], above[frame]) + here, running + here)
            total[frame] = running


@numba.njit(cache=True, nogil=True)
def _warp_all(
    costs: Floats,
    rows: Indices,
    ends: Indices,
    totals: Floats,
    found: Floats,
    paths: Indices,
    firsts: Indices,
) -> None:
    start = 0
    for template in range(len(ends)):
        _accumulate(costs, rows[start : ends[template]], totals)
        state, frame, step = ends[template] - start - 1, costs.shape[1] - 1, paths.shape[2] - 1
        found[template] = totals[state, frame]
        while True:
            paths[template, 0, step], paths[template, 1, step] = state, frame
            if state == 0 and frame == 0:
                break
            step -= 1
            if state == 0:
                frame -= 1
            elif frame == 0:
                state -= 1
            elif totals[state - 1, frame - 1] <= min(totals[state - 1, frame], totals[state, frame - 1]):
                state, frame = state - 1, frame - 1
            elif totals[state, frame - 1] <= totals[state - 1, frame]:
                frame -= 1
            else:
                state -= 1
        firsts[template] = step
        start = ends[template]


@numba.njit(cache=True, nogil=True, fastmath=True)
def _distances(states: Floats, frames: Floats, out: Floats) -> None:
    """`frames` comes as (features, frames), so that the inner loops vectorise."""
    features, count = frames.shape
    for state in range(len(states)):
        row, point = out[state], states[state]
        row[:] = 0
        for at in range(0, features - 3, 4):
            a, b, c, d = point[at], point[at + 1], point[at + 2], point[at + 3]
            w, x, y, z = frames[at], frames[at + 1], frames[at + 2], frames[at + 3]
            for frame in range(count):
                e, f, g, h = w[frame] - a, x[frame] - b, y[frame] - c, z[frame] - d
                row[frame] += e * e + f * f + g * g + h * h
        for at in range(features - features % 4, features):
            for frame in range(count):
                e = frames[at, frame] - point[at]
                row[frame] += e * e
        for frame in range(count):
            row[frame] = np.sqrt(row[frame])


def warp(costs: Floats, templates: Sequence[Indices]) -> list[Warp]:
    """Aligns one attempt to several templates, with the steps (1, 1), (1, 0) and (0, 1).

    `costs` is (states, frames). Each template lists its rows of `costs`, so templates can share states.
    """
    lengths = [len(template) for template in templates]
    if costs.ndim != 2 or not costs.size or not lengths or not all(lengths):
        raise ValueError("DTW needs at least one frame, and one state in every template")
    rows = np.concatenate(templates, dtype=np.intp)
    if rows.view(np.uintp).max() >= len(costs):
        raise ValueError("a template names a state that the costs do not have")
    totals = np.empty((max(lengths), costs.shape[1]), np.float32)
    found, firsts = np.empty(len(lengths), np.float32), np.empty(len(lengths), np.intp)
    paths = np.empty((len(lengths), 2, sum(totals.shape)), np.intp)
    ends = np.add.accumulate(lengths, dtype=np.intp)
    _warp_all(np.ascontiguousarray(costs, np.float32), rows, ends, totals, found, paths, firsts)
    return [
        Warp(cost, paths[at, 0, first:], paths[at, 1, first:])
        for at, (cost, first) in enumerate(zip(found.tolist(), firsts.tolist(), strict=True))
    ]


def consecutive(lengths: Sequence[int]) -> list[Indices]:
    """The rows of templates whose states are stacked one after another."""
    rows, start = [], 0
    for length in lengths:
        rows.append(np.arange(start, start + length))
        start += length
    return rows


def warp_euclidean(attempt: Floats, templates: Sequence[Floats]) -> list[Warp]:
    """`warp` on the Euclidean distances between (frames, features) arrays."""
    states = np.concatenate(templates, dtype=np.float32)
    if attempt.ndim != 2 or states.shape[1:] != attempt.shape[1:]:
        raise ValueError("the attempt and the templates must be (frames, features), with the same features")
    costs = np.empty((len(states), len(attempt)), np.float32)
    _distances(np.ascontiguousarray(states), np.ascontiguousarray(attempt.T, np.float32), costs)
    return warp(costs, consecutive([len(template) for template in templates]))
