import os
import sqlite3
from contextlib import closing

import pytest

from roarbit.records import (
    DamagedError,
    DiskFullError,
    NewerError,
    ReadOnlyError,
    Records,
)
from roarbit.records.storage import backup
from tests.support.post import recorded
from tests.support.practised import log_try


def play(count):
    with Records.open() as records:
        child = records.children.find_or_add("Mia")
        for _ in range(count):
            log_try(records, child)


def whole_tries():
    with Records.open() as records:
        assert records.database.value("PRAGMA integrity_check") == "ok"
        attempts = set(records.database.column("SELECT id FROM attempts"))
        assert recorded(records) == attempts
        assert records.database.value("SELECT total(tries) FROM tallies") == len(attempts)
        return attempts


def test_a_full_disk_is_named_and_loses_nothing(records):
    mia = records.children.add("Mia")
    first = log_try(records, mia)
    records.database.run(f"PRAGMA max_page_count = {records.database.value('PRAGMA page_count')}")
    with pytest.raises(DiskFullError, match="disk is full"):
        log_try(records, mia)
    assert whole_tries() == {first}


def test_a_read_only_folder_is_named(home, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # tests may run as root, who can write anywhere
    with pytest.raises(ReadOnlyError, match="read-only"):
        Records.open()
    assert list(home.iterdir()) == []


def test_a_newer_database_is_left_as_it_is(home):
    play(1)
    file = home / "roarbit.sqlite3"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(NewerError):
        Records.open()
    assert file.read_bytes() == before


def test_a_damaged_database_is_kept_aside_and_what_can_be_read_is_rescued(home):
    play(20)
    file = home / "roarbit.sqlite3"
    file.write_bytes(damaged := file.read_bytes()[:-30_000])
    with pytest.raises(DamagedError, match="roarbit restore") as raised:
        whole_tries()
    with Records.open() as records:
        backup.rescue(records)
        assert len(list(records.log.spoken(records.children.named("Mia")))) >= 15
    assert raised.value.kept.read_bytes() == damaged


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot rename an open file")
def test_damage_that_another_window_found_is_offered_for_rescue_here_too(records, mia, home):
    (home / "roarbit.sqlite3").rename(home / "damaged-1.sqlite3")
    with pytest.raises(DamagedError):
        log_try(records, mia)
