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
from training.judging.fitting import UNITS, descend, exported, fit_regression, temperature_for
from training.judging.trials import PlaceTrial

PRAISED_ERRORS = 0.022
"""The share of the calibration speakers' errors, in all of their homes, that the pass line lets through."""
_SINGLE_WORDS_COUNT = 3
"""Over words cut from sentences, whose sounds are often swallowed. For the pass line it is squared."""
_LINES = (0.8, 1.2)
"""In log odds. False praise is the worse fault even where it is rare, and a few odd errors must not rule."""
_DROWNED_UNDER_DB = 4
_MEMBERS = 6
"""Networks from different seeds disagree about a new kind of voice, where their mean is safer."""


class _Places:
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
        emphasis = np.array([_SINGLE_WORDS_COUNT ** (each.corpus in SINGLE_WORDS) for each in trials])
        self.for_the_line = emphasis**2 * [each.truth.weight for each in trials]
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
        """For each of these trials, another of them at the same kind of place."""
        is_alike = self._kinds[some, None] == self._kinds[some]
        return some[(is_alike * torch.rand(is_alike.shape)).argmax(1)]

    def log_chances(self, logits: Tensor, some: Tensor | slice = slice(None)) -> Tensor:
        return logits.masked_fill(~self.possible[some], -30).log_softmax(1)

    def loss(self, logits: Tensor, some: Tensor | slice = slice(None)) -> Tensor:
        """Whether it was right matters more than which error it was."""
        logs, right = self.log_chances(logits, some), self.right[some]
        named = logs.masked_fill(~self.errors[some], -30).logsumexp(1)
        wrong = 0.7 * logs[:, 1:].logsumexp(1) + 0.3 * named
        return -(self.weights[some] * (right * logs[:, 0] + (1 - right) * self._caution[some] * wrong)).mean()


def _is_spoiled(trial: PlaceTrial, sound: Sound) -> bool:
    """Whether no verdict on it would be fair, even if it happened to be correct."""
    was = trial.recorded
    loses_the_hiss = sound.is_hiss and (was.narrow or (was.filtered and trial.is_held))
    return bool(loses_the_hiss or was.clipped > 0.5 or was.above_noise_db < _DROWNED_UNDER_DB)


def _side_by_side(members: Sequence[nn.ModuleDict]) -> nn.ModuleDict:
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
        self._own = _Places(trials, sound)
        spread, self._centre = torch.std_mean(self._own.values, 0)
        self._spread = spread + 1e-2
        members = [
            nn.ModuleDict(
                {"in": nn.Linear(len(spread), UNITS), "out": nn.Linear(UNITS, len(outcomes(sound)))}
            )
            for _ in range(_MEMBERS)
        ]
        for each in members:
            descend(each, partial(self._loss_of, each), len(trials), steps=1500, decay=0.3)
        self._layers = _side_by_side(members)

    def _through(self, layers: nn.ModuleDict, values: Tensor, noise: float = 0) -> Tensor:
        standard = (values - self._centre) / self._spread + noise * torch.randn_like(values)
        return layers["out"](gelu(layers["in"](standard)))

    def logits(self, values: Tensor) -> Tensor:
        return self._through(self._layers, values)

    def _loss_of(self, layers: nn.ModuleDict, some: Tensor) -> Tensor:
        """On noisy blends of two trials. Real errors are often milder than the stand-ins, and must count."""
        own = self._own
        others, share = own.alike(some), float(torch.rand(()) ** 3 / 2)
        logits = self._through(layers, own.values[some].lerp(own.values[others], share), 0.3)
        return (1 - share) * own.loss(logits, some) + share * own.loss(logits, others)

    def odds(self, places: _Places, temperature: float) -> np.ndarray:
        logs = places.log_chances(self.logits(places.values) / temperature)
        return (logs[:, 0] - logs[:, 1:].logsumexp(1)).numpy()

    def weights(self, temperature: float) -> Weights:
        weights = exported(self._layers, temperature)
        weights["in.weight"] /= self._spread.numpy()[:, None]
        weights["in.bias"] -= self._centre.numpy() @ weights["in.weight"]
        return weights


def _pass_line(odds: np.ndarray, places: _Places) -> float:
    is_wrong = (places.right == 0).numpy()
    weights = places.for_the_line[is_wrong]
    line = np.quantile(odds[is_wrong], 1 - PRAISED_ERRORS, weights=weights, method="inverted_cdf")
    return round(float(np.clip(line, *_LINES)), 3)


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
    """The calibration lacks the papers' methods.

    It is set with a judge that has not seen the calibration speakers. The one that ships then learns from
    them too, since only they show how the frame network errs on a new voice.
    """
    own, others = ([each for each in some if not _is_spoiled(each, sound)] for some in (trials, calibration))
    judge, unheard = _Judge(own, sound), _Places(others, sound)
    temperature = temperature_for(lambda each: unheard.loss(judge.logits(unheard.values) / each))
    odds = judge.odds(unheard, temperature)
    line = _pass_line(odds, unheard)
    clear = [each for each in (*trials, *calibration) if each.truth.right in (0, 1)]
    correct = (judge.odds(_Places(clear, sound), temperature) > 0) == [
        each.truth.right == 1 for each in clear
    ]
    correct &= [not _is_spoiled(each, sound) for each in clear]
    values = [clearness_values(each.heard, held=each.is_held) for each in clear]
    clearness = fit_regression(values, correct, at_most=0)
    passes = _pass_rate(others, odds, line, clearness)
    return _Judge([*own, *others], sound).weights(temperature), Calibration(line, passes, clearness, {})
