"""Exchange files, passed from one computer's records to another's."""

from roarbit.records.exchange import transfer
from roarbit.records.exchange.packing import Scope

CODE = "tiger-lily"


def exported(records, child, scope=Scope.PRACTICE, home=None):
    files = []
    transfer.export_to(records, child, files.append, scope, CODE, home=home)
    return files[0]


def send(sender, child, receiver, scope=Scope.PRACTICE, home=None):
    return transfer.import_bytes(receiver, exported(sender, child, scope, home), CODE)


def recorded(records):
    """The ids of the attempts whose sound a computer holds."""
    return set(records.database.column("SELECT attempt FROM recordings"))


def on_disk(records):
    return b"".join(file.read_bytes() for file in records.database.folder.rglob("*") if file.is_file())
