"""Trains the judge of one sound, and calibrates it on other speakers' trials."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from scipy.special import expit
from torch import Tensor, nn
from torch.nn.functional import gelu

from roarbit_scoring.acoustics.layers import Weights
from roarbit_scoring.phonetics.sounds import Sound
from roarbit_scoring.verdict.calibration import Calibration, Regression
from roarbit_scoring.verdict.decision import is_too_risky
from roarbit_scoring.verdict.judge import can_tell, clearness_values, outcomes, possible
from training.corpus import SINGLE_WORDS
from training.judging.fitting import UNITS, exported, fit_regression, temperature_for, train_on_batches
from training.judging.trials import PlaceTrial

PRAISED_ERRORS = 0.022
"""The share of the calibration speakers' errors, in all of their homes, that the pass line lets through."""
_SINGLE_WORD_WEIGHT = 3
"""A single word's weight against one cut from a sentence, whose sounds are often swallowed.

The weight is squared when setting the pass line.
"""
_PASS_LINE_RANGE = (0.8, 1.2)
"""In log odds. The floor is there because false praise is the worse fault even where it is rare, and the
ceiling so that a few odd errors cannot set the line."""
_DROWNED_UNDER_DB = 4
_ENSEMBLE_SIZE = 6
"""Networks from different seeds disagree about a new kind of voice, so their mean is safer."""


class _WeightedTrials:
    """One sound's trials. At each kind of place, right and wrong weigh the same, and rare errors more."""

    def __init__(self, trials: Sequence[PlaceTrial], sound: Sound) -> None:
        names = outcomes(sound)
        self.values = torch.from_numpy(np.array([each.values for each in trials]))
        self.right = torch.tensor([float(each.truth.right) for each in trials])
        self._kinds = torch.tensor([list(sound.kinds).index(each.kind) for each in trials])
        masks = {kind: possible(sound, kind) for kind in sound.kinds}
        self.possible = torch.from_numpy(np.array([masks[each.kind] for each in trials]))
        errors = [each.truth.errors or names[1:] for each in trials]
        self.errors = torch.tensor([[name in own for name in names] for own in errors]) & self.possible
        groups = [
            (each.kind, each.truth.right > 0.5, each.truth.errors * (each.truth.right <= 0.5))
            for each in trials
        ]
        counts = Counter(groups)
        weights = np.array(
            [
                each.truth.weight * (counts[group] + 30) ** -0.4
                for each, group in zip(trials, groups, strict=True)
            ]
        )
        emphasis = np.array([_SINGLE_WORD_WEIGHT ** (each.corpus in SINGLE_WORDS) for each in trials])
        self.pass_line_weights = emphasis**2 * [each.truth.weight for each in trials]
        weights *= emphasis
        sides = np.array([f"{kind} {is_right}" for kind, is_right, _ in groups])
        kinds = Counter(each.kind for each in trials)
        for side in set(sides):
            weights[sides == side] *= kinds[side.split()[0]] ** 0.7 / weights[sides == side].sum()
        cautions = [sound.kinds[each.kind].caution for each in trials]
        self._caution = torch.tensor(
            [
                max((float(own.get(name, 1)) for name in each.truth.errors), default=1.0)
                for each, own in zip(trials, cautions, strict=True)
            ]
        )
        self.weights = torch.from_numpy(weights / weights.mean()).float()

    def alike(self, some: Tensor) -> Tensor:
        """For each trial in `some`, a random one of `some` at the same kind of place."""
        is_alike = self._kinds[some, None] == self._kinds[some]
        return some[(is_alike * torch.rand(is_alike.shape)).argmax(1)]

    def log_chances(self, logits: Tensor, some: Tensor | slice = slice(None)) -> Tensor:
        return logits.masked_fill(~self.possible[some], -30).log_softmax(1)

    def loss(self, logits: Tensor, some: Tensor | slice = slice(None)) -> Tensor:
        """The weighted loss, in which right or wrong matters more than which error it was."""
        logs, right = self.log_chances(logits, some), self.right[some]
        named = logs.masked_fill(~self.errors[some], -30).logsumexp(1)
        wrong = 0.7 * logs[:, 1:].logsumexp(1) + 0.3 * named
        return -(self.weights[some] * (right * logs[:, 0] + (1 - right) * self._caution[some] * wrong)).mean()


def _is_unjudgeable(trial: PlaceTrial, sound: Sound) -> bool:
    """Whether the recording is so poor that no verdict would be fair, even one that happened to be right."""
    was = trial.recorded
    loses_the_hiss = sound.is_hiss and (was.narrow or (was.filtered and trial.is_held))
    return bool(loses_the_hiss or was.clipped > 0.5 or was.above_noise_db < _DROWNED_UNDER_DB)


