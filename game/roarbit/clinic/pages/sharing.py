"""The shared folder, through which practice arrives and plans go home by themselves."""

from pathlib import Path

from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import go, notify, page, records
from roarbit.errors import UserError
from roarbit.records.exchange import rounds, shared_folder
from roarbit.records.exchange.courier import Courier
from roarbit.records.exchange.rounds import Trouble
from roarbit.records.exchange.synced_places import folders_in, synced_folders

pages = Blueprint("sharing", __name__)


def _courier() -> Courier:
    return current_app.extensions["courier"]


def troubles() -> list[Trouble]:
    """The shared folder's troubles, except those that the SLP has dismissed."""
    dismissed = rounds.dismissed(records())
    return [each for each in _courier().troubles if each.id not in dismissed]


@pages.get("/sharing")
def show() -> str:
    folder, shown = shared_folder.clinic_folder(records()), troubles()
    return page(
        "sharing.html",
        folder=folder,
        suggested=[] if folder else [each for root in synced_folders() for each in folders_in(root)],
        troubles=shown,
        dismissed=len(_courier().troubles) - len(shown),
        left_behind=shared_folder.left_behind(records()),
        homes=[
            (child, mailbox, Path(mailbox.folder), records().readers.heard(child, "practice", mailbox.child))
            for child in records().children.all()
            for mailbox in records().mailboxes.of(child, "plan")
        ],
    )


@pages.post("/sharing")
def choose() -> ResponseReturnValue:
    typed = request.form.get("folder", "").strip().strip('"')  # Windows copies a path with its quotes
    left = shared_folder.choose_clinic_folder(records(), Path(typed) if typed else None)
    if not typed:
        notify("The folder is no longer used." + ("" if left else " The plans have been taken out of it."))
    return check()


@pages.post("/sharing/check")
def check() -> ResponseReturnValue:
    _courier().make_round(records())
    return go("sharing.show")


@pages.post("/sharing/dismiss")
def dismiss() -> ResponseReturnValue:
    """Hides one trouble or, if none is named, shows all. A family's folder that has gone is forgotten."""
    id_, present = request.form.get("trouble"), {each.id: each for each in _courier().troubles}
    gone = [
        each
        for each in records().mailboxes.all("plan")
        if id_ in present
        and Path(each.folder) == present[id_].path != shared_folder.clinic_folder(records())
        and not shared_folder.is_there(Path(each.folder))
    ]
    for mailbox in gone:
        records().mailboxes.remove(mailbox)
    rounds.set_dismissed(records(), (rounds.dismissed(records()) | {id_}) & present.keys() if id_ else set())
    return check() if gone else go("sharing.show")


@pages.post("/sharing/open")
def open_file() -> ResponseReturnValue:
    waiting = {str(each.path): each.path for each in _courier().troubles if each.needs_code}
    file, form = waiting.get(request.form.get("file", "")), request.form
    if file is None or not file.is_file():
        raise UserError("That file no longer waits for a code. Press Check now.")
    notify(rounds.receive(records(), file, "plan", form.get("code"), bring_back="bring_back" in form).summary)
    return check()
