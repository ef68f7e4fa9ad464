"""Writes each sound's sets as a list of cases that `roarbit evaluate` reads, and reads them back."""

import csv
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import parselmouth
import soundfile

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.sounds import Sound, sound_named
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from training.corpus import Role
from training.sets.clips import Speakers
from training.sets.consonants import ConsonantSets
from training.sets.identity import IdentitySets
from training.sets.rhotics import RhoticSets

_COLUMNS = ("word", "pronunciation", "age", "expect", "rating", "heard", "speaker", "note")


@dataclass(frozen=True)
class Case:
    file: Path
    set: str
    sound: str
    word: str
    pronunciation: str | None
    age: int
    expect: str
    rating: float | None
    heard: str
    speaker: str
    note: str

    @property
    def samples(self) -> Floats:
        return soundfile.read(self.file, dtype="float32")[0]

    @property
    def prompt(self) -> Transcription:
        return transcribe(self.word, self.sound, self.pronunciation)


def sets_of(speakers: Speakers, sound: Sound) -> RhoticSets | ConsonantSets:
    return RhoticSets(speakers, sound) if sound.formants else ConsonantSets(speakers, sound)


def _write_sound(speakers: Speakers, name: str, folder: Path) -> None:
    sound = sound_named(name)
    speakers.rng = np.random.default_rng(sound.order)
    parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably(1)")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with (folder / "cases.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["file", "set", "sound", *_COLUMNS])
        for title, clips in (sets_of(speakers, sound).sets() | IdentitySets(speakers, sound).sets()).items():
            for number, clip in enumerate(clips):
                samples = np.pad(
                    clip.samples / max(np.abs(clip.samples).max(), 1), 0 if clip.padded else RATE_HZ // 4
                )
                samples += speakers.rng.normal(0, 2e-5 + 1e-3 * clip.samples.std(), len(samples))
                soundfile.write(folder / f"{title}-{number}.flac", samples.clip(-1, 1), RATE_HZ)
                table.writerow(
                    [f"{title}-{number}.flac", title, name, *(getattr(clip, each) for each in _COLUMNS)]
                )


def write_sets(work: Path, role: Role, sounds: Sequence[str]) -> None:
    """Writes `ROLE/SOUND/cases.csv` and its clips."""
    speakers = Speakers(work, role)
    for name in sounds:
        _write_sound(speakers, name, work / role / name)


def read_cases(work: Path, role: Role, sound: str) -> Iterator[Case]:
    with (work / role / sound / "cases.csv").open(encoding="utf-8") as file:
        for name, title, _, word, pronunciation, age, expect, rating, *rest in list(csv.reader(file))[1:]:
            rated = float(rating) if rating else None
            yield Case(
                work / role / sound / name,
                title,
                sound,
                word,
                pronunciation or None,
                int(age),
                expect,
                rated,
                *rest,
            )
