"""A report in one HTML file, which needs nothing else and asks the network for nothing."""

import base64
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.rendering import FONT, STATIC, render
from roarbit.clinic.review.progress import Review
from roarbit.clinic.review.rating import Agreement
from roarbit.clinic.spectrogram import spectrogram
from roarbit.errors import UserError
from roarbit.records import Attempt, Child, Records
from roarbit.records.storage import clips

MOST_STARS = 24


class Clip(NamedTuple):
    attempt: Attempt
    sound_url: str
    picture_url: str


def stars(records: Records, child: Child) -> list[str]:
    """The ids of the tries that the SLP has chosen for reports."""
    return records.stars.of(child)


def set_star(records: Records, child: Child, attempt: str, starred: bool) -> None:
    with records.database.transaction():
        others = [id_ for id_ in stars(records, child) if id_ != attempt]
        if starred and len(others) >= MOST_STARS:
            raise UserError(
                f"A report has at most {MOST_STARS} starred tries. Take a star off another first."
            )
        if found := records.log.get(attempt):
            records.stars.put(found, starred)


def suggested_clips(records: Records, reviews: Sequence[Review]) -> list[Attempt]:
    """First and latest recordings side by side, then the starred tries."""
    paired = [attempt for review in reviews for pair in review.pairs for attempt in pair]
    starred = filter(None, map(records.log.get, stars(records, reviews[0].child)))
    return list({attempt.id: attempt for attempt in (*paired, *starred)}.values())


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _clips(records: Records, attempts: Iterable[Attempt]) -> list[Clip]:
    found = []
    for attempt in attempts:
        with suppress(clips.DamagedClipError):
            # What does not count may be family talk, or somebody else's voice.
            if attempt.counts and (samples := records.log.samples(attempt.id)) is not None:
                picture = spectrogram(samples, attempt.sound, records.log.details(attempt.id).sounds)
                urls = (
                    _data_url("audio/wav", clips.to_wav(samples)),
                    _data_url("image/svg+xml", picture.encode()),
                )
                found.append(Clip(attempt, *urls))
    return found


def report(records: Records, reviews: Sequence[Review], chosen: Iterable[Attempt]) -> str:
    """`reviews` are of one child and period, one for each sound."""
    child = reviews[0].child
    return render(
        "report.html",
        child=child,
        today=reviews[0].today,
        parts=[
            (each, progress_note(each), Agreement.of(records.log.rated(child, each.sound)))
            for each in reviews
        ],
        clips=_clips(records, chosen),
        font_url=_data_url("font/ttf", FONT.read_bytes()),
        styles="".join((STATIC / name).read_text(encoding="utf-8") for name in ("figures.css", "report.css")),
    )
