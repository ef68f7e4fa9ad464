"""Cross-validation by speaker, for the sets of which the report speakers have too few clips.

Each fold trains a network without half of the learners, on a short schedule, and scores those learners with
it. The regressions are the shipped ones, so the calibration speakers are in neither fold.
"""

import csv
import shutil
import zlib
from pathlib import Path

from roarbit_assets import ROOT
from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.decoding import read_recording
from training import corpus
from training.exemplars import write_exemplars
from training.sets import write_sets
from training.train import train

_STEPS = 3000
_SETS = ("children_r_w", "expert_ratings", "learners_normal_f3", "contrast_children")


def fold(work: Path, *, number: int) -> None:
    folder = work / f"fold{number}"
    recordings = corpus.load(work)
    for each in recordings:
        if each.corpus == corpus.LEARNERS and each.role != "calibration":
            each.role = "report" if zlib.crc32(each.speaker.encode()) // 7 % 2 == number else "network"
    corpus.save(recordings, folder)
    del recordings
    train(folder, stage=1, steps=_STEPS)
    shutil.copytree(ROOT / "model", folder / "model", dirs_exist_ok=True)
    shutil.copy(folder / "stage1.npz", folder / "model" / "network.npz")
    write_exemplars(folder / "model")
    write_sets(folder, "report", _SETS)
    _print_figures([each for each in sorted(work.glob("fold?")) if (each / "report").is_dir()])


def _print_figures(folds: list[Path]) -> None:
    from roarbit.cli.evaluation_text import agreement_tables
    from roarbit_scoring.evaluation.agreement import Trial, figures

    groups: dict[str, list[Trial]] = {}
    for folder in folds:
        scorer = Scorer.load(folder / "model")
        with (folder / "report" / "cases.csv").open(encoding="utf-8") as file:
            for case in csv.DictReader(file):
                samples, age = read_recording(folder / "report" / case["file"]), int(case["age"])
                options = {"sound": case["sound"], "pronunciation": case["pronunciation"] or None}
                result = scorer.score(samples, case["word"], age=age, **options)
                rating = float(case["rating"]) if case["rating"] else None
                trial = Trial(result, case["expect"] or None, rating, speaker=case["speaker"])
                young = case["set"] == "children-r-w" and age <= 7
                for name in (case["set"], *["children-r-w, ages 6-7"] * young):
                    groups.setdefault(name, []).append(trial)
                    if result.score is not None:
                        groups.setdefault(f"{name}, judged", []).append(trial)
    print(agreement_tables([("roarbit", "set", name, figures(groups[name])) for name in sorted(groups)]))
