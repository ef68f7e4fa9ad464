"""The spoken lines, and where the voice of each line and model is kept."""

import tomllib
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from roarbit.practice.content.prompts import Prompt, Twin
from roarbit_assets import ROOT
from roarbit_scoring.phonetics.lexicon import words_of

VOICES = ROOT / "voices"
SPEAKERS = 7
"""Speaker 0 says the models and most lines."""
TWINS_SPEAKER = 1
"""The alien who says what a miss sounded like."""


@cache
def all_lines() -> dict[str, str]:
    """The text of every line in `roarbit_assets/lines` and in each sound's folder, by id."""
    files = sorted([*ROOT.glob("lines/*.toml"), *ROOT.glob("sounds/*/lines.toml")])
    tables = (tomllib.loads(path.read_text(encoding="utf-8")) for path in files)
    return {name: text for table in tables for name, text in _flatten(table, "")}


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def line_text(line: str) -> str:
    return all_lines()[line]


@cache
def line_variants(group: str) -> tuple[str, ...]:
    """The ids of the lines in one table, such as the ways to praise in "teach.good"; or of a lone line."""
    return tuple(line for line in all_lines() if line.startswith(f"{group}.")) or (group,)


class Wordings:
    """Takes each table's lines in turn, so that none is said twice running."""

    def __init__(self) -> None:
        self._turns: Counter[str] = Counter()

    def next(self, group: str, *, first: bool = False, brief: bool = False) -> str:
        """The next line of a group. `first` restarts at its first, fullest line, and `brief` skips that."""
        lines = line_variants(group)
        at = 0 if first and self._turns[group] % len(lines) != 1 else self._turns[group] % len(lines)
        at = max(at, min(brief, len(lines) - 1))
        self._turns[group] = at + 1
        return lines[at]


def line_path(line: str) -> Path:
    return VOICES / "lines" / f"{line}.ogg"


def model_path(word: Prompt | Twin, voice: int = 0) -> Path:
    # The checksum keeps the model of "read" from serving a therapist who meant its other pronunciation.
    checksum = zlib.crc32(word.pronunciation.encode())
    name = "-".join(words_of(word.text)).encode("ascii", "ignore").decode().replace("'", "")[:32]
    return VOICES / f"speaker{voice}" / f"{name}.{checksum:08x}.ogg"


def listening_speaker(word: Prompt) -> int:
    """The second voice that says this word and its twins. Pairs are spread over all speakers but 0."""
    return 1 + zlib.crc32(word.key.encode()) % (SPEAKERS - 1)


def line_file(line: str) -> Path | None:
    path = line_path(line)
    return path if path.is_file() else None


def model_file(word: Prompt | Twin, voice: int = 0) -> Path | None:
    """The checked take of a built-in prompt or twin: in this voice, or else in the first."""
    return next((path for path in (model_path(word, voice), model_path(word)) if path.is_file()), None)


def distortion_path(word: Prompt, voice: int, subtlety: int) -> Path:
    """At subtlety 0 the sound is right, but has been through the same resynthesis as the wrong ones."""
    return ROOT / "sounds" / word.sound / "distorted" / f"{word.key}.{voice}.{subtlety}.ogg"


def distorted_voices(word: Prompt) -> list[int]:
    """The voices in which a whole set of this word's takes passed the checks."""
    return [voice for voice in range(SPEAKERS) if distortion_path(word, voice, 0).is_file()]
