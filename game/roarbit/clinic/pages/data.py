"""Files from home, backups, and the pages' own housekeeping."""

from contextlib import ExitStack
from datetime import date

from flask import Blueprint, Response, current_app, request, send_file
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import allow_upload, go, notify, page, records, uploaded
from roarbit.clinic.rendering import FONT
from roarbit.errors import UserError
from roarbit.phrasing import count_of
from roarbit.records import ErasedError, erasing, thinning
from roarbit.records.exchange import envelope, transfer
from roarbit.records.storage import backup
from roarbit.records.storage.database import awaiting_rescue, damaged_copies
from roarbit.records.storage.sources import transit_folder

pages = Blueprint("data", __name__)

MOST_BACKUP_BYTES = 4_000_000_000


@pages.get("/data")
def show() -> str:
    database = records().database
    return page(
        "data.html",
        folder=database.folder,
        megabytes=database.file.stat().st_size / 1e6,
        damaged=damaged_copies(database.folder),
        waiting=awaiting_rescue(database.folder),
        has_erased=bool(records().erased.ids()),
        kept_days=thinning.KEPT_DAYS,
        most_gigabytes=MOST_BACKUP_BYTES // 10**9,
    )


@pages.get("/thin")
def ask_to_thin() -> str:
    return page(
        "thin.html", spares=thinning.spare_recordings(records(), date.today()), kept_days=thinning.KEPT_DAYS
    )


@pages.post("/thin")
def thin() -> ResponseReturnValue:
    notify(f"{count_of(thinning.thin(records(), date.today()), 'old recording')} erased.")
    return go("data.show")


@pages.post("/import")
def import_file() -> ResponseReturnValue:
    allow_upload(envelope.MOST_BYTES, "A Roarbit file")
    file, code = uploaded("file") or b"", request.form.get("code")
    received = transfer.import_bytes(records(), file, code, bring_back="bring_back" in request.form)
    notify(received.summary)
    return go("children.progress", child_id=received.child.id)


@pages.get("/backup")
def back_up() -> Response:
    with ExitStack() as clean_up:
        folder = clean_up.enter_context(transit_folder(records().database.folder))
        backup.back_up(records(), file := folder / f"roarbit-backup-{date.today()}.sqlite3")
        response = send_file(file, "application/octet-stream", as_attachment=True, conditional=False)
        response.direct_passthrough = False  # or Werkzeug would skip the clean-up
        response.call_on_close(clean_up.pop_all().close)
    return response


@pages.post("/restore")
def restore() -> ResponseReturnValue:
    allow_upload(MOST_BACKUP_BYTES, "A backup that is restored here")
    if not (upload := request.files.get("file")):
        raise UserError("Choose a backup first.")
    bring_back = {"yes": True, "no": False}.get(request.form.get("bring_back", ""))
    with transit_folder(records().database.folder) as folder:
        upload.save(file := folder / "That file")
        try:
            notify(backup.restore(records(), file, bring_back=bring_back).summary)
        except ErasedError as error:
            raise UserError(
                f'{error} Choose what to do under "Erased children", then press Restore.'
            ) from error
    return go("children.index")


@pages.post("/rescue")
def rescue() -> ResponseReturnValue:
    notify(backup.rescue(records()).summary)
    return go("data.show")


@pages.post("/erase-damaged")
def erase_damaged() -> ResponseReturnValue:
    erasing.erase_damaged_copies(records())
    notify("The damaged copy has been erased.")
    return go("data.show")


@pages.post("/quit")
def stop() -> str:
    current_app.extensions["stop"]()
    return page("closed.html")


@pages.get("/static/heading.ttf")
def font() -> Response:
    return send_file(FONT, "font/ttf")
