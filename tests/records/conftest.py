from contextlib import ExitStack

import pytest

from roarbit.records import Records
from roarbit.records.exchange import envelope


@pytest.fixture
def computer(tmp_path):
    """Makes the records of one more computer."""
    with ExitStack() as stack:

        def new():
            folder = tmp_path / f"computer-{len(list(tmp_path.iterdir()))}"
            folder.mkdir()
            records = stack.enter_context(Records.open(folder))
            records.database.run("PRAGMA synchronous = OFF")
            return records

        yield new


@pytest.fixture
def mia(records):
    return records.children.add("Mia", 7)


@pytest.fixture
def quick_codes(monkeypatch):
    """Stretching a code takes a tenth of a second, on purpose."""
    monkeypatch.setattr(envelope.Key, "derive", lambda key: key.code.encode().ljust(32)[:32])
