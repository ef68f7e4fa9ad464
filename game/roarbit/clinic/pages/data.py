"""Files from home, backups, and the pages' own housekeeping."""

from datetime import date
from pathlib import Path

from flask import Blueprint, Response, current_app, request, send_file
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import allow_upload, go, notify, page, records, uploaded
from roarbit.clinic.rendering import FONT
from roarbit.errors import UserError
from roarbit.records.exchange import envelope, transfer
from roarbit.records.storage import backup
from roarbit.records.storage.database import kept_aside

pages = Blueprint("data", __name__)

MOST_BACKUP_BYTES = 4_000_000_000


@pages.get("/data")
def show() -> str:
    database = records().database
    return page(
        "data.html",
        folder=database.folder,
        megabytes=database.file.stat().st_size / 1e6,
        damaged=kept_aside(database.folder),
        most_gigabytes=MOST_BACKUP_BYTES // 10**9,
    )


@pages.post("/import")
def import_file() -> ResponseReturnValue:
    allow_upload(envelope.MOST_BYTES, "A Roarbit file")
    received = transfer.import_bytes(records(), uploaded("file") or b"", request.form.get("code"))
    notify(received.summary)
    return go("children.progress", child_id=received.child.id)


@pages.get("/backup")
def back_up() -> Response:
    folder = backup.transit_folder(records())
    file = Path(folder.name) / f"roarbit-backup-{date.today()}.sqlite3"
    backup.back_up(records(), file)
    response = send_file(file, "application/octet-stream", as_attachment=True, conditional=False)
    response.direct_passthrough = False  # or Werkzeug would skip the clean-up
    response.call_on_close(folder.cleanup)
    return response


@pages.post("/restore")
def restore() -> ResponseReturnValue:
    allow_upload(MOST_BACKUP_BYTES, "A backup that is restored here")
    if not (upload := request.files.get("file")):
        raise UserError("Choose a backup first.")
    with backup.transit_folder(records()) as folder:
        upload.save(file := Path(folder) / "That file")
        notify(backup.restore(records(), file).summary)
    return go("children.index")


@pages.post("/rescue")
def rescue() -> ResponseReturnValue:
    notify(backup.rescue(records()).summary)
    return go("data.show")


@pages.post("/erase-damaged")
def erase_damaged() -> ResponseReturnValue:
    backup.erase_kept_aside(records())
    notify("The damaged copy has been erased.")
    return go("data.show")


@pages.post("/quit")
def stop() -> str:
    current_app.extensions["stop"]()
    return page("closed.html")


@pages.get("/static/heading.ttf")
def font() -> Response:
    return send_file(FONT, "font/ttf")
