"""The shared folder, through which practice arrives and plans go home by themselves."""

from pathlib import Path

from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import go, notify, page, records
from roarbit.errors import UserError
from roarbit.records.exchange import shared_folder
from roarbit.records.exchange.courier import Courier
from roarbit.records.exchange.synced_places import folders_in, synced_folders

pages = Blueprint("sharing", __name__)


def _courier() -> Courier:
    return current_app.extensions["courier"]


@pages.get("/sharing")
def show() -> str:
    folder = shared_folder.clinic_folder(records())
    return page(
        "sharing.html",
        folder=folder,
        suggested=[] if folder else [each for root in synced_folders() for each in folders_in(root)],
        troubles=_courier().troubles,
        homes=[
            (child, mailbox, Path(mailbox.folder))
            for child in records().children.all()
            for mailbox in records().mailboxes.of(child, "plan")
        ],
    )


@pages.post("/sharing")
def choose() -> ResponseReturnValue:
    typed = request.form.get("folder", "").strip().strip('"')  # Windows copies a path with its quotes
    shared_folder.choose_clinic_folder(records(), Path(typed) if typed else None)
    if not typed:
        notify("The folder is no longer used, and the plans have been taken out of it.")
    return check()


@pages.post("/sharing/check")
def check() -> ResponseReturnValue:
    _courier().make_round(records())
    return go("sharing.show")


@pages.post("/sharing/open")
def open_file() -> ResponseReturnValue:
    waiting = {str(each.path): each.path for each in _courier().troubles if each.needs_code}
    file = waiting.get(request.form.get("file", ""))
    if file is None or not file.is_file():
        raise UserError("That file no longer waits for a code. Press Check now.")
    notify(shared_folder.receive(records(), file, "plan", request.form.get("code")).summary)
    return check()
