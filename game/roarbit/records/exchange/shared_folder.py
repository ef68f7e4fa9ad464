"""Starts and stops the exchange through a folder that another program, such as Dropbox, keeps in step.

Each computer writes only its own file for each child, and reads the other side's. `rounds` does that.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from roarbit.errors import UserError
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.mailboxes import Mailbox
from roarbit.records.tables.settings import CLINIC_FOLDER

_LEFT_BEHIND = "left_behind"


def _checked(records: Records, folder: Path) -> Path:
    folder = folder.expanduser()
    if not (folder.is_absolute() and is_there(folder)):
        raise UserError(f"There is no folder {folder}. Give the whole path of one that exists.")
    if folder.resolve().is_relative_to(records.database.folder.resolve()):
        raise UserError("That is Roarbit's own data folder, which must never be shared. Choose another.")
    return folder


def is_there(folder: Path) -> bool:
    with suppress(OSError):
        return folder.is_dir()
    return False


def file_of(records: Records, mailbox: Mailbox) -> Path:
    """This computer's file for a mailbox. The name tells nothing of the child, and differs by computer."""
    label = hashlib.sha256(f"{records.settings.computer}/{mailbox.child}".encode()).hexdigest()
    return Path(mailbox.folder) / f"roarbit-{label[:12]}-{mailbox.sends}.roarbit"


def left_behind(records: Records) -> list[Path]:
    """This computer's files in folders that it has stopped using, and could not reach to take them out."""
    return list(map(Path, records.settings.get(_LEFT_BEHIND) or ()))


def _try_to_delete(file: Path) -> bool:
    with suppress(OSError):
        if file.parent.is_dir():
            file.unlink(missing_ok=True)
            return True
    return False


def delete_unused_files(records: Records, *files: Path) -> list[Path]:
    """Deletes these files and those left behind before, unless they are in use. Returns any that remain."""
    before = left_behind(records)
    in_use = {
        file_of(records, each) for sends in ("practice", "plan") for each in records.mailboxes.all(sends)
    }
    left = [
        each for each in dict.fromkeys((*before, *files)) if each not in in_use and not _try_to_delete(each)
    ]
    if left != before:
        records.settings.put(_LEFT_BEHIND, list(map(str, left)))
    return left


def close_mailboxes(records: Records, mailboxes: list[Mailbox]) -> list[Path]:
    """Removes the mailboxes and deletes their files. Returns the files that cannot be reached yet."""
    files = [file_of(records, each) for each in mailboxes]
    for mailbox in mailboxes:
        records.mailboxes.remove(mailbox)
    return [each for each in delete_unused_files(records, *files) if each in files]


def share_from_home(records: Records, child: Child, folder: Path | None) -> list[Path]:
    """Shares the child through `folder`, or stops if it is None. Returns the files that are left behind."""
    folder = folder and _checked(records, folder)
    with records.database.transaction():
        left = close_mailboxes(records, records.mailboxes.of(child, "practice"))
        if folder:
            records.mailboxes.add(records.children.id_of(child), folder, "practice")
    return left


def clinic_folder(records: Records) -> Path | None:
    folder = records.settings.get(CLINIC_FOLDER)
    return Path(folder) if folder else None


def choose_clinic_folder(records: Records, folder: Path | None) -> list[Path]:
    """Sets the folder that the clinic reads, or stops if it is None. Returns the files left behind."""
    folder = folder and _checked(records, folder)
    with records.database.transaction():
        records.settings.put(CLINIC_FOLDER, folder and str(folder))
        mailboxes = records.mailboxes.all("plan")
        return close_mailboxes(
            records, [each for each in mailboxes if not (folder and Path(each.folder).is_relative_to(folder))]
        )
