"""Writes each sound's sets as a list of cases that `roarbit evaluate` reads, and reads them back."""

import csv
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.sounds import Sound, sound_named
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from training.altering.praat import seed_praat
from training.corpus import Role
from training.sets.clips import Speakers
from training.sets.consonants import ConsonantSets
from training.sets.held import held_sets
from training.sets.identity import IdentitySets
from training.sets.rhotics import RhoticSets
from training.workers import in_parallel

_COLUMNS = ("word", "pronunciation", "age", "expect", "rating", "heard", "speaker", "note", "corpus")


@dataclass(frozen=True)
class MeasuredClip:
    file: Path
    set: str
    condition: str
    sound: str
    word: str
    pronunciation: str | None
    age: int
    expect: str
    rating: float | None
    heard: str
    speaker: str
    note: str
    corpus: str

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
    seed_praat(1)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with (folder / "cases.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["file", "set", "condition", "sound", *_COLUMNS])
        sets = (
            sets_of(speakers, sound).sets()
            | IdentitySets(speakers, sound).sets()
            | held_sets(speakers, sound)
        )
        for title, clips in sets.items():
            for number, (condition, clip) in enumerate(clips):
                samples = np.pad(
                    clip.samples / max(np.abs(clip.samples).max(), 1), 0 if clip.padded else RATE_HZ // 4
                )
                samples += speakers.rng.normal(0, 2e-5 + 1e-3 * clip.samples.std(), len(samples))
                soundfile.write(folder / f"{title}-{number}.flac", samples.clip(-1, 1), RATE_HZ)
                table.writerow(
                    [
                        f"{title}-{number}.flac",
                        title,
                        condition,
                        name,
                        *(getattr(clip, each) for each in _COLUMNS),
                    ]
                )


def write_sets(work: Path, role: Role, sounds: Sequence[str]) -> None:
    """Writes `ROLE/SOUND/cases.csv` and its clips."""
    speakers = Speakers(work, role)
    in_parallel(lambda name: _write_sound(speakers, name, work / role / name), sounds)


def read_cases(work: Path, role: Role, sound: str) -> Iterator[MeasuredClip]:
    with (work / role / sound / "cases.csv").open(encoding="utf-8") as file:
        for name, title, condition, _, word, pronunciation, age, expect, rating, *rest in list(
            csv.reader(file)
        )[1:]:
            rated = float(rating) if rating else None
            yield MeasuredClip(
                work / role / sound / name,
                title,
                condition,
                sound,
                word,
                pronunciation or None,
                int(age),
                expect,
                rated,
                *rest,
            )
