"""A child's homes, and the files that leave for one of them or for another clinic."""

import io
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response

from roarbit.clinic.pages.changes import version_of
from roarbit.clinic.pages.common import child_of, download, notify, records
from roarbit.records import Child
from roarbit.records.exchange import transfer
from roarbit.records.exchange.keys import keys_of
from roarbit.records.exchange.packing import Scope

pages = Blueprint("homes", __name__)


class FamilyHome(NamedTuple):
    id: str
    """The id of the record that the home knows."""
    name: str
    folders: list[str]
    heard: datetime | None
    is_sent_the_plan: bool

    @property
    def label(self) -> str:
        return f"{self.name} ({', '.join(self.folders) or f'#{self.id[:4]}'})"

    @property
    def code(self) -> str:
        return keys_of(records(), self.id)[0].code


def homes(child: Child) -> list[FamilyHome]:
    """The child's homes. If there is none yet, the record that a first file for home would be made under."""
    names, mailboxes = records().children.names(child), records().mailboxes.of(child, "plan")
    return [
        FamilyHome(
            id_,
            names[id_],
            [Path(each.folder).name for each in mailboxes if each.child == id_],
            records().readers.heard(child, "practice", id_),
            id_ in records().joins.records_of(child).sharing,
        )
        for id_ in transfer.homes_of(records(), child)
    ]


def home_values(child: Child) -> dict[str, object]:
    """The template values for a page that includes `parts/held.html`."""
    return {"homes": homes(child), "homes_version": version_of(records().joins.homes(child))}


def plan_file(child: Child, home: str | None, then: str) -> Response:
    """The plan as a download, named after the record that its home knows so as to leak no other name."""
    file, home = io.BytesIO(), home or None
    sent = transfer.export_to(records(), child, file.write, Scope.PLAN, home=home)
    name = records().children.names(child)[home or transfer.homes_of(records(), child)[0]]
    notify(f"{sent.summary} It is in your downloads. Its code is {sent.code}.")
    return download(file.getvalue(), transfer.file_name(name, "plan"), then=then)


@pages.post("/children/<child_id>/history")
def export_history(child_id: str) -> Response:
    file, child = io.BytesIO(), child_of(child_id)
    sent = transfer.export_to(records(), child, file.write, Scope.HISTORY)
    message = f"{sent.summary} Its code is {sent.code}."
    return download(file.getvalue(), transfer.file_name(child.label, "history"), message)