def _merged(members: Sequence[nn.ModuleDict]) -> nn.ModuleDict:
    """One wide network that gives the mean of the members' outputs."""
    own = {name: [each.state_dict()[name] for each in members] for name in members[0].state_dict()}
    joined = {
        "in.weight": torch.cat(own["in.weight"]),
        "in.bias": torch.cat(own["in.bias"]),
        "out.weight": torch.hstack(own["out.weight"]) / len(members),
        "out.bias": torch.stack(own["out.bias"]).mean(0),
    }
    layers = nn.ModuleDict({name: nn.Linear(*joined[f"{name}.weight"].shape[::-1]) for name in members[0]})
    layers.load_state_dict(joined)
    return layers.requires_grad_(False)


class _Judge:
    def __init__(self, trials: Sequence[PlaceTrial], sound: Sound) -> None:
        torch.manual_seed(0)
        self._own = _WeightedTrials(trials, sound)
        spread, self._centre = torch.std_mean(self._own.values, 0)
        self._spread = spread + 1e-2
        members = [
            nn.ModuleDict(
                {"in": nn.Linear(len(spread), UNITS), "out": nn.Linear(UNITS, len(outcomes(sound)))}
            )
            for _ in range(_ENSEMBLE_SIZE)
        ]
        for each in members:
            train_on_batches(each, partial(self._loss_of, each), len(trials), steps=1500, decay=0.3)
        self._layers = _merged(members)

    def _forward(self, layers: nn.ModuleDict, values: Tensor, noise: float = 0) -> Tensor:
        standard = (values - self._centre) / self._spread + noise * torch.randn_like(values)
        return layers["out"](gelu(layers["in"](standard)))

    def logits(self, values: Tensor) -> Tensor:
        return self._forward(self._layers, values)

    def _loss_of(self, layers: nn.ModuleDict, some: Tensor) -> Tensor:
        """The loss on noisy blends of two trials, as real errors are often milder than our synthetic ones."""
        own = self._own
        others, share = own.alike(some), float(torch.rand(()) ** 3 / 2)
        logits = self._forward(layers, own.values[some].lerp(own.values[others], share), 0.3)
        return (1 - share) * own.loss(logits, some) + share * own.loss(logits, others)

    def odds(self, places: _WeightedTrials, temperature: float) -> np.ndarray:
        logs = places.log_chances(self.logits(places.values) / temperature)
        return (logs[:, 0] - logs[:, 1:].logsumexp(1)).numpy()

    def weights(self, temperature: float) -> Weights:
        weights = exported(self._layers, temperature)
        weights["in.weight"] /= self._spread.numpy()[:, None]
        weights["in.bias"] -= self._centre.numpy() @ weights["in.weight"]
        return weights


def _pass_line(odds: np.ndarray, places: _WeightedTrials) -> float:
    is_wrong = (places.right == 0).numpy()
    weights = places.pass_line_weights[is_wrong]
    line = np.quantile(odds[is_wrong], 1 - PRAISED_ERRORS, weights=weights, method="inverted_cdf")
    return round(float(np.clip(line, *_PASS_LINE_RANGE)), 3)


def _pass_rate(trials: Sequence[PlaceTrial], odds: np.ndarray, line: float, clearness: Regression) -> float:
    passed = [
        own >= line
        for own, each in zip(odds, trials, strict=True)
        if each.truth.right == 1
        and each.corpus in SINGLE_WORDS
        and not is_too_risky(
            expit(own), can_tell(clearness, each.heard, held=each.is_held), is_good=own >= line
        )
    ]
    return round(float(np.mean(passed)), 2)


def fit_sound_judge(
    trials: Sequence[PlaceTrial], calibration: Sequence[PlaceTrial], sound: Sound
) -> tuple[Weights, Calibration]:
    """Returns the judge's weights and its calibration, which does not hold the papers' methods yet.

    The calibration is set with a judge that has not seen the calibration speakers. The judge that ships then
    learns from them too, since only they show how the frame network errs on a new voice.
    """
    own, others = (
        [each for each in some if not _is_unjudgeable(each, sound)] for some in (trials, calibration)
    )
    judge, unheard = _Judge(own, sound), _WeightedTrials(others, sound)
    temperature = temperature_for(lambda each: unheard.loss(judge.logits(unheard.values) / each))
    odds = judge.odds(unheard, temperature)
    line = _pass_line(odds, unheard)
    clear = [each for each in (*trials, *calibration) if each.truth.right in (0, 1)]
    correct = (judge.odds(_WeightedTrials(clear, sound), temperature) > 0) == [
        each.truth.right == 1 for each in clear
    ]
    correct &= [not _is_unjudgeable(each, sound) for each in clear]
    values = [clearness_values(each.heard, held=each.is_held) for each in clear]
    clearness = fit_regression(values, correct, at_most=0)
    passes = _pass_rate(others, odds, line, clearness)
    return _Judge([*own, *others], sound).weights(temperature), Calibration(line, passes, clearness, {})
