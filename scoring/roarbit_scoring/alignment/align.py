"""Aligns an attempt to the best of several templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roarbit_scoring.acoustics.samples import Floats, Indices
from roarbit_scoring.alignment.dtw import Warp, consecutive, warp
from roarbit_scoring.alignment.templates import Template, members
from roarbit_scoring.phonetics.phones import SILENCE


def relative_phones(phones: Floats) -> Floats:
    """Each frame's probabilities divided by its highest, with a frame of silence added at each end."""
    silence = members(SILENCE)[None]
    return np.concatenate([silence, phones / phones.max(axis=1, keepdims=True), silence])


def state_costs(states: Floats, relative: Floats) -> Floats:
    """(states, frames), in nats: 0 where a state accepts the frame's likeliest phone."""
    return -np.log(np.minimum(states @ relative.T, 1))


@dataclass(frozen=True)
class Alignment:
    """Frame numbers here count the added frame of silence, so they are one more than the network's."""

    template: Template
    relative: Floats
    costs: Floats
    path: Warp

    @cached_property
    def step_owners(self) -> Indices:
        """For each step of the path, the index of the symbol that it belongs to, or `EDGE`."""
        return self.template.owners[self.path.states]

    @cached_property
    def step_costs(self) -> Floats:
        return self.costs[self.path.states, self.path.frames]

    @cached_property
    def best_costs(self) -> Floats:
        """For each symbol, the cost of the frame that fits it best."""
        best = np.full(len(self.template.symbols) + 1, np.inf, np.float32)
        np.minimum.at(best, self.step_owners, self.step_costs)
        return best[:-1]

    def frame_owners(self) -> Indices:
        """For each of the network's frames, the index of the symbol that fits it best, or `EDGE`."""
        owners = np.empty(len(self.relative), np.intp)
        order = np.argsort(-self.step_costs, kind="stable")
        owners[self.path.frames[order]] = self.step_owners[order]
        return owners[1:-1]


def align(relative: Floats, templates: Sequence[Template]) -> Alignment:
    """The alignment to whichever template fits best."""
    costs = state_costs(np.concatenate([template.states for template in templates]), relative)
    rows = consecutive([len(template.states) for template in templates])
    paths = warp(costs, rows)
    best = min(range(len(paths)), key=lambda at: paths[at].cost)
    return Alignment(templates[best], relative, costs[rows[best]], paths[best])
