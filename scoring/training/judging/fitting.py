"""Trains the judge's small networks on trials, and calibrates them on other speakers' trials."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
import torch
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu

from roarbit_scoring.acoustics.layers import Weights
from roarbit_scoring.phonetics.phones import LATERAL
from roarbit_scoring.phonetics.sounds import Sound
from roarbit_scoring.verdict.calibration import Calibration, Regression
from roarbit_scoring.verdict.decision import is_too_risky
from roarbit_scoring.verdict.judge import WHOLE, can_tell, clearness_values, outcomes, possible
from training.corpus import SINGLE_WORDS
from training.judging.trials import PlaceTrial, PromptTrial

_UNITS = 64
PRAISED_ERRORS = 0.022
"""The share of the calibration speakers' errors, in all of their homes, that the pass line lets through."""
_SINGLE_WORDS_COUNT = 3
"""Over words cut from sentences, whose sounds are often swallowed. For the pass line it is squared."""
_LINES = (0.5, 1.2)
"""In log odds. False praise is the worse fault even where it is rare, and a few odd errors must not rule."""
_SUSPICION = {"RX": 1.0, LATERAL: 2.5}
"""Log odds added to the errors that are these classes. They are learned only from our own stand-ins, and
those that Praat makes sound milder to the network, as real ones may."""
_DROWNED_UNDER_DB = 4


