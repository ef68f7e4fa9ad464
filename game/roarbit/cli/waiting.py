"""Shows that a long command is still at work."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count


@contextmanager
def showing_progress(doing: str) -> Iterator[None]:
    """Counts the seconds on stderr, but only at a terminal, so that a script's output is unchanged."""
    done = threading.Event()

    def tick() -> None:
        line = ""
        for seconds in count(1):
            if done.wait(1):
                break
            print(line := f"\r{doing}... {seconds} s", end="", file=sys.stderr, flush=True)
        print(f"\r{' ' * len(line)}\r" if line else "", end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield
        return
    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
