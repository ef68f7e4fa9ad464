"""Where the programs that sync folders usually keep them, for choosing one."""

import string
import sys
from contextlib import suppress
from pathlib import Path

_IN_HOME = (
    *("Dropbox*", "OneDrive*", "Google Drive*", "My Drive*", "iCloudDrive", "Nextcloud*", "Box"),
    *("Library/CloudStorage/*", "Library/Mobile Documents/com~apple~CloudDocs"),
)


def folders_in(folder: Path) -> list[Path]:
    """By name, without the hidden ones. None if it cannot be read."""
    with suppress(OSError):
        inside = (each for each in folder.iterdir() if not each.name.startswith(".") and each.is_dir())
        return sorted(inside, key=lambda each: each.name.casefold())
    return []


def synced_folders() -> list[Path]:
    return [found for pattern in _IN_HOME for found in sorted(Path.home().glob(pattern)) if found.is_dir()]


def starting_points() -> list[Path]:
    """The synced folders, the home folder and the drives: Google Drive is one on Windows."""
    drives = [f"{letter}:/" for letter in string.ascii_uppercase] if sys.platform == "win32" else ["/"]
    return [*synced_folders(), Path.home(), *filter(Path.is_dir, map(Path, drives))]
