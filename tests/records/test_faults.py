import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from roarbit.records import (
    DamagedError,
    DiskFullError,
    NewerError,
    ReadOnlyError,
    Records,
)
from roarbit.records.exchange import envelope, transfer
from roarbit.records.storage import backup
from tests.support.practised import log_try, practise
from tests.support.speech import spoken

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def start(work):
    """Runs `work(tell)` in a child process. Gives its id, and the pipe that it tells lines to."""
    reading, writing = os.pipe()
    if pid := os.fork():
        os.close(writing)
        return pid, open(reading)  # noqa: PTH123
    try:
        work(lambda line: os.write(writing, f"{line}\n".encode()))
    finally:
        os._exit(0)


def killed(work, after_s):
    pid, pipe = start(work)
    with pipe:
        pipe.readline()
        time.sleep(after_s)
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        return pipe.read().split()


def play(tell, count=10**9):
    samples = spoken("ring")
    tell("ready")
    with Records.open() as records:
        child = records.children.find_or_add("Mia")
        for _ in range(count):
            tell(log_try(records, child, samples=samples))


def whole_tries():
    with Records.open() as records:
        assert records.database.value("PRAGMA integrity_check") == "ok"
        attempts = set(records.database.column("SELECT id FROM attempts"))
        assert records.log.with_recordings(attempts) == attempts
        assert records.database.value("SELECT total(tries) FROM tallies") == len(attempts)
        return attempts


@forks
def test_killed_during_play_every_try_that_was_answered_is_kept():
    rng, answered = random.Random(0), set()
    play(lambda _: None, 1)
    for _ in range(100):
        answered |= set(killed(play, rng.uniform(0, 0.04)))
        assert answered <= whole_tries()
    assert len(answered) > 10


@forks
def test_killed_during_the_migration_the_records_open(home):
    rng = random.Random(0)
    for _ in range(50):
        shutil.rmtree(home, ignore_errors=True)
        assert set(killed(play, rng.uniform(0, 0.012))) <= whole_tries()


@forks
def test_killed_during_an_import_all_of_it_is_there_or_none(home, tmp_path, monkeypatch):
    monkeypatch.setattr(envelope.Key, "derive", lambda _: bytes(32))
    with Records.open(tmp_path) as family:
        child = family.children.add("Mia")
        practise(family, child, days=1, tries=50)
        code = transfer.export_child(family, child, tmp_path / "file").code

    def receive(tell):
        with Records.open() as records:
            tell("ready")
            transfer.import_file(records, tmp_path / "file", code)

    began = time.monotonic()
    receive(lambda _: None)
    takes_s, rng = time.monotonic() - began, random.Random(0)
    for _ in range(50):
        shutil.rmtree(home)
        killed(receive, rng.uniform(0, 1.2 * takes_s))
        assert len(whole_tries()) in (0, 60)


@forks
def test_two_games_at_once_lose_nothing():
    games = [start(lambda tell: play(tell, 30)) for _ in range(2)]
    answered = set()
    for pid, pipe in games:
        with pipe:
            answered |= set(pipe.read().split()[1:])
        os.waitpid(pid, 0)
    assert len(answered) == 60
    assert whole_tries() == answered
    with Records.open() as records:
        assert len(records.children.all()) == 1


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
    play(lambda _: None, 1)
    file = home / "roarbit.sqlite3"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(NewerError):
        Records.open()
    assert file.read_bytes() == before


def test_a_damaged_database_is_kept_aside_and_what_can_be_read_is_rescued(home):
    play(lambda _: None, 20)
    file = home / "roarbit.sqlite3"
    file.write_bytes(damaged := file.read_bytes()[:-30_000])
    with pytest.raises(DamagedError, match="roarbit restore") as raised:
        whole_tries()
    with Records.open() as records:
        backup.rescue(records)
        assert len(list(records.log.spoken(records.children.named("Mia")))) >= 15
    assert raised.value.kept.read_bytes() == damaged
