"""Asks for the PIN before any page, on a computer that holds a clinic's records or several children's."""

import time
from dataclasses import dataclass

from flask import Blueprint, current_app, g, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import go, go_to, is_scripted, notify, page, part, records
from roarbit.errors import UserError
from roarbit.records.tables.pin import LONGEST, SHORTEST

pages = Blueprint("lock", __name__)

IDLE_S = 30 * 60
_LOCKED = 423
_OPEN_TO_ALL = ("static", "data.font", "data.stop", "lock.unlock", "lock.close", "lock.state")


@dataclass
class Lock:
    """How long the pages stay unlocked. There is one user, so this needs no cookie."""

    open_until: float = 0.0

    def open(self) -> None:
        self.open_until = time.time() + IDLE_S  # unlike the monotonic clock, this runs while a laptop sleeps

    @property
    def is_open(self) -> bool:
        return 0 < self.open_until - time.time() <= IDLE_S


def _lock() -> Lock:
    return current_app.extensions["lock"]


def _is_locked() -> bool:
    return not _lock().is_open if records().pin.is_set() else records().pin.is_needed()


@pages.before_app_request
def _require_pin() -> ResponseReturnValue | None:
    if request.endpoint in _OPEN_TO_ALL:
        return None
    g.is_unlocked = not _is_locked()
    if g.is_unlocked:
        if _lock().is_open:
            _lock().open()
        return None
    if is_scripted():
        return {"error": "The pages are locked."}, _LOCKED
    after = request.full_path.removesuffix("?") if request.method == "GET" else "/"
    shown = {"is_set": records().pin.is_set(), "after": after, "digits": (SHORTEST, LONGEST)}
    return part("lock.html", notices=[], endpoint="", is_unlocked=False, **shown), _LOCKED


@pages.get("/lock")
def state() -> ResponseReturnValue:
    """Open pages poll this, and clear themselves once locked. A poll does not keep the pages unlocked."""
    has_pin = records().pin.is_set()
    return {"open_for_s": max(_lock().open_until - time.time(), 0) * _lock().is_open if has_pin else None}


def _set_typed_pin() -> None:
    if request.form.get("pin", "") != request.form.get("again"):
        raise UserError("The two PINs differ. Type the same one twice.")
    records().pin.set(request.form.get("pin", ""))
    _lock().open()


@pages.post("/unlock")
def unlock() -> ResponseReturnValue:
    if not records().pin.is_set():
        _set_typed_pin()
    elif records().pin.matches(request.form.get("pin", "")):
        _lock().open()
    else:
        raise UserError("That is not the PIN.")
    return go_to(f"{request.script_root}/{request.form.get('after', '').lstrip('/')}")


@pages.get("/pin")
def show() -> str:
    return page(
        "pin.html",
        is_at_clinic=records().pin.is_at_clinic(),
        is_set=records().pin.is_set(),
        digits=(SHORTEST, LONGEST),
        idle_minutes=IDLE_S // 60,
    )


@pages.post("/pin")
def change() -> ResponseReturnValue:
    if records().pin.is_set() and not records().pin.matches(request.form.get("old", "")):
        raise UserError("That is not the present PIN.")
    _set_typed_pin()
    notify("The new PIN is set, for these pages and for the game.")
    return go("children.index")


@pages.post("/pin/where")
def set_place() -> ResponseReturnValue:
    is_at_clinic = request.form.get("where") != "family"
    records().pin.set_place(is_at_clinic=is_at_clinic)
    notify(
        "The game now asks for the PIN first."
        if is_at_clinic
        else "Children now choose their own name in the game."
    )
    return go("lock.show")


@pages.post("/lock")
def close() -> ResponseReturnValue:
    _lock().open_until = 0.0
    return go("children.index")
