"""Where the programs that sync folders keep them, and how those programs show what is inside."""

import errno
import string
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_IN_HOME = (
    *("Dropbox*", "OneDrive*", "Google Drive*", "My Drive*", "iCloudDrive", "Nextcloud*", "Box"),
    *("Library/CloudStorage/*", "Library/Mobile Documents/com~apple~CloudDocs"),
)
_CHROMEOS_DRIVE = Path("/mnt/chromeos/GoogleDrive")
_SHORTCUT_TARGETS = ".shortcut-targets-by-id"
"""Where Google Drive on Windows keeps a folder that somebody shared. My Drive has only a `.lnk` to it."""
ONLINE_ONLY = (
    "is kept online only, so it cannot be read. Start the program that syncs it, or right-click "
    "the folder and choose to keep it on this device."
)
_NOT_DOWNLOADED = (errno.EINVAL, errno.EDEADLK, errno.ETIMEDOUT)
"""What Windows and macOS say of a placeholder that the syncing program does not fill."""


def _shared_on_drive(root: Path) -> list[Path]:
    return [each for each in root.glob(f"{_SHORTCUT_TARGETS}/*/*") if each.is_dir()]


def folders_among(entries: Iterable[Path]) -> list[Path]:
    """The folders among one folder's entries, hidden ones aside. A Google Drive shortcut gives its target."""
    found: list[Path] = []
    for entry in entries:
        if entry.suffix.lower() == ".lnk":
            found += [
                each for root in entry.parents for each in _shared_on_drive(root) if each.name == entry.stem
            ]
        elif entry.name == _SHORTCUT_TARGETS:
            found += _shared_on_drive(entry.parent)
        elif not entry.name.startswith(".") and entry.is_dir():
            found.append(entry)
    return sorted(set(found), key=lambda each: (each.name.casefold(), each))


def folders_in(folder: Path) -> list[Path]:
    """The folders inside `folder`, sorted by name. Empty if it cannot be read."""
    with suppress(OSError):
        return folders_among(folder.iterdir())
    return []


def why_unreadable(path: Path, error: OSError) -> str:
    if error.errno in _NOT_DOWNLOADED:
        return f"{path.name} {ONLINE_ONLY}"
    return f"{path.name} cannot be read just now ({error.strerror}). Roarbit keeps trying."


def synced_folders() -> list[Path]:
    in_home = [found for pattern in _IN_HOME for found in sorted(Path.home().glob(pattern)) if found.is_dir()]
    return [*in_home, *folders_in(_CHROMEOS_DRIVE)]


def trouble_with_data_folder(folder: Path) -> str:
    """What to tell an adult if a program syncs the data folder; otherwise ""."""
    synced = next(
        (each for each in synced_folders() if folder.resolve().is_relative_to(each.resolve())), None
    )
    if not synced:
        return ""
    return (
        f"The data folder {folder} is inside {synced.name}. Syncing copies the records and voices off this "
        "computer unencrypted, and can damage them. Close Roarbit, move the folder elsewhere, "
        "and set ROARBIT_HOME to its new place."
    )


def starting_points() -> list[Path]:
    """Where a folder picker starts: synced folders, home, and drives (Google Drive is one on Windows)."""
    drives = [f"{letter}:/" for letter in string.ascii_uppercase] if sys.platform == "win32" else ["/"]
    return [*synced_folders(), Path.home(), *filter(Path.is_dir, map(Path, drives))]
