"""Speaks every line, prompt and twin, and ships only takes that pass our scorer and Whisper.

It makes what is missing or has changed, and removes what is no longer needed. `voices/takes.json` records
what Whisper heard in each shipped take.
"""

import argparse
import json
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

from voicing.checks import margin, matches
from voicing.script import VoiceFile, script
from voicing.studio import make_take
from voicing.whisper import transcribe

from roarbit.practice import Level
from roarbit.practice.content.speech import VOICES
from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.decoding import read_recording

RECORD = VOICES / "takes.json"
WHISPERS = ("base", "small")
PARTS_AT_ONCE = 32
SECOND_WHISPER_FROM = 3
"""The round from which the larger Whisper, four times as slow, rechecks what the smaller one got wrong."""
# A take this far past the pass line is wanted, and will outlast a retrained scorer. After the first
# round, any that passes will do.
WANTED_MARGIN = 10
STRICT_ROUNDS = 1
OPTIONAL_ROUNDS = 4
"""An optional part is given up after these rounds, and the first speaker's take is used in its place."""


@dataclass(frozen=True)
class ScoredTake:
    part: VoiceFile
    path: Path
    margin: float


class TakeCache:
    """Keeps every take and transcript in a folder, so that no work is done twice."""

    def __init__(self, folder: Path, scorer: Scorer) -> None:
        self._folder = folder
        self._scorer = scorer
        self._margins: dict[Path, float] = {}

    def takes(self, part: VoiceFile, count: int) -> list[ScoredTake]:
        """The part's first `count` takes, made if missing, and sorted with the best by our scorer first."""
        folder = self._folder / f"{part.name}.{zlib.crc32(part.text.encode()):08x}"
        folder.mkdir(parents=True, exist_ok=True)
        paths = [folder / f"{number}.ogg" for number in range(count)]
        for number, path in enumerate(paths):
            if not path.exists():
                path.write_bytes(make_take(self._scorer, part, number))
            if path not in self._margins:
                self._margins[path] = margin(self._scorer, part, read_recording(path))
        return sorted(
            (ScoredTake(part, path, self._margins[path]) for path in paths), key=lambda take: -take.margin
        )

    def transcripts(self, takes: list[ScoredTake], size: str) -> list[str]:
        notes = {take.path: take.path.with_suffix(f".{size}.txt") for take in takes}
        if unheard := [path for path, note in notes.items() if not note.exists()]:
            for path, text in zip(unheard, transcribe(list(map(read_recording, unheard)), size), strict=True):
                notes[path].write_text(text, encoding="utf-8")
        return [note.read_text(encoding="utf-8") for note in notes.values()]


def ship_best_takes(
    take_cache: TakeCache, parts: list[VoiceFile], round_number: int
) -> dict[str, dict[str, str]]:
    """Ships the best take that Whisper agrees with, for each part that has one; returns their records."""
    least = WANTED_MARGIN if round_number <= STRICT_ROUNDS else 0
    shipped: dict[str, dict[str, str]] = {}

    def ship(take: ScoredTake, **heard: str) -> None:
        take.part.path.parent.mkdir(parents=True, exist_ok=True)
        take.part.path.write_bytes(take.path.read_bytes())
        shipped[take.part.name] = {"text": take.part.text, **heard}

    ranked = []
    for part in parts:
        passed = [
            take for take in take_cache.takes(part, take_count(round_number, part)) if take.margin >= least
        ]
        # Whisper cannot spell a sound by itself, so the scorer alone judges one.
        if passed and Level.SOUND in part.levels:
            ship(passed[0])
        else:
            ranked.append(passed)
    for size in WHISPERS[: 1 + (round_number >= SECOND_WHISPER_FROM)]:
        for rank in range(max(map(len, ranked), default=0)):
            takes = [each[rank] for each in ranked if rank < len(each) and each[0].part.name not in shipped]
            for take, heard in zip(takes, take_cache.transcripts(takes, size), strict=True):
                if matches(take.part, heard):
                    ship(take, whisper=size, heard=heard)
    return shipped


def take_count(round_number: int, part: VoiceFile) -> int:
    """How many takes a part has by this round. Most first takes pass, so early rounds add just one each."""
    return 6 * round_number if part.held else max(round_number, 3 * round_number - 8)


def keep_only(record: dict[str, dict[str, str]]) -> None:
    for path in VOICES.rglob("*.ogg"):
        if path.relative_to(VOICES).as_posix() not in record:
            path.unlink()
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(record[name])}" for name in sorted(record))
    RECORD.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder for takes and transcripts")
    parser.add_argument(
        "--recheck", action="store_true", help="remake shipped takes that the scorer now fails"
    )
    parser.add_argument("--rounds", type=int, default=12, help="how often to try again (default: 12)")
    options = parser.parse_args()
    scorer, parts = Scorer.load(), script()
    take_cache = TakeCache(options.cache, scorer)
    old = json.loads(RECORD.read_text(encoding="utf-8")) if RECORD.exists() else {}
    record = {
        part.name: old[part.name]
        for part in parts
        if old.get(part.name, {}).get("text") == part.text and part.path.exists()
        if not options.recheck or margin(scorer, part, read_recording(part.path)) >= 0
    }
    VOICES.mkdir(exist_ok=True)
    keep_only(record)
    for round_number in range(1, options.rounds + 1):
        wanted = sorted((part for part in parts if part.name not in record), key=lambda part: len(part.text))
        wanted = [part for part in wanted if not part.is_optional or round_number <= OPTIONAL_ROUNDS]
        print(f"Round {round_number}: {len(wanted)} of {len(parts)} to make", flush=True)
        if not wanted:
            return
        for first in range(0, len(wanted), PARTS_AT_ONCE):
            record |= ship_best_takes(take_cache, wanted[first : first + PARTS_AT_ONCE], round_number)
            keep_only(record)
    if failed := [part.name for part in parts if part.name not in record and not part.is_optional]:
        sys.exit(f"No take passed for: {', '.join(failed)}. Try more --rounds, or change the words.")


if __name__ == "__main__":
    main()
