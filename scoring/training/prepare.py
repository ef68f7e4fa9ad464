"""Decodes and measures the recordings of a manifest, and gives each speaker a role."""

import json
import shutil
import zlib
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from roarbit_scoring.acoustics.samples import RATE_HZ
from training.altering.praat import measure
from training.corpus import Phone, Recording, Role, Word, save
from training.workers import in_parallel

# These corpora have too few speakers to spare one for calibration, or do not say who is speaking.
_NETWORK_ONLY = ("eccc", "noise", "robotutor", "wake-words")
_CALIBRATION_ONLY = "mrt"  # it has little to learn from, but minimal pairs for most consonants
_CALIBRATION_ONE_IN = 8
_PLAIN_VOWELS = ("AA", "AE", "AH", "EH", "IH", "EY")


def _role(row: dict) -> Role:
    if row["split"] == "dev":
        return "report"
    spared = zlib.crc32(row["speaker"].encode()) % _CALIBRATION_ONE_IN == 0
    spared |= row["corpus"] == _CALIBRATION_ONLY
    return "calibration" if spared and row["corpus"] not in _NETWORK_ONLY else "network"


def _read(row: dict, folder: Path) -> Recording:
    samples, rate_hz = soundfile.read(folder / row["file"], dtype="float32")
    if rate_hz != RATE_HZ:
        raise ValueError(f"{row['file']} is not sampled at {RATE_HZ} Hz")
    words = [
        Word(word["text"], [Phone(*phone) for phone in word["phones"]], word.get("phone_ratings", []))
        for word in row.get("words", [])
    ]
    recording = Recording(
        row["file"], row["corpus"], row["speaker"], _role(row), row["age"], row["sex"], words, samples
    )
    recording.tracks_hz, recording.pulses_s = measure(samples, age=row["age"], sex=row["sex"])
    return recording


def _set_neutral_f3(recordings: list[Recording]) -> None:
    vowels: dict[str, list[float]] = defaultdict(list)
    for recording in recordings:
        for word in recording.words:
            if not {"R", "ER"} & set(word.symbols):
                for phone in word.phones:
                    if phone.symbol in _PLAIN_VOWELS:
                        f3 = recording.track(phone)[:, 2]
                        vowels[recording.speaker].extend(f3[np.isfinite(f3)])
    for recording in recordings:
        if len(vowels[recording.speaker]) >= 60 and recording.corpus != "wake-words":
            recording.neutral_f3_hz = float(np.median(vowels[recording.speaker]))


def prepare(work: Path, speech: Path) -> None:
    """Decodes and measures every recording of the speech folder's manifest into the work folder."""
    rows = [json.loads(line) for line in (speech / "manifest.jsonl").read_text(encoding="utf-8").splitlines()]
    recordings = in_parallel(partial(_read, folder=speech), rows)
    _set_neutral_f3(recordings)
    save(recordings, work)
    for name in ("held", "rooms"):
        shutil.copytree(speech / name, work / name, dirs_exist_ok=True)
