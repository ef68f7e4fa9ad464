"""Serves the pages to this computer alone."""

import gc
import logging
import platform
import secrets
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from _thread import interrupt_main
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import waitress

from roarbit.clinic.app import create_app, warm_up
from roarbit.clinic.guard import LOOPBACK, guarded
from roarbit.clinic.pages.data import MOST_BACKUP_BYTES
from roarbit.errors import UserError

_REDIRECT_KEPT_S = 60
_LAST_ANSWER_S = 0.3


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise UserError(
            f"Port {port} is in use or not allowed. Leave --port out, or choose another."
        ) from error


def _later(seconds: float, action: Callable[..., object], *arguments: object) -> None:
    timer = threading.Timer(seconds, action, arguments)
    timer.daemon = True
    timer.start()


def _open_browser(address: str, cleanup: ExitStack) -> None:
    """Opens the pages. On Linux it goes through a private file: others can read a command line there.

    The file is in the home folder and not hidden: a sandboxed browser can read nowhere else. Windows and
    macOS get the address itself, since they may give an HTML file to an editor.
    """
    if platform.system() in ("Windows", "Darwin"):
        _later(0, webbrowser.open, address)
        return
    folder = tempfile.TemporaryDirectory(
        prefix="roarbit-clinic-", dir=Path.home(), ignore_cleanup_errors=True
    )
    redirect = Path(cleanup.enter_context(folder)) / "open.html"
    redirect.write_text(
        f'<!doctype html><meta http-equiv="refresh" content="0;url={address}">', encoding="utf-8"
    )
    _later(0, webbrowser.open, redirect.as_uri())
    _later(_REDIRECT_KEPT_S, folder.cleanup)


def serve(port: int, *, open_browser: bool) -> None:
    """Serves until Ctrl+C, SIGTERM or the pages' own Quit button. Port 0 is any free port."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with ExitStack() as cleanup:
        listener = cleanup.enter_context(_listen(port))
        port, secret = listener.getsockname()[1], secrets.token_urlsafe(24)
        app = create_app(stop=lambda: _later(_LAST_ANSWER_S, interrupt_main, signal.SIGTERM))
        warm_up()
        gc.freeze()  # or each long page would stop while the collector walks all that has been loaded
        cleanup.enter_context(app.extensions["courier"])
        server = waitress.create_server(
            guarded(app, secret, port), sockets=[listener], max_request_body_size=MOST_BACKUP_BYTES
        )
        address = f"http://{LOOPBACK}:{port}/{secret}/"
        print(address, flush=True)
        print("The clinic's pages are at that address until you press Ctrl+C.", file=sys.stderr)
        if open_browser:
            _open_browser(address, cleanup)
        server.run()
