"""Syncs the shared folders at intervals, on a thread of its own: a synced folder can be very slow."""

import logging
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from roarbit import paths
from roarbit.errors import UserError
from roarbit.records.exchange.rounds import Trouble, make_round
from roarbit.records.store import Records
from roarbit.records.tables.readers import Sends

_FIRST_ROUND_S = 3
_BETWEEN_ROUNDS_S = 30
_LAST_ROUND_S = 10
_STUCK_S = 600


class Courier:
    """Any thread may call it. `troubles` and `rounds` are replaced whole, so reading them needs no lock."""

    def __init__(self, sends: Sends) -> None:
        self.rounds = 0
        self._troubles: list[Trouble] = []
        self._began_s: float | None = None
        self._sends = sends
        self._thread: threading.Thread | None = None
        self._woken = threading.Event()
        self._round_lock = threading.Lock()
        self._is_stopping = False

    def __enter__(self) -> Self:
        with suppress(UserError):  # whoever opens the records says what is wrong with the data folder
            self._thread = threading.Thread(target=self._run, args=[paths.data_dir()], daemon=True)
            self._thread.start()
        return self

    @property
    def troubles(self) -> list[Trouble]:
        """The last round's troubles, unless the present round has hung, as it may on a lost drive."""
        if (began_s := self._began_s) and time.monotonic() - began_s > _STUCK_S:
            return [
                Trouble(Path(), "The shared folder has stopped answering. Restart the program that syncs it.")
            ]
        return self._troubles

    def hurry(self) -> None:
        """Begins a round soon, and does not wait for it."""
        self._woken.set()

    def __exit__(self, *_: object) -> None:
        """Waits briefly for one last round, so that the latest work is sent today."""
        if self._thread:
            self._is_stopping = True
            self.hurry()
            self._thread.join(_LAST_ROUND_S)

    def make_round(self, records: Records, *, at_once: bool = True) -> None:
        with self._round_lock:
            self._began_s = time.monotonic()
            try:
                self._troubles = make_round(records, self._sends, at_once=at_once)
            finally:
                self._began_s = None
            self.rounds += 1

    def _run(self, data_folder: Path) -> None:
        wait_s, is_last = _FIRST_ROUND_S, False
        while not is_last:
            at_once, wait_s = self._woken.wait(wait_s), _BETWEEN_ROUNDS_S
            self._woken.clear()
            is_last = self._is_stopping
            try:
                with Records.open(data_folder) as records:
                    self.make_round(records, at_once=at_once or is_last)
            except UserError as error:
                self._fail(str(error))
            except Exception as error:
                logging.getLogger(__name__).exception("A round of the shared folder failed.")
                self._fail(f"The shared folder could not be used ({error}). Roarbit keeps trying.")

    def _fail(self, message: str) -> None:
        self._troubles, self.rounds = [Trouble(Path(), message)], self.rounds + 1
