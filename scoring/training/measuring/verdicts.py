"""The share of each set that is called good, and the figures that `roarbit evaluate` does not give."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

from roarbit_scoring import Result, Scorer, Verdict
from roarbit_scoring.phonetics.sounds import find_places
from training.sets.cases import Case, read_cases

Scored = tuple[Case, Result]
_OLDEST_CHILD = 15
_FEWEST_WORDS_OF_A_SPEAKER = 20


def _grouped(scored: Sequence[Scored], key: Callable[[Case], str]) -> dict[str, list[Scored]]:
    groups = defaultdict(list)
    for case, result in scored:
        groups[key(case)].append((case, result))
    return groups


def _passed(scored: Sequence[Scored]) -> float:
    return float(np.mean([result.verdict is Verdict.GOOD for _, result in scored]))


def _share(scored: Sequence[Scored]) -> str:
    return f"{_passed(scored):.1%} ({len(scored)})"


def _auc(right: Sequence[Scored], wrong: Sequence[Scored]) -> str:
    """An attempt that was not judged counts as the worst."""
    scores = [[result.score or 0 for _, result in each] for each in (right, wrong)]
    return f"AUC {mannwhitneyu(*scores).statistic / len(right) / len(wrong):.3f}"


def _line(scored: Sequence[Scored]) -> str:
    groups = _grouped(scored, lambda case: case.expect)
    parts = [f"{expect or 'unlabelled'} {_share(group)}" for expect, group in groups.items()]
    parts.append(f"unjudged {np.mean([not result.verdict.judged for _, result in scored]):.1%}")
    if "good" in groups and "error" in groups:
        parts.append(_auc(groups["good"], groups["error"]))
    if named := [result.heard == case.heard for case, result in scored if case.heard and result.heard]:
        parts.append(f"error named {np.mean(named):.0%}")
    if rated := [(case.rating, result.score or 0) for case, result in scored if case.rating is not None]:
        parts.append(f"correlation {np.corrcoef(np.transpose(rated))[0, 1]:.2f}")
    return ", ".join(parts)


def _context(case: Case) -> str:
    places = find_places(case.prompt.variants[0], case.sound)
    return places[0].context if len(places) == 1 else "several"


def _own_f3(case: Case) -> str:
    if case.rating is None:
        return "not measured"
    return next((f"from {least}" for least in (1.25, 1.15) if 2 - case.rating >= least), "under 1.15")


def _shares(scored: Sequence[Scored], key: Callable[[Case], str]) -> str:
    return ", ".join(f"{name} {_share(group)}" for name, group in sorted(_grouped(scored, key).items()))


def print_figures(scored: Sequence[Scored]) -> None:
    for title, group in _grouped(scored, lambda case: case.set).items():
        print(f"  {title}: {_line(group)}")
        if title in ("learners-words", "expert-ratings"):
            print(f"    children alone: {_line([each for each in group if each[0].age <= _OLDEST_CHILD])}")
    right = [each for each in scored if (each[0].set, each[0].expect) == ("native", "good")]
    print("  by context:", _shares(right, _context))
    print("  by corpus:", _shares(right, lambda case: case.speaker.partition("-")[0]))
    if any(case.rating is not None for case, _ in right):
        print("  by F3 over the norm:", _shares(right, _own_f3))
    speakers = _grouped(right, lambda case: case.speaker).values()
    if shares := sorted(_passed(each) for each in speakers if len(each) >= _FEWEST_WORDS_OF_A_SPEAKER):
        print(f"  the worst tenth of {len(shares)} speakers: {np.mean(shares[: -(-len(shares) // 10)]):.1%}")
    wrong = [
        each
        for each in scored
        if each[0].expect == "error" and each[0].set not in ("young-learners", "spoiled")
    ]
    print("  by error:", _shares(wrong, lambda case: case.heard or "other"))
    print("  errors by context:", _shares(wrong, _context))


def measure(work: Path, sounds: Sequence[str]) -> None:
    scorer = Scorer.load()
    for sound in sounds:
        print(sound, scorer.version_of(sound))
        print_figures(
            [
                (
                    case,
                    scorer.score(
                        case.samples, case.word, age=case.age, sound=sound, pronunciation=case.pronunciation
                    ),
                )
                for case in read_cases(work, "report", sound)
            ]
        )
