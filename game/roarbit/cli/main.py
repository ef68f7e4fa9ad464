"""Parses the command line and reports users' mistakes.

Each command module has `register(commands)`, which adds its parsers and sets `run`. They import
anything heavy inside `run`, so that `--help` is quick.
"""

import argparse
import atexit
import gc
import io
import os
import sys
import threading
from collections.abc import Sequence

from roarbit.cli import (
    backup,
    clinic,
    doctor,
    evaluate,
    exchange,
    guide,
    launcher,
    log,
    pin,
    play,
    report,
    score,
    words,
)
from roarbit.errors import UserError

_COMMAND_MODULES = (
    play,
    score,
    evaluate,
    log,
    words,
    exchange,
    report,
    clinic,
    backup,
    pin,
    doctor,
    guide,
    launcher,
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="roarbit", description="Teach aliens to talk, and practice /r/. With no command, opens the game."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _COMMAND_MODULES:
        module.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Roarbit's matrices are small: BLAS threads cost more than they give, and starve the screen.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing numba makes so many lasting objects that collecting among them takes a fifth of a command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args((sys.argv[1:] if arguments is None else arguments) or ["play"])
    try:
        return options.run(options) or 0
    except UserError as error:
        print(error, file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        cause = error.strerror or str(error)
        print(f"{error.filename}: {cause}." if error.filename else f"{cause}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _report(error: BaseException, *, has_window: bool) -> None:
    from roarbit import mishaps

    print(message := mishaps.explain(error), file=sys.stderr)
    if has_window:
        mishaps.show_in_a_window(message)


def start() -> int:
    """The entry point, which reports unexpected errors. Use `python -X dev -m roarbit` to see tracebacks."""
    if not sys.flags.dev_mode:
        has_window = sys.argv[1:2] in ([], ["play"], ["open"])
        sys.excepthook = lambda _kind, error, _trace: _report(error, has_window=has_window)
        threading.excepthook = lambda ended: _report(ended.exc_value or Exception(), has_window=False)
    return main()
