"""The Flask application. `guard.guarded` must stand in front of it."""

import mimetypes
from collections.abc import Callable

from flask import Flask, Response, g, got_request_exception, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from roarbit import mishaps
from roarbit.clinic.pages import (
    changes,
    children,
    data,
    details,
    entries,
    guide,
    homes,
    homework,
    joining,
    lists,
    lock,
    notes,
    outputs,
    plans,
    probes,
    reports,
    roster,
    scorer,
    screener,
    sharing,
    tally,
    tries,
    words,
)
from roarbit.clinic.pages.common import Notices, OverridableError, is_scripted, page
from roarbit.clinic.rendering import environment
from roarbit.errors import UserError
from roarbit.practice import Plan, Profile
from roarbit.practice.selection.syllabus import Syllabus
from roarbit.records import CodeError, ErasedError, StorageError
from roarbit.records.exchange.courier import Courier

_MOST_FORM_BYTES = 1_500_000
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Python would ask the Windows registry, which may say text/plain. Browsers would then refuse scripts."""
_EXPLANATIONS = {
    404: "There is no such page. What it showed may have been deleted.",
    413: "That is more than this page takes. Its limit is written beside the field.",
    500: "Something went wrong in Roarbit. The records are as they were.",
}


def _refuse(message: str, status: int, **more: object) -> ResponseReturnValue:
    return {"error": message, **more} if is_scripted() else page("error.html", message=message), status


def _user_error(error: UserError) -> ResponseReturnValue:
    if isinstance(error, ErasedError):
        error = OverridableError(f"{error} Nothing was taken from it.", "Bring them back", bring_back="yes")
    if isinstance(error, OverridableError):
        return _refuse(str(error), 409, button=error.button, fields=error.fields)
    status = 503 if isinstance(error, StorageError) else 409 if isinstance(error, CodeError) else 400
    return _refuse(str(error), status)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return _refuse(
        _EXPLANATIONS.get(status, "The page did not understand that. Reload it, and try again."), status
    )


def _keep_out_of_caches(response: Response) -> Response:
    """Forbids caching: a recording in the browser's cache would outlive the child's deletion."""
    if request.endpoint not in ("static", "data.font", "words.built_in_picture"):
        response.headers["Cache-Control"] = "no-store"
    return response


def _log_fault(_app: Flask, exception: Exception) -> None:
    mishaps.log(exception)


def _close_records(_: BaseException | None) -> None:
    if records := g.pop("records", None):
        records.close()


def create_app(stop: Callable[[], object]) -> Flask:
    for ending, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, ending)
    app = Flask(__package__, template_folder=None)
    app.config.update(
        MAX_CONTENT_LENGTH=_MOST_FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=_MOST_FORM_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=86_400,  # the address is new at each start
    )
    app.extensions.update(notices=Notices(), lock=lock.Lock(), stop=stop, courier=Courier("plan"))
    for module in (
        lock,
        notes,
        children,
        details,
        joining,
        homes,
        changes,
        sharing,
        tries,
        scorer,
        plans,
        outputs,
        entries,
        homework,
        probes,
        reports,
        roster,
        screener,
        tally,
        lists,
        words,
        data,
        guide,
    ):
        app.register_blueprint(module.pages)
    app.register_error_handler(UserError, _user_error)
    app.register_error_handler(HTTPException, _http_error)
    got_request_exception.connect(_log_fault, app)
    app.after_request(_keep_out_of_caches)
    app.teardown_appcontext(_close_records)
    return app


def warm_up() -> None:
    """Does now what would slow the first visit to each page."""
    for name in environment().list_templates():
        environment().get_template(name)
    Syllabus(Profile(), Plan())
