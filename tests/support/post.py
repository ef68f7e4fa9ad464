"""Exchange files, passed from one computer's records to another's."""

from roarbit.records.exchange import transfer
from roarbit.records.exchange.packing import Scope

CODE = "tiger-lily"


def exported(records, child, scope=Scope.PRACTICE):
    files = []
    transfer.export_to(records, child, files.append, scope, CODE)
    return files[0]


def send(sender, child, receiver, scope=Scope.PRACTICE):
    return transfer.import_bytes(receiver, exported(sender, child, scope), CODE)


def recorded(records):
    """The ids of the attempts whose sound a computer holds."""
    return set(records.database.column("SELECT attempt FROM recordings"))
