"""The tables that `roarbit evaluate` prints."""

from collections.abc import Mapping, Sequence

from tabulate import tabulate

from roarbit_scoring.evaluation.agreement import Figure
from roarbit_scoring.evaluation.yeung_tables import WORD_LISTS, YeungRegression
from roarbit_scoring.papers.cepstra import FEATURES

Row = tuple[str, str, str, Mapping[str, Figure]]
"""Method, what the trials are grouped by, the group, and its figures."""

_RATES = {"pass_rate": "Pass rate", "false_praise": "False praise", "not_judged": "Not judged"}
_TABLES = {
    "Verdicts": _RATES,
    "Agreement with expect": {"auc": "AUC", "f1": "F1", "kappa": "Kappa"},
    "Agreement with ratings": {"pearson": "Pearson r", "cv_r2": "Cross-validated r2"},
}


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return f"{title}\n\n{tabulate(rows, header, disable_numparse=True)}\n"


def _cell(name: str, figure: Figure | None) -> str:
    if figure is None:
        return ""
    value, low, high, n = figure
    if name in _RATES:
        return f"{value:.1%} ({100 * low:.1f} to {100 * high:.1f}) n={n}"
    return f"{value:.3f} ({low:.2f} to {high:.2f}) n={n}"


def agreement_tables(rows: Sequence[Row]) -> str:
    tables = []
    for method in dict.fromkeys(row[0] for row in rows):
        for title, columns in _TABLES.items():
            body = [
                [
                    name if by == "all" else f"{by} {name}",
                    *(_cell(each, figures.get(each)) for each in columns),
                ]
                for own, by, name, figures in rows
                if own == method and figures.keys() & columns.keys()
            ]
            if body:
                tables.append(
                    _table(f"Method {method}: {title} (95% intervals)", ["", *columns.values()], body)
                )
    return "\n".join(tables)


def yeung_tables(fits: Sequence[YeungRegression]) -> str:
    found = {(fit.word_list, fit.feature): fit for fit in fits}
    header = [
        "Word list",
        "n",
        *(f"{feature.upper()} {r2}" for feature in FEATURES for r2 in ("r2", "adjusted r2")),
    ]
    body = []
    for number in WORD_LISTS:
        own = [found.get((number, feature)) for feature in FEATURES]
        cells = [
            cell for fit in own for cell in ((f"{fit.r2:.3f}", f"{fit.adjusted_r2:.3f}") if fit else ("", ""))
        ]
        body.append([number, next((fit.n for fit in own if fit), "too few"), *cells])
    text = _table("Yeung et al., Table 2: ratings regressed on the templates' distances", header, body)
    if mfcc := [fit for fit in fits if fit.feature == "mfcc"]:
        count = max(len(fit.p_values) for fit in mfcc)
        body = [[fit.word_list, *(f"{p:.3f}" for p in fit.p_values)] for fit in mfcc]
        header = ["Word list", *(f"Template {number + 1}" for number in range(count))]
        text += "\n" + _table("Yeung et al., Table 3: each template's p-value, with MFCCs", header, body)
    return text
