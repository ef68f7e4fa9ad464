"""Opens the clinic's pages from the game."""

import subprocess
import sys
from contextlib import ExitStack


class ClinicPages:
    """They stay open until the game ends, or until they are opened afresh."""

    def __init__(self, at_exit: ExitStack) -> None:
        self._running = at_exit.enter_context(ExitStack())

    def open(self) -> None:
        self._running.close()
        command = [sys.executable, "-P", "-m", "roarbit", "clinic"]
        server = self._running.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        self._running.callback(server.terminate)
