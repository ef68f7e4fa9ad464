"""Dynamic time warping. Every numba kernel lives here, because its cache misses edits in other files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
import platformdirs

from roarbit_scoring.acoustics.samples import Floats, Indices

_VECTOR_WIDTH = 32


def _set_up_kernel_cache() -> bool:
    """Points numba's cache at the user's folder, since the install folder may be read-only.

    Returns False if that is not writable either, and then every run compiles the kernels.
    """
    config: Any = numba.config
    config.CACHE_DIR = config.CACHE_DIR or str(
        platformdirs.user_cache_path("roarbit", appauthor=False) / "numba"
    )
    try:
        Path(config.CACHE_DIR).mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(config.CACHE_DIR, os.W_OK)


_CACHE = _set_up_kernel_cache()


class Warp(NamedTuple):
    """A cheapest path: step i pairs `states[i]` of the template with `frames[i]` of the attempt."""

    cost: float
    states: Indices
    frames: Indices


@numba.njit(cache=_CACHE, nogil=True, fastmath={"nnan", "nsz"})
def _accumulate(costs: Floats, rows: Indices, totals: Floats) -> None:
    """Fills in the cumulative costs. `totals` has a top and left border of infinities, and 3 spare rows.

    Each cell depends on the one before it, so four rows are filled together to keep the processor busy.
    """
    last = len(rows) - 1
    for state in range(0, len(rows), 4):
        cost_a, cost_b = costs[rows[state]], costs[rows[min(state + 1, last)]]
        cost_c, cost_d = costs[rows[min(state + 2, last)]], costs[rows[min(state + 3, last)]]
        above, row_a, row_b = totals[state], totals[state + 1], totals[state + 2]
        row_c, row_d = totals[state + 3], totals[state + 4]
        a = b = c = d = np.float32(np.inf)
        for frame in range(costs.shape[1]):
            next_a = min(min(above[frame], above[frame + 1]), a) + cost_a[frame]
            next_b = min(min(a, b), next_a) + cost_b[frame]
            next_c = min(min(b, c), next_b) + cost_c[frame]
            d = min(min(c, d), next_c) + cost_d[frame]
            a, b, c = next_a, next_b, next_c
            row_a[frame + 1], row_b[frame + 1], row_c[frame + 1], row_d[frame + 1] = a, b, c, d


@numba.njit(cache=_CACHE, nogil=True)
def _warp_all(costs: Floats, rows: Indices, lengths: Indices, found: Floats, paths: Indices) -> None:
    """Writes each template's cost to `found`, and its path to the end of its row of `paths`.

    The first value of that row says where the path starts.
    """
    totals = np.empty((lengths.max() + 4, costs.shape[1] + 1), np.float32)
    totals[0, :] = totals[:, 0] = np.inf
    totals[0, 0] = 0
    start = 0
    for template, length in enumerate(lengths):
        _accumulate(costs, rows[start : start + length], totals)
        start += length
        state, frame, step = length - 1, costs.shape[1] - 1, paths.shape[2] - 1
        found[template] = totals[state + 1, frame + 1]
        paths[template, 0, step], paths[template, 1, step] = state, frame
        while state or frame:
            both, up, left = totals[state, frame], totals[state, frame + 1], totals[state + 1, frame]
            if not state or (frame and left < both and left <= up):
                frame -= 1
            elif not frame or up < both:
                state -= 1
            else:
                state, frame = state - 1, frame - 1
            step -= 1
            paths[template, 0, step], paths[template, 1, step] = state, frame
        paths[template, 0, 0] = step


@numba.njit(cache=_CACHE, nogil=True, fastmath=True)
def _distances(states: Floats, frames: Floats, out: Floats) -> None:
    """Writes Euclidean distances to `out`: (frames, states), with the states padded to vectorise evenly."""
    count, features = states.shape
    padded = out.shape[1]
    columns = np.zeros((features + 3, padded), np.float32)
    point = np.zeros(features + 3, np.float32)
    for state in range(count):
        for at in range(features):
            columns[at, state] = states[state, at]
    for frame in range(len(frames)):
        for at in range(features):
            point[at] = frames[frame, at]
        sums = out[frame]
        sums[:] = 0
        for at in range(0, features, 4):
            a, b, c, d = point[at], point[at + 1], point[at + 2], point[at + 3]
            w, x, y, z = columns[at], columns[at + 1], columns[at + 2], columns[at + 3]
            for state in range(padded):
                e, f, g, h = w[state] - a, x[state] - b, y[state] - c, z[state] - d
                sums[state] += e * e + f * f + g * g + h * h
        for state in range(padded):
            sums[state] = np.sqrt(sums[state])


def _warp(costs: Floats, rows: Indices, lengths: list[int]) -> list[Warp]:
    if costs.ndim != 2 or not costs.size or not all(lengths):
        raise ValueError("DTW needs at least one frame, and one state in every template")
    found = np.empty(len(lengths), np.float32)
    paths = np.empty((len(lengths), 2, max(lengths) + costs.shape[1]), np.intp)
    _warp_all(costs, rows, np.array(lengths, np.intp), found, paths)
    return [
        Warp(cost, paths[at, 0, first:], paths[at, 1, first:])
        for at, (cost, first) in enumerate(zip(found.tolist(), paths[:, 0, 0].tolist(), strict=True))
    ]


def warp(costs: Floats, templates: Sequence[Indices]) -> list[Warp]:
    """Aligns one attempt to several templates, with the steps (1, 1), (1, 0) and (0, 1).

    `costs` is (states, frames). Each template lists its rows of `costs`, so templates can share states.
    """
    if not templates:
        raise ValueError("DTW needs at least one template")
    rows = np.concatenate(templates, dtype=np.intp)
    if rows.view(np.uintp).max(initial=0) >= len(costs):
        raise ValueError("a template names a state that the costs do not have")
    return _warp(np.ascontiguousarray(costs, np.float32), rows, list(map(len, templates)))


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
    costs = np.empty((len(attempt), -(-len(states) // _VECTOR_WIDTH) * _VECTOR_WIDTH), np.float32)
    _distances(np.ascontiguousarray(states), np.ascontiguousarray(attempt, np.float32), costs)
    return _warp(costs.T, np.arange(len(states)), list(map(len, templates)))
