"""What can go wrong with the records. Each message says what to do."""

from pathlib import Path

from roarbit.errors import UserError


class StorageError(UserError):
    """The records could not be read or written. What was saved before is unchanged."""


class DiskFullError(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Roarbit could not save to {folder}: the disk is full or failing. "
            "Nothing saved earlier is lost; free some space and try again."
        )


class ReadOnlyError(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"The data folder {folder} is read-only. Make it writable, or set ROARBIT_HOME to another folder."
        )


class NewerError(StorageError):
    def __init__(self, file: Path) -> None:
        super().__init__(
            f"{file} was written by a newer Roarbit and is unchanged. Update Roarbit to open it."
        )


class DamagedError(StorageError):
    """The database has been moved to `kept`, and the next `Records.open` starts an empty one."""

    def __init__(self, kept: Path) -> None:
        super().__init__(
            f"Roarbit's records are damaged and have been kept aside as {kept}. "
            "Run `roarbit restore` to rescue what can be read, or `roarbit restore FILE` with a backup."
        )
        self.kept = kept


class CodeError(UserError):
    """An exchange file is whole, but its code is missing or wrong."""
