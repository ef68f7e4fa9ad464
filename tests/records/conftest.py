import pytest

from roarbit.records.exchange import envelope


@pytest.fixture
def mia(records):
    return records.children.add("Mia", 7)


@pytest.fixture
def quick_codes(monkeypatch):
    """Stretching a code takes a tenth of a second, on purpose."""
    monkeypatch.setattr(envelope.Key, "derive", lambda key: key.code.encode().ljust(32)[:32])
