"""A report in one HTML file, which needs nothing else and asks the network for nothing."""

import base64
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.rendering import FONT, STATIC, render
from roarbit.clinic.review.progress import Review
from roarbit.clinic.review.rating import BlindAgreement
from roarbit.clinic.spectrogram import spectrogram
from roarbit.errors import UserError
from roarbit.records import Attempt, Child, Records
from roarbit.records.storage import clips

MOST_STARS = 24


class ReportClip(NamedTuple):
    attempt: Attempt
    sound_url: str
    picture_url: str


def set_star(records: Records, child: Child, attempt: Attempt, starred: bool) -> None:
    """A starred try is offered for the report of its period."""
    with records.database.transaction():
        if starred and len({*records.stars.of(child), attempt.id}) > MOST_STARS:
            raise UserError(f"A child has at most {MOST_STARS} starred tries. Take a star off another first.")
        records.stars.put(attempt, starred)


def suggested_clips(records: Records, reviews: Sequence[Review]) -> list[Attempt]:
    """The period's first and latest recordings side by side, then its starred tries."""
    ids = set(records.stars.of(reviews[0].child))
    paired = [attempt for review in reviews for pair in review.pairs for attempt in pair]
    starred = [each for review in reviews for each in review.attempts if each.id in ids and each.counts]
    return list({attempt.id: attempt for attempt in (*paired, *starred)}.values())


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _clips(records: Records, attempts: Iterable[Attempt]) -> list[ReportClip]:
    found = []
    for attempt in attempts:
        with suppress(clips.DamagedClipError):
            # What does not count may be family talk, or somebody else's voice.
            if attempt.counts and (sound := records.log.sound(attempt.id)):
                picture = spectrogram(*sound, attempt.sound, records.log.details(attempt.id).sounds)
                urls = (
                    _data_url("audio/wav", clips.to_wav(*sound)),
                    _data_url("image/svg+xml", picture.encode()),
                )
                found.append(ReportClip(attempt, *urls))
    return found


def report(records: Records, reviews: Sequence[Review], chosen: Iterable[Attempt]) -> str:
    """`reviews` are of one child and period, one for each sound."""
    child = reviews[0].child
    return render(
        "report.html",
        child=child,
        today=reviews[0].today,
        parts=[
            (each, progress_note(each), BlindAgreement.of_each_scorer(records.log.rated(child, each.sound)))
            for each in reviews
        ],
        clips=_clips(records, chosen),
        font_url=_data_url("font/ttf", FONT.read_bytes()),
        styles="".join((STATIC / name).read_text(encoding="utf-8") for name in ("figures.css", "report.css")),
    )
