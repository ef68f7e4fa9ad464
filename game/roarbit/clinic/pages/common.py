"""What every page needs: the records, the child in its address, and ways to answer."""

import io
from collections import deque
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from flask import Response, abort, current_app, g, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from roarbit.clinic.rendering import render
from roarbit.errors import UserError
from roarbit.practice import Goal
from roarbit.records import Child, Records
from roarbit.records.storage import clips
from roarbit.records.storage.database import new_id
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.sounds import playable_sounds

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

_ROOM_FOR_FIELDS = 1_500_000
_SAVED_FORMS, _FORMS_REMEMBERED = "saved_forms", 50


class OverridableError(UserError):
    """A refusal that the SLP may overrule. The form gains a `button`, which resends it with `fields`."""

    def __init__(self, message: str, button: str, **fields: str) -> None:
        super().__init__(message)
        self.button, self.fields = button, fields


class Notice(NamedTuple):
    text: str
    details: Sequence[Any] = ()
    """The `Remark`s on a word list that was just read."""
    change: str | None = None
    """The id of the change that the notice tells of, for its Undo button."""


Notices = deque[Notice]
"""The notices that the next page will show. There is one user, so they need no cookie."""


def records() -> Records:
    """Opened for each request, so that a page never outlives a database that was set aside."""
    if "records" not in g:
        g.records = Records.open()
    return g.records


@cache
def scorer() -> "Scorer":
    """Loaded on first use, which takes a second or so. Only fitting and checking models need it."""
    from roarbit_scoring import Scorer

    return Scorer.load()


def child_of(child_id: str) -> Child:
    return records().children.get(child_id) or abort(404)


def chosen_sound(default: str) -> str:
    sound = request.values.get("sound", default)
    return sound if sound in playable_sounds() else abort(404)


def child_sound(child: Child) -> tuple[str, list[str]]:
    """The sound that the page is about, and those that it could be about."""
    planned, played = records().children.plan(child).sounds, records().tallies.sounds(child)
    sounds = [sound for sound in playable_sounds() if sound in planned or sound in played]
    return chosen_sound(planned[0]), sounds


def goal_of(child: Child, key: str) -> Goal:
    """The goal in the child's plan that has this key, with the key as its id."""
    for goal in records().children.plan(child).working_goals:
        if goal.key == key:
            return replace(goal, id=key)
    raise UserError(f"That goal is no longer in {child.label}'s plan. Reload the page.")


def typed_text(field: str) -> str:
    """A field's text with plain line breaks. A browser sends two characters for each, but counts one."""
    return request.form.get(field, "").replace("\r\n", "\n").strip()


def is_new_form() -> bool:
    """False if this very form has been saved already, as after a lost answer. Call it inside the save."""
    settings, token = records().settings, request.form.get("token", "")[:64]
    if token in (saved := settings.get(_SAVED_FORMS) or []):
        return False
    settings.put(_SAVED_FORMS, [*saved, *filter(None, [token])][-_FORMS_REMEMBERED:])
    return True


def whole_number(field: str, what: str) -> int:
    typed = request.form.get(field, "").strip()
    if not (typed.isdecimal() and len(typed) < 10):
        raise UserError(f"{what} must be a whole number.")
    return int(typed)


def page_number(pages: int) -> int:
    return min(max(request.args.get("page", 1, int), 1), max(pages, 1))


def allow_upload(most_bytes: int, what: str) -> None:
    """Raises this request's size limit, and refuses a larger one. Call it before reading the form."""
    request.max_content_length = most_bytes + _ROOM_FOR_FIELDS
    if (request.content_length or 0) > request.max_content_length:
        raise UserError(f"{what} is at most {most_bytes // 10**6:,} MB.")


def uploaded(field: str) -> bytes | None:
    """The bytes of an uploaded file. None if no file was chosen."""
    file = request.files.get(field)
    return file.read() if file else None


def is_scripted() -> bool:
    """Whether the request is from the pages' own script, which shows an error beside the form."""
    return request.headers.get("X-Requested-With") == "fetch"


def part(template: str, **values: Any) -> str:
    shared = {"url_for": url_for, "root": request.script_root, "today": date.today(), "query": request.args}
    return render(template, new_id=new_id, **shared, **values)


def page(template: str, **values: Any) -> str:
    waiting: Notices = current_app.extensions["notices"]
    is_unlocked = g.get("is_unlocked", False)
    notices = [waiting.popleft() for _ in range(len(waiting))] if is_unlocked and not is_scripted() else []
    lock = {"is_unlocked": is_unlocked, "has_pin": current_app.extensions["lock"].is_open}
    return part(template, notices=notices, endpoint=request.endpoint or "", **lock, **values)


def notify(text: str, details: Sequence[Any] = ()) -> None:
    """Queues a notice for the next page. It offers Undo if this request made a change that allows it."""
    current_app.extensions["notices"].append(Notice(text, details, g.pop("change", None)))


def go_to(address: str) -> ResponseReturnValue:
    return {"go": address} if is_scripted() else redirect(address, 303)


def go(endpoint: str, **values: Any) -> ResponseReturnValue:
    return go_to(url_for(endpoint, **values))


def wav(samples: Floats, rate_hz: int = RATE_HZ) -> Response:
    response = Response(clips.to_wav(samples, rate_hz), mimetype="audio/wav")
    response.make_conditional(
        request, accept_ranges=True, complete_length=response.content_length
    )  # for Safari
    return response


def download(data: bytes, name: str, message: str = "", *, then: str = "") -> Response:
    """A file that the pages' script saves. It then shows `message`, or goes to the address `then`."""
    response = send_file(io.BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)
    response.headers.update({"X-File-Name": quote(name), "X-Message": quote(message), "X-Then": then})
    return response
