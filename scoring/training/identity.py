"""Fits the check that an attempt was the word at all."""

from collections.abc import Sequence

import numpy as np
import torch

from roarbit_scoring.verdict.identity import Identity, Match, table_shape

_UNITS = 16
_PRIOR_PHONES = 3
# Of attempts at another word, the shares that may be praised if their r is good, and judged at all.
_LET_IN_TO_PRAISE = 0.02
_LET_IN_TO_JUDGE = 0.07


def differences(asked: str, said: str) -> int:
    """Edit distance between two pronunciations, where an r that was asked for matches anything or nothing."""
    wanted, heard = ([symbol.rstrip("012") for symbol in each.split()] for each in (asked, said))
    row = list(range(len(heard) + 1))
    for symbol in wanted:
        price = symbol not in ("R", "ER")
        previous, row = row, [row[0] + price]
        for at, other in enumerate(heard):
            row.append(min(previous[at] + (price and symbol != other), previous[at + 1] + price, row[at] + 1))
    return row[-1]


def _chances(matches: Sequence[Match]) -> np.ndarray:
    counts = np.zeros(table_shape())
    for match in matches:
        np.add.at(counts, match.asked, match.heard)
    counts += _PRIOR_PHONES * counts.sum(axis=0) / counts.sum()
    return counts / counts.sum(axis=1, keepdims=True)


def fit_identity(same: Sequence[Match], other: Sequence[Match]) -> Identity:
    table = np.log(_chances(same) / _chances(other)).astype(np.float32)
    inputs = torch.from_numpy(np.array([match.inputs(table) for match in (*same, *other)]))
    wanted = (torch.arange(len(inputs)) < len(same)).float()
    centre, spread = inputs.mean(0), inputs.std(0)
    torch.manual_seed(0)
    first, second = torch.nn.Linear(inputs.shape[1], _UNITS), torch.nn.Linear(_UNITS, 1)
    optimiser = torch.optim.Adam([*first.parameters(), *second.parameters()], 0.03, weight_decay=4e-4)
    for _ in range(400):
        optimiser.zero_grad()
        odds = second(first((inputs - centre) / spread).tanh())[:, 0]
        torch.nn.functional.binary_cross_entropy_with_logits(odds, wanted).backward()
        optimiser.step()
    with torch.no_grad():
        praise, judge = odds[len(same) :].quantile(1 - torch.tensor([_LET_IN_TO_PRAISE, _LET_IN_TO_JUDGE]))
        weights = (first.weight / spread).T
        hidden = torch.vstack([weights, first.bias - centre @ weights])
        output = torch.cat([second.weight[0], second.bias - praise])
        return Identity(table, hidden.numpy(), output.numpy(), (judge - praise).numpy())
