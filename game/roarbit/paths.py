"""Where Roarbit keeps its files."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from roarbit.errors import UserError


def data_dir() -> Path:
    """The data folder, created if need be and closed to other users. `ROARBIT_HOME` overrides it."""
    chosen = os.environ.get("ROARBIT_HOME")
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("Roarbit", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        # A sticky folder such as /tmp is everybody's by design; there the files' own modes must do.
        if mode & 0o077 and not mode & stat.S_ISVTX:
            folder.chmod(mode & 0o700)
    except OSError as error:
        raise UserError(
            f"The data folder {folder} cannot be used ({error.strerror}). "
            "Set ROARBIT_HOME to a folder of your own."
        ) from error
    return folder.absolute()


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty, private file that takes `target`'s place only once it has been written whole."""
    if target.resolve().parent == data_dir().resolve() and ".sqlite3" in target.name:
        raise UserError(f"{target} is one of Roarbit's own files. Choose another name.")
    try:
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".roarbit-", suffix=".part")
        os.close(handle)
        try:
            yield Path(name)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{target} cannot be written ({error.strerror}).") from error
