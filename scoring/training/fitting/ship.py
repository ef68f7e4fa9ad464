"""Installs a trained network as the shipped model, with all that is fitted to it."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.phonetics.sounds import sound_named, sound_names
from roarbit_scoring.verdict.methods import Methods
from training.fitting.calibrate import fit_quality, read_rows
from training.fitting.exemplars import write_exemplars
from training.fitting.identity import fit_identity, read_matches
from training.fitting.yeung import write_yeung
from training.sets.cases import read_cases
from training.sets.clips import Speakers

_MODEL, _SOUNDS = ROOT / "model", ROOT / "sounds"


def _calibrate(work: Path, network: Network, speakers: Speakers, name: str) -> None:
    sound = sound_named(name)
    write_exemplars(network, speakers, sound, _SOUNDS / name / "exemplars.npz")
    rows = read_rows(network, Aligner(_SOUNDS), Methods(_MODEL), read_cases(work, "calibration", name))
    stored = {method: asdict(fit_quality(own, sound, method)) for method, own in rows.items()}
    (_SOUNDS / name / "calibration.json").write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


def calibrate_sounds(work: Path, sounds: Sequence[str]) -> None:
    """Writes in these sounds' folders and nowhere else, so no other sound's version changes."""
    network, speakers = Network(_MODEL / "network.npz"), Speakers(work, "network")
    for name in sounds:
        _calibrate(work, network, speakers, name)


def ship(work: Path, *, stage: int) -> None:
    shutil.copy(work / f"stage{stage}.npz", _MODEL / "network.npz")
    network, speakers = Network(_MODEL / "network.npz"), Speakers(work, "network")
    write_yeung(network, speakers, _MODEL / "yeung.npz")
    same, other = [], []
    for name in sound_names():
        _calibrate(work, network, speakers, name)
        matches = read_matches(network, Aligner(_SOUNDS), list(read_cases(work, "calibration", name)))
        same += matches[0]
        other += matches[1]
    np.savez(_MODEL / "identity.npz", **asdict(fit_identity(same, other)))
