"""Where Roarbit keeps its files."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

import platformdirs

from roarbit.errors import UserError

PARTIAL_FILE_GLOB = ".roarbit-*.part"
"""The glob for files that are still being written."""


def _usual_folder() -> Path:
    """The Microsoft Store's Python keeps its AppData to itself, and deletes it when it is uninstalled.

    So under it the records move to the home folder, where any other Python on Windows finds them too.
    """
    usual, outside = platformdirs.user_data_path("Roarbit", appauthor=False), Path.home() / "Roarbit records"
    if "WindowsApps" not in sys.base_prefix:
        return outside if sys.platform == "win32" and outside.is_dir() else usual
    if usual.is_dir() and not outside.exists():
        part = outside.with_suffix(".part")
        shutil.copytree(usual, part, copy_function=shutil.copy, dirs_exist_ok=True)
        part.rename(outside)
        shutil.rmtree(usual, ignore_errors=True)
    return outside


def data_dir() -> Path:
    """The data folder, created if need be and closed to other users. `ROARBIT_HOME` overrides it."""
    chosen = os.environ.get("ROARBIT_HOME")
    folder = Path(chosen).expanduser() if chosen else _usual_folder()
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
def replacing(target: Path, begins: bytes = b"") -> Iterator[Path]:
    """Yields an empty, private file that takes `target`'s place only once it has been written whole.

    An existing `target` must be empty or start with `begins`, so that no other kind of file is replaced.
    """
    if target.resolve().parent == data_dir().resolve() and ".sqlite3" in target.name:
        raise UserError(f"{target} is one of Roarbit's own files. Choose another name.")
    # Not `tempfile`: on Windows it retries for hours in a folder that cannot be written.
    part = target.parent / PARTIAL_FILE_GLOB.replace("*", secrets.token_hex(8))
    try:
        if target.exists() and first_bytes(target, len(begins)) not in (b"", begins):
            raise UserError(f"{target} is another kind of file, and is unchanged. Choose another name.")
        part.touch(0o600, exist_ok=False)
        try:
            yield part
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{target} cannot be written ({error.strerror}).") from error


def first_bytes(file: Path, size: int) -> bytes:
    """The file's first `size` bytes, or all of a shorter file."""
    try:
        with file.open("rb") as opened:
            return opened.read(min(file.stat().st_size or size, size))  # Windows allocates the full size
    except OSError as error:
        raise UserError(f"{file} cannot be read ({error.strerror}).") from error


def unused_name(file: Path) -> Path:
    """`file` or, if that name is taken, the first free one of "name-2.ending", "name-3.ending" and so on."""
    numbered = (file.with_stem(f"{file.stem}-{number}") for number in count(2))
    return next(each for each in chain([file], numbered) if not each.exists())
