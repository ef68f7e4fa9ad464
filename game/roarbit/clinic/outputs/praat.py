"""Recordings as WAV, each with a Praat TextGrid of the word and its judged sounds."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from roarbit.clinic.review.wording import score_label
from roarbit.errors import UserError
from roarbit.practice import Kind
from roarbit.practice.progress.counting import strand
from roarbit.records import Attempt, Records
from roarbit.records.names import file_safe
from roarbit.records.storage import clips
from roarbit_scoring.results import SoundScore

Interval = tuple[float, float, str]


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _without_gaps(marked: Iterable[Interval], seconds: float) -> Iterator[Interval]:
    """Praat wants intervals that touch, and that cover the whole sound."""
    at = 0.0
    for start, end, text in sorted(marked):
        start, end = max(round(start, 4), at), min(round(end, 4), seconds)
        if end > start:
            if start > at:
                yield at, start, ""
            yield start, end, text
            at = end
    if at < seconds:
        yield at, seconds, ""


def _verdict(attempt: Attempt) -> str:
    """The verdict in the words of the CSV file, led by the strand unless that is practice."""
    if attempt.left_out:
        return f"left out: {attempt.left_out}"
    verdict, name = f"{attempt.standing} ({attempt.standing_judge})", strand(attempt.kind, attempt.game)
    return verdict if name == Kind.PRACTICE else f"{name}: {verdict}"


def text_grid(attempt: Attempt, sounds: Sequence[SoundScore], seconds: float) -> str:
    tiers = {
        "word": [(0.0, seconds, attempt.word)],
        attempt.sound: [
            (each.start_s, each.end_s, f"{each.heard} {score_label(each.score)}") for each in sounds
        ],
        "verdict": [(0.0, seconds, _verdict(attempt))],
    }
    extent = ["xmin = 0", f"xmax = {seconds}"]
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *extent]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for number, (name, marked) in enumerate(tiers.items(), 1):
        intervals = list(_without_gaps(marked, seconds))
        tier = [
            'class = "IntervalTier"',
            f"name = {_quoted(name)}",
            *extent,
            f"intervals: size = {len(intervals)}",
        ]
        for at, (start, end, text) in enumerate(intervals, 1):
            tier += [
                f"intervals [{at}]:",
                f"    xmin = {start}",
                f"    xmax = {end}",
                f"    text = {_quoted(text)}",
            ]
        lines += [f"    item [{number}]:", *(f"        {line}" for line in tier)]
    return "\n".join(lines) + "\n"


def praat_zip(records: Records, attempts: Iterable[Attempt]) -> bytes:
    """Files are numbered in order of play; a try with no recording leaves a gap."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number, attempt in enumerate(attempts, 1):
            with suppress(clips.DamagedClipError):
                if sound := records.log.sound(attempt.id):
                    samples, rate_hz = sound
                    name = f"{number:03}-{file_safe(attempt.word)}{'-left-out' if attempt.left_out else ''}"
                    grid = text_grid(attempt, records.log.details(attempt.id).sounds, len(samples) / rate_hz)
                    archive.writestr(f"{name}.wav", clips.to_wav(samples, rate_hz))
                    archive.writestr(f"{name}.TextGrid", grid)
        if not archive.namelist():
            raise UserError("None of these trials has a recording on this computer.")
    return file.getvalue()
