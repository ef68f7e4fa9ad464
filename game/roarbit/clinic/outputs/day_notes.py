"""A child's notes of one day with the SLP: one for each live session, with the SLP's entries and edits."""

import hashlib
from datetime import date
from typing import NamedTuple

from roarbit.clinic.outputs.session_note import session_note
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.wording import entry_sentence
from roarbit.records import Attempt, Child, Records
from roarbit.records.tables.clinical import EntrySource, Note


class DayNote(NamedTuple):
    key: str
    """The day, and the note's number in it. A session's own id may change when records are joined."""
    first: Attempt | None
    """The first attempt of the note's live session, if it has one."""
    made: str
    """The note as Roarbit writes it from the figures."""
    edit: Note | None

    @property
    def text(self) -> str:
        return self.edit.text if self.edit else self.made

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.made.encode()).hexdigest()[:16]

    @property
    def is_outdated(self) -> bool:
        return self.edit is not None and self.edit.made_from != self.digest


def notes_of(records: Records, child: Child, day: date) -> list[DayNote]:
    """The SLP's entries go in the day's last note. An edited note stays even if its figures are removed."""
    ids = (session for id_, session in records.tallies.live_sessions(day) if id_ == child.id)
    sessions = [records.log.of_session(child, each) for each in ids]
    firsts, made = [each[0] for each in sessions], [session_note(records, child, each) for each in sessions]
    entries = (each for each in records.clinical.entries.of(child).values() if each.day == day)
    if lines := sorted(
        f"{entry_sentence(each)}." for each in entries if each.source is not EntrySource.HOMEWORK
    ):
        made[-1:] = ["\n".join([*(made[-1:] or [f"Session with the SLP, {long_day(day)}."]), *lines])]
    notes = {
        f"{day}/{at}": (first, text)
        for at, (first, text) in enumerate(zip([*firsts, None], made, strict=False))
    }
    edits = {key: each for key, each in records.clinical.notes.of(child).items() if key.startswith(f"{day}/")}
    return [DayNote(key, *notes.get(key, (None, "")), edits.get(key)) for key in sorted(notes | edits)]
