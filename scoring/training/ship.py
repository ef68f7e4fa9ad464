"""Installs a trained network as the shipped model, with exemplars and regressions made for it."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np

from roarbit_assets import ROOT
from roarbit_scoring.verdict.hearing import Ear
from roarbit_scoring.verdict.methods import Methods
from training import calibrate
from training.exemplars import write_exemplars
from training.identity import fit_identity
from training.yeung import write_yeung


def ship(work: Path, *, stage: int) -> None:
    folder = work / "model"
    folder.mkdir(exist_ok=True)
    shutil.copy(work / f"stage{stage}.npz", folder / "network.npz")
    write_exemplars(folder)
    ear = Ear.load(folder)
    write_yeung(ear, folder / "yeung.npz")
    rows = calibrate.read_rows(ear, Methods(folder), work / "calibration" / "cases.csv")
    same, other = ([match for row in rows for match in getattr(row, name)] for name in ("same", "other"))
    np.savez(folder / "identity.npz", **asdict(fit_identity(same, other)))
    stored = {name: asdict(regression) for name, regression in calibrate.fit_all(rows).items()}
    (folder / "calibration.json").write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
    shutil.copytree(folder, ROOT / "model", dirs_exist_ok=True)
