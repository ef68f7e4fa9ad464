"""Examples as the network hears them, kept on the disk in files of a thousand, each with its own seed."""

import pickle
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.spectra import audible, log_mel
from training import corpus
from training.altering import rooms
from training.altering.homes import Homes
from training.corpus import Role
from training.examples.stream import Example, Stream
from training.workers import in_parallel

SHARD_EXAMPLES = 1000

Heard = tuple[np.ndarray, Example]
"""An example's audible log-mel frames, and the example with no samples and a row of targets each 20 ms."""


@dataclass(frozen=True)
class Shards:
    name: str
    role: Role
    count: int
    for_prompts: bool = False
    with_learners: bool = True
    in_rooms: float = 0.62

    def write(self, work: Path) -> list[Path]:
        """Writes the shards that are not on the disk yet, and returns the paths of them all."""
        (work / "shards").mkdir(exist_ok=True)
        paths = [work / "shards" / f"{self.name}-{number}.pickle" for number in range(self.count)]
        if missing := [each for each in paths if not each.exists()]:
            in_parallel(partial(_write, self._stream(work), self.for_prompts), missing)
        return paths

    def read(self, work: Path) -> list[Heard]:
        return read_shards(self.write(work))

    def _stream(self, work: Path) -> Stream:
        recordings = corpus.load(work)
        mine = [each for each in recordings if each.role == self.role]
        noises = [each for each in recordings if each.corpus == "noise" and each.role == "network"]
        homes = Homes(
            rooms.measured_rooms(work, for_reports=False),
            # Barks and cries are the nearest to a voice, so those count three times.
            [
                each.samples
                for each in noises
                for _ in range(3 if np.isfinite(each.tracks_hz).mean() > 0.2 else 1)
            ],
            [each.samples for each in mine if each.corpus == "librispeech"],
            in_rooms=self.in_rooms,
        )
        return Stream([each for each in mine if self.with_learners or each.corpus != corpus.LEARNERS], homes)


def read_shards(paths: Iterable[Path]) -> list[Heard]:
    return [each for path in paths for each in pickle.loads(path.read_bytes())]


def _write(stream: Stream, for_prompts: bool, path: Path) -> None:
    stream.seed(zlib.crc32(path.name.encode()))
    heard = []
    for number in range(SHARD_EXAMPLES):
        example = stream.example(for_prompts=for_prompts)
        mel = log_mel(example.samples)
        kept = audible(mel)
        example = replace(
            example, samples=np.zeros(0, "f"), targets=example.targets[number % 2 :: 2][kept].copy()
        )
        heard.append((mel[2 * kept.start : 2 * kept.stop].astype(np.float16), example))
    path.with_suffix(".part").write_bytes(pickle.dumps(heard))
    path.with_suffix(".part").rename(path)
