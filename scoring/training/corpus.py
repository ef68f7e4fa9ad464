"""Recordings of a manifest, decoded and measured once, and what each speaker is used for."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from roarbit_scoring.acoustics.samples import Floats

Role = Literal["network", "calibration", "report"]

TRACK_STEP_S = 0.01
LEARNERS = "speechocean762"
# Corpora whose speakers say every r of American English.
RHOTIC_NATIVES = ("librispeech", "an4", "hillenbrand", "mrt", "tsp", "robotutor", "gcompris")
MIXED_ACCENTS = ("speech-commands", "wake-words")
BRITISH = "eccc"
SINGLE_WORDS = ("robotutor", "gcompris", "mrt", "hillenbrand", "speech-commands", BRITISH)
"""Corpora whose words were said one at a time, as they are in the game."""
CLEAR = (*RHOTIC_NATIVES, BRITISH)
"""Corpora recorded well enough for Praat to follow the formants."""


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
        return self.tracks_hz[step_of(phone.start_s) : step_of(phone.end_s)]


def step_of(seconds: float) -> int:
    return round(seconds / TRACK_STEP_S)


def save(recordings: list[Recording], work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    with (work / "corpus.pickle").open("wb") as file:
        pickle.dump(recordings, file)


def load(work: Path) -> list[Recording]:
    with (work / "corpus.pickle").open("rb") as file:
        return pickle.load(file)
