"""Fitting code that the prompt judge and the sound judges share."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit
from torch import Tensor, nn

from roarbit_scoring.acoustics.layers import Weights
from roarbit_scoring.verdict.calibration import Regression

UNITS = 64


def train_on_batches(
    model: nn.Module, loss_of: Callable[[Tensor], Tensor], count: int, *, steps: int, decay: float
) -> None:
    """Trains the model on random batches. `loss_of` is given the indices of some of the `count` trials."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        optimiser.zero_grad()
        loss_of(torch.randint(count, (256,))).backward()
        optimiser.step()
        schedule.step()


def temperature_for(loss_at: Callable[[float], Tensor]) -> float:
    """The temperature to divide the logits by, so that the probabilities are calibrated."""
    with torch.no_grad():
        return float(minimize_scalar(lambda each: float(loss_at(each)), bounds=(0.5, 3)).x)


def exported(layers: nn.ModuleDict, temperature: float) -> Weights:
    weights = {name: each.numpy().T.copy() for name, each in layers.state_dict().items()}
    return weights | {name: weights[name] / np.float32(temperature) for name in ("out.weight", "out.bias")}


def fit_regression(
    values: Sequence[dict[str, float]], wanted: np.ndarray, *, at_most: float | None = None
) -> Regression:
    """Fits a logistic regression in which no weight is over `at_most`."""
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
