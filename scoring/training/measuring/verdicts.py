"""The share of each set that is called good, and the figures that `roarbit evaluate` does not give."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import mannwhitneyu

from roarbit_scoring import Result, Scorer, Verdict
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.sounds import find_places
from training.corpus import Role
from training.sets.cases import MeasuredClip, read_cases
from training.workers import in_parallel

_MOVED_ONE_IN = 12
_CHANCE_BINS = (0.1, 0.3, 0.5, 0.7, 0.9)


class Scored(NamedTuple):
    case: MeasuredClip
    result: Result
    changed: dict[str, bool]
    """For each way to trim or pad the recording, whether it changed the pass. Empty if none was tried."""

    @property
    def passed(self) -> bool:
        return self.result.verdict is Verdict.GOOD


def _score(scorer: Scorer, numbered: tuple[int, MeasuredClip]) -> Scored:
    number, case = numbered
    score = partial(
        scorer.score, word=case.word, age=case.age, sound=case.sound, pronunciation=case.pronunciation
    )
    samples = case.samples
    scored = Scored(case, score(samples), {})
    if (case.set, case.expect) == ("words", "good") and number % _MOVED_ONE_IN < 2:
        quiet = np.random.default_rng(0).normal(0, 3e-5, RATE_HZ // 2).astype(np.float32)
        moved = {
            "10 ms cut off": samples[RATE_HZ // 100 :],
            "padded with zeros": np.pad(samples, RATE_HZ // 2),
            "padded with faint noise": np.concatenate([quiet, samples, quiet]),
        }
        scored.changed.update(
            {how: (score(each).verdict is Verdict.GOOD) != scored.passed for how, each in moved.items()}
        )
    return scored


def _grouped(scored: Iterable[Scored], key: Callable[[MeasuredClip], str]) -> dict[str, list[Scored]]:
    groups = defaultdict(list)
    for each in scored:
        groups[key(each.case)].append(each)
    return dict(sorted(groups.items()))


def _share(scored: Sequence[Scored]) -> str:
    return f"{np.mean([each.passed for each in scored]):.1%} ({len(scored)})"


def _line(scored: Sequence[Scored]) -> str:
    groups = _grouped(scored, lambda case: case.expect)
    parts = [f"{expect or 'unlabelled'} {_share(group)}" for expect, group in groups.items()]
    if right := groups.get("good"):
        parts.append(
            f"called wrong {np.mean([each.result.verdict.judged and not each.passed for each in right]):.1%}"
        )
    parts.append(f"unjudged {np.mean([not each.result.verdict.judged for each in scored]):.1%}")
    if right and "error" in groups:  # an attempt that was not judged counts as the worst
        scores = [[each.result.score or 0 for each in group] for group in (right, groups["error"])]
        parts.append(f"AUC {mannwhitneyu(*scores).statistic / len(right) / len(groups['error']):.3f}")
    if named := [
        result.heard == case.heard
        for case, result, _ in groups.get("error", ())
        if case.heard and result.heard
    ]:
        parts.append(f"error named {np.mean(named):.0%}")
    if rated := [(case.rating, result.score or 0) for case, result, _ in scored if case.rating is not None]:
        parts.append(f"correlation {np.corrcoef(np.transpose(rated))[0, 1]:.2f}")
    return ", ".join(parts)


def _context(case: MeasuredClip) -> str:
    places = find_places(case.prompt.variants[0], case.sound)
    return places[0].context if len(places) == 1 else "several"


def _shares(scored: Iterable[Scored], key: Callable[[MeasuredClip], str]) -> str:
    return ", ".join(f"{name} {_share(group)}" for name, group in _grouped(scored, key).items())


def _print_sound(scored: Sequence[Scored]) -> None:
    for title, group in _grouped(scored, lambda case: f"{case.set}, {case.condition}").items():
        print(f"  {title}: {_line(group)}")
        if title in ("words, quiet", "words, home"):
            right, wrong = (
                [each for each in group if each.case.expect == expect] for expect in ("good", "error")
            )
            print("    right, by corpus:", _shares(right, lambda case: case.corpus))
            print("    right, by context:", _shares(right, _context))
            print("    wrong, by corpus:", _shares(wrong, lambda case: case.corpus))
            print("    wrong, by error:", _shares(wrong, lambda case: case.heard))


def _print_together(scored: Sequence[Scored]) -> None:
    for title, group in _grouped(scored, lambda case: f"{case.set}, {case.condition}").items():
        if title.startswith(("held", "other-word", "not-speech", "learners", "chatter")):
            print(f"  {title}: {_line(group)}")
        if moved := [each.changed for each in group if each.changed]:
            shares = (f"{how} {np.mean([each[how] for each in moved]):.1%}" for how in moved[0])
            print(f"  {title}, passes changed ({len(moved)}): {', '.join(shares)}")
    words = [(each.case, each.result.probabilities) for each in scored if each.case.set == "words"]
    chances, is_right = np.transpose(
        [(own.heard[case.sound], case.expect == "good") for case, own in words if own]
    )
    weights = np.where(is_right, 1 / is_right.mean(), 1 / (1 - is_right.mean()))
    for part in range(len(_CHANCE_BINS) + 1):
        inside = np.digitize(chances, _CHANCE_BINS) == part
        said, was = (np.average(each[inside], weights=weights[inside]) for each in (chances, is_right))
        print(f"  given {said:.0%} of being right, {was:.0%} were ({inside.sum()})")


def measure(work: Path, role: Role, sounds: Sequence[str]) -> None:
    """Prints the figures, and leaves every result in `ROLE/scored.pickle`, to look into the failures."""
    scorer = Scorer.load()
    scorer.warm_up()
    cases = [case for sound in sounds for case in read_cases(work, role, sound)]
    scored = in_parallel(partial(_score, scorer), list(enumerate(cases)))
    (work / role / "scored.pickle").write_bytes(pickle.dumps(scored))
    for sound in sounds:
        print(sound, scorer.version_of(sound))
        _print_sound([each for each in scored if each.case.sound == sound])
    print("All together")
    _print_together(scored)
