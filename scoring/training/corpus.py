"""Recordings of a manifest, decoded and measured once, and what each speaker is used for."""

import json
import pickle
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

Role = Literal["network", "calibration", "report"]

TRACK_STEP_S = 0.01
LEARNERS = "speechocean762"
# Corpora whose speakers say every r of American English.
RHOTIC_NATIVES = ("librispeech", "an4", "hillenbrand", "mrt")
# Too few speakers to spare one for calibration.
_NETWORK_ONLY = ("eccc", "mrt", "noise")
_CALIBRATION_ONE_IN = 7
_PLAIN_VOWELS = ("AA", "AE", "AH", "EH", "IH", "EY")


@dataclass
class Phone:
    symbol: str
    start_s: float
    end_s: float


@dataclass
class Word:
    text: str
    phones: list[Phone]
    expert_marks: list[str]

    @property
    def symbols(self) -> list[str]:
        return [phone.symbol for phone in self.phones]


@dataclass
class Recording:
    file: str
    corpus: str
    speaker: str
    role: Role
    age: int | None
    sex: str | None
    words: list[Word]
    samples: Floats
    pulses_s: Floats = field(init=False)
    tracks_hz: Floats = field(init=False)
    """(10 ms steps, 3): pitch, F2 and F3 by Praat; NaN where unvoiced."""
    neutral_f3_hz: float = np.nan
    """The speaker's median F3 in plain vowels; NaN if they said too little."""

    @property
    def is_child(self) -> bool:
        return self.age is not None and self.age <= 15

    def track(self, phone: Phone) -> Floats:
        return self.tracks_hz[round(phone.start_s / TRACK_STEP_S) : round(phone.end_s / TRACK_STEP_S)]


def _role(row: dict) -> Role:
    if row["split"] == "dev":
        return "report"
    spared = zlib.crc32(row["speaker"].encode()) % _CALIBRATION_ONE_IN == 0
    return "calibration" if spared and row["corpus"] not in _NETWORK_ONLY else "network"


def _read(row: dict, folder: Path) -> Recording:
    from training.praat import measure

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
    vowels = defaultdict(list)
    for recording in recordings:
        for word in recording.words:
            if not {"R", "ER"} & set(word.symbols):
                for phone in word.phones:
                    if phone.symbol in _PLAIN_VOWELS:
                        f3 = recording.track(phone)[:, 2]
                        vowels[recording.speaker].extend(f3[np.isfinite(f3)])
    for recording in recordings:
        if len(vowels[recording.speaker]) >= 60:
            recording.neutral_f3_hz = float(np.median(vowels[recording.speaker]))


def prepare(manifest: Path, work: Path) -> None:
    """Decode and measure every recording of the manifest into the work folder."""
    from concurrent.futures import ProcessPoolExecutor
    from functools import partial

    rows = [json.loads(line) for line in manifest.read_text(encoding="utf-8").splitlines()]
    with ProcessPoolExecutor(2) as pool:
        recordings = list(pool.map(partial(_read, folder=manifest.parent), rows, chunksize=50))
    _set_neutral_f3(recordings)
    save(recordings, work)


def save(recordings: list[Recording], work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    with (work / "corpus.pickle").open("wb") as file:
        pickle.dump(recordings, file)


def load(work: Path) -> list[Recording]:
    with (work / "corpus.pickle").open("rb") as file:
        return pickle.load(file)
