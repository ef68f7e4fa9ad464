"""Plots the ratings that the scores predict against the real ratings."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from roarbit_scoring.evaluation.agreement import Labelled, predicted_ratings


def draw(rated: Mapping[str, Sequence[Labelled]], path: Path) -> None:
    """One panel for each method. The file's suffix chooses the format."""
    figure = Figure((3.4 * len(rated), 3.7), layout="constrained", dpi=130)
    panels = figure.subplots(1, len(rated), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (method, cases) in zip(panels, rated.items(), strict=True):
        ratings = [case.rating or 0 for case in cases]
        ends = [min(ratings), max(ratings)]
        panel.plot(ends, ends, color="0.6", linewidth=1)
        panel.scatter(ratings, predicted_ratings(cases), s=16, alpha=0.45, linewidths=0, color="#4a3aa7")
        panel.set(title=f"{method} (n = {len(cases)})", xlabel="Rated")
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Predicted, cross-validated")
    figure.savefig(path)
