"""Fits the check that an attempt was the word at all."""

import random
from collections.abc import Sequence

import numpy as np
import torch

from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.verdict import usability
from roarbit_scoring.verdict.identity import TABLE_SHAPE, Identity, Match
from training.sets.cases import Case
from training.sets.tokens import differences

_UNITS = 24
_SHARE_OF_NATIVES = 0.15
_NOISES_COUNT = 5
_LEARNERS_COUNT = 2  # they are the nearest that we have to children who get other sounds wrong too
_PRIOR_PHONES = 3
# Of attempts at another word, the shares that may be praised if their sound is good, and judged at all.
_LET_IN_TO_PRAISE = 0.02
_LET_IN_TO_JUDGE = 0.07


def read_matches(
    network: Network, aligner: Aligner, cases: Sequence[Case]
) -> tuple[list[Match], list[Match]]:
    """One sound's clips against their own prompts, and against prompts that they are not."""
    rng, same, other = random.Random(0), [], []
    prompts = [case.prompt for case in cases]
    pools = ([case.prompt for case in cases if case.set == "other-word"], prompts)
    for case, prompt in zip(cases, prompts, strict=True):
        share = 1 if case.expect not in ("good", "error") or "learners" in case.set else _SHARE_OF_NATIVES
        if (
            case.set == "spoiled"
            or rng.random() > share
            or not usability.has_speech(frames := network.frames(case.samples))
        ):
            continue
        own = Match.of(aligner.align(frames, prompt), case.sound)
        if case.expect in ("other", "noise"):
            other += [own] * (_NOISES_COUNT if case.expect == "noise" else 1)
            continue
        same += [own] * (_LEARNERS_COUNT if "learners" in case.set else 1)
        for wrong in map(rng.choice, pools):
            if differences(wrong.variants[0], prompt.variants[0], case.sound) >= 2:
                other.append(Match.of(aligner.align(frames, wrong), case.sound))
    return same, other


def _chances(matches: Sequence[Match]) -> np.ndarray:
    counts = np.zeros(TABLE_SHAPE)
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
