"""The files that leave for home or for another clinic."""

import io

from flask import Blueprint, Response

from roarbit.clinic.pages.common import child_of, download, records
from roarbit.records import Child
from roarbit.records.exchange import transfer
from roarbit.records.exchange.packing import Scope

pages = Blueprint("sending", __name__)


def exported(child: Child, scope: Scope) -> Response:
    file = io.BytesIO()
    sent = transfer.export_to(records(), child, file.write, scope)
    message = f"{sent.summary} Its code is {sent.code}."
    return download(file.getvalue(), transfer.file_name(child, scope.value), message)


@pages.post("/children/<child_id>/history")
def export_history(child_id: str) -> Response:
    return exported(child_of(child_id), Scope.HISTORY)
