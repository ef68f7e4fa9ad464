"""Opens the clinic's pages from the game."""

import subprocess
import sys
import threading
from contextlib import ExitStack
from typing import IO


class ClinicPages:
    """Runs the clinic's server as a subprocess, until the game ends or `open` is called again."""

    def __init__(self, at_exit: ExitStack) -> None:
        self._running = at_exit.enter_context(ExitStack())
        self.address = ""
        """Empty until the server is ready. It is shown in case the adult's browser does not open."""

    def open(self) -> None:
        self._running.close()
        # An installer's Python is isolated, so that it never imports the user's own packages.
        command = [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "roarbit", "clinic"]
        server = self._running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self._running.callback(server.terminate)
        self.address = ""
        threading.Thread(target=self._read_address, args=(server.stdout,), daemon=True).start()

    def _read_address(self, output: IO[str]) -> None:
        self.address = output.readline().strip()