def _descend(
    model: nn.Module, loss_of: Callable[[Tensor], Tensor], count: int, *, steps: int, decay: float
) -> None:
    """`loss_of` takes the numbers of some of the `count` trials."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        optimiser.zero_grad()
        loss_of(torch.randint(count, (256,))).backward()
        optimiser.step()
        schedule.step()


def _temperature(loss_at: Callable[[float], Tensor]) -> float:
    """What to divide the outputs by, for them to be as sure as they are right."""
    with torch.no_grad():
        return float(minimize_scalar(lambda each: float(loss_at(each)), bounds=(0.5, 3)).x)


def _exported(layers: nn.ModuleDict, temperature: float) -> Weights:
    weights = {name: each.numpy().T.copy() for name, each in layers.state_dict().items()}
    return weights | {name: weights[name] / np.float32(temperature) for name in ("out.weight", "out.bias")}


def prompt_logits(layers: nn.ModuleDict, phones: Sequence[np.ndarray], whole: Tensor) -> Tensor:
    lengths = torch.tensor([len(each) for each in phones])
    units = gelu(layers["phone2"](gelu(layers["phone1"](torch.from_numpy(np.concatenate(phones)).float()))))
    pooled = [torch.segment_reduce(units, how, lengths=lengths) for how in ("mean", "max")]
    pooled.append(pooled[0] * lengths[:, None].sqrt())
    return layers["out"](gelu(layers["whole"](torch.hstack([*pooled, whole]))))


def _with_more_others(trials: Sequence[PromptTrial]) -> list[PromptTrial]:
    """Most questions are of the right prompt. Left so, a bark that fits nothing would be taken for it."""
    return [each for each in trials for _ in range(1 if each.extent == WHOLE else 2)]


def fit_prompt_judge(trials: Sequence[PromptTrial], calibration: Sequence[PromptTrial]) -> Weights:
    torch.manual_seed(0)
    example = trials[0].match
    shapes = {
        "phone1": (example.phones.shape[1], 2 * _UNITS),
        "phone2": (2 * _UNITS, _UNITS // 2),
        "whole": (3 * _UNITS // 2 + len(example.whole), _UNITS),
        "out": (_UNITS, 3),
    }
    layers = nn.ModuleDict({name: nn.Linear(*shape) for name, shape in shapes.items()})

    def logits_of(some: Sequence[PromptTrial]) -> Tensor:
        whole = torch.from_numpy(np.array([each.match.whole for each in some]))
        return prompt_logits(layers, [each.match.phones for each in some], whole)

    def loss(logits: Tensor, some: Sequence[PromptTrial]) -> Tensor:
        losses = cross_entropy(logits, torch.tensor([each.extent for each in some]), reduction="none")
        return (losses * torch.tensor([float(each.weight) for each in some])).mean()

    def loss_of(numbers: Tensor) -> Tensor:
        some = [drawn[at] for at in numbers.tolist()]
        return loss(logits_of(some), some)

    drawn = _with_more_others(trials)
    _descend(layers, loss_of, len(drawn), steps=len(trials) // 14, decay=0.1)
    calibration = _with_more_others(calibration)
    unheard = logits_of(calibration).detach()
    return _exported(layers, _temperature(lambda each: loss(unheard / each, calibration)))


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
        return -(self.weights[some] * (right * logs[:, 0] + (1 - right) * wrong)).mean()


def fit_regression(
    values: Sequence[dict[str, float]], wanted: np.ndarray, *, at_most: float | None = None
) -> Regression:
    """Logistic. No weight may be over `at_most`."""
    names = list(values[0])
    design = np.array([[1, *each.values()] for each in values])
    ridge = 0.05 * (np.arange(design.shape[1]) > 0)

    def loss(fit: np.ndarray) -> tuple[float, np.ndarray]:
        odds = design @ fit
        value = np.sum(np.logaddexp(0, odds) - wanted * odds) + ridge @ fit**2 / 2
        return value, design.T @ (expit(odds) - wanted) + ridge * fit

    fit = minimize(
        loss, np.zeros(design.shape[1]), jac=True, bounds=[(None, None), *[(None, at_most)] * len(names)]
    ).x
    return Regression(round(float(fit[0]), 4), dict(zip(names, fit[1:].round(4).tolist(), strict=True)))


def _is_spoiled(trial: PlaceTrial, sound: Sound) -> bool:
    """Whether no verdict on it would be fair, even if it happened to be correct."""
    was = trial.recorded
    loses_the_hiss = sound.is_hiss and (was.narrow or (was.filtered and trial.is_held))
    return bool(loses_the_hiss or was.clipped > 0.5 or was.above_noise_db < _DROWNED_UNDER_DB)


def _suspicion(sound: Sound) -> list[float]:
    """For each of the outcomes."""
    rivals = sound.kinds["onset"].rivals
    return [
        _SUSPICION.get(rivals.get(name, "").replace("|", " ").partition(" ")[0], 0.0)
        for name in outcomes(sound)
    ]


def fit_sound_judge(
    trials: Sequence[PlaceTrial], calibration: Sequence[PlaceTrial], sound: Sound
) -> tuple[Weights, Calibration]:
    """The calibration lacks the papers' methods."""
    torch.manual_seed(0)
    every = [*trials, *calibration]
    own, unheard = (
        _Places([each for each in some if not _is_spoiled(each, sound)], sound)
        for some in (trials, calibration)
    )
    spread, centre = torch.std_mean(own.values, 0)
    spread += 1e-2
    layers = nn.ModuleDict(
        {"in": nn.Linear(len(centre), _UNITS), "out": nn.Linear(_UNITS, len(outcomes(sound)))}
    )

    def logits_of(values: Tensor, noise: float = 0) -> Tensor:
        return layers["out"](
            gelu(layers["in"]((values - centre) / spread + noise * torch.randn_like(values)))
        )

    def loss_of(some: Tensor) -> Tensor:
        """On noisy blends of two trials. Real errors are often milder than the stand-ins, and must count."""
        others, share = own.alike(some), float(torch.rand(()) ** 3 / 2)
        logits = logits_of(own.values[some].lerp(own.values[others], share), 0.3)
        return (1 - share) * own.loss(logits, some) + share * own.loss(logits, others)

    _descend(layers, loss_of, len(own.values), steps=1200, decay=0.3)
    with torch.no_grad():
        temperature = _temperature(lambda each: unheard.loss(logits_of(unheard.values) / each))

        def odds_of(places: _Places) -> np.ndarray:
            logs = places.log_chances(logits_of(places.values) / temperature)
            return (logs[:, 0] - logs[:, 1:].logsumexp(1)).numpy()

        is_wrong = (unheard.right == 0).numpy()
        line = np.quantile(
            odds_of(unheard)[is_wrong],
            1 - PRAISED_ERRORS,
            weights=unheard.for_the_line[is_wrong],
            method="inverted_cdf",
        )
        line = round(float(np.clip(line, *_LINES)), 3)
        layers["out"].get_parameter("bias").add_(temperature * torch.tensor(_suspicion(sound)))
        clear = [each for each in every if each.truth.right in (0, 1)]
        correct = (odds_of(_Places(clear, sound)) > 0) == [each.truth.right == 1 for each in clear]
    correct &= [not _is_spoiled(each, sound) for each in clear]
    clearness = fit_regression(
        [clearness_values(each.heard, held=each.is_held) for each in clear], correct, at_most=0
    )
    with torch.no_grad():
        words = [
            each
            for each in calibration
            if each.truth.right == 1 and each.corpus in SINGLE_WORDS and not _is_spoiled(each, sound)
        ]
        passed = [
            odds >= line
            for odds, each in zip(odds_of(_Places(words, sound)), words, strict=True)
            if not is_too_risky(
                expit(odds), can_tell(clearness, each.heard, held=each.is_held), is_good=odds >= line
            )
        ]
    weights = _exported(layers, temperature)
    weights["in.weight"] /= spread.numpy()[:, None]
    weights["in.bias"] -= centre.numpy() @ weights["in.weight"]
    return weights, Calibration(line, round(float(np.mean(passed)), 2), clearness, {})
