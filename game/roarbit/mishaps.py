"""What happens on an error that nobody expected: a plain message, and a log that is safe to send.

The log holds the kind of error and the lines of code that led to it. It never holds the error's own words,
a value or a file's path, since any of them may contain a child's name.
"""

import platform
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from roarbit import paths
from roarbit.errors import UserError

LOG_NAME = "errors.log"
_MOST_LINES = 2000


def _describe(error: BaseException) -> list[str]:
    cause = error.__cause__ or error.__context__
    steps = [
        f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return [*(_describe(cause) if cause else ()), type(error).__qualname__, *steps]


def log(error: BaseException) -> Path | None:
    """Appends the error to the log. Returns the log's path, or None if it cannot be written."""
    system = f"{sys.platform} {platform.machine()}, Python {platform.python_version()}"
    heading = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC, Roarbit {version('roarbit')}, {system}"
    with suppress(OSError, UserError):
        file = paths.data_dir() / LOG_NAME
        before = file.read_text(encoding="utf-8", errors="replace").splitlines() if file.exists() else []
        lines = [*before, "", heading, *_describe(error)][-_MOST_LINES:]
        file.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return file
    return None


def explain(error: BaseException) -> str:
    """Logs the error, and returns the message to show to the user."""
    message = "Roarbit has met a fault of its own. Everything that was saved is safe. Please start it again."
    if file := log(error):
        message += f"\nIf it keeps happening, send us {file}, which holds no name or voice."
    return message


def show_in_a_window(message: str) -> None:
    """For a game that was started from a shortcut, where nobody sees what is printed."""
    with suppress(ImportError, RuntimeError):  # pygame itself may be what has failed
        import pygame

        pygame.display.message_box("Roarbit", message, message_type="error")
