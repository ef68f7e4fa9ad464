"""Installs a trained network as the shipped model, with exemplars and regressions made for it."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

from roarbit_assets import ROOT
from roarbit_scoring.hearing import Ear
from training import calibrate
from training.exemplars import write_exemplars


def ship(work: Path, *, stage: int) -> None:
    folder = work / "model"
    folder.mkdir(exist_ok=True)
    shutil.copy(work / f"stage{stage}.npz", folder / "network.npz")
    write_exemplars(folder)
    regressions = calibrate.fit_all(calibrate.read_rows(Ear.load(folder), work / "calibration" / "cases.csv"))
    stored = {name: asdict(regression) for name, regression in regressions.items()}
    (folder / "calibration.json").write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
    shutil.copytree(folder, ROOT / "model", dirs_exist_ok=True)
