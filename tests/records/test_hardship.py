"""Kills, a full disk and scrambled bytes, each in a process with caps on its time and memory."""

import gzip
import json
import os
import random
import re
import shutil
import signal
import sqlite3
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pytest

from roarbit.errors import UserError
from roarbit.practice import Plan, make_prompt
from roarbit.records import Records, erasing
from roarbit.records.exchange import envelope, rounds, shared_folder, transfer
from roarbit.records.exchange.keys import keys_of
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from tests.support.post import CODE, exported, recorded
from tests.support.practised import log_try, practise
from tests.support.speech import spoken

resource = pytest.importorskip("resource", reason="needs fork and resource limits")
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_codes")]
RELEASED = Path(__file__).with_name("released")
MOST_CPU_S = 60
MOST_EXTRA_BYTES = 1_000_000_000
ROUNDS = 100
DERIVE = envelope.Key.derive
STATM = Path("/proc/self/statm")


def start(work):
    """Runs `work(tell)` in a capped process. Gives its id, and the pipe that it tells lines to."""
    reading, writing = os.pipe()
    if pid := os.fork():
        os.close(writing)
        return pid, open(reading)  # noqa: PTH123
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_S, MOST_CPU_S))
        if STATM.exists():
            most = int(STATM.read_text().split()[0]) * resource.getpagesize() + MOST_EXTRA_BYTES
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
        work(lambda line: os.write(writing, f"{line}\n".encode()))
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def ended(pid, pipe):
    with pipe:
        told = pipe.read().splitlines()
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) in (0, -signal.SIGKILL)
    return told


def finished(work):
    told = ended(*start(lambda tell: (work(tell), tell("done"))))
    assert told.pop() == "done"
    return told


def kills(work, times, seed=0, *, within_s=None, before=lambda: None):
    """Yields what it told before each kill. Its first line starts the clock."""
    if within_s is None:
        before()
        pid, pipe = start(work)
        pipe.readline()
        began = time.monotonic()
        ended(pid, pipe)
        within_s = 1.1 * (time.monotonic() - began)
    rng = random.Random(seed)
    for _ in range(times):
        before()
        pid, pipe = start(work)
        pipe.readline()
        time.sleep(rng.uniform(0, within_s))
        os.kill(pid, signal.SIGKILL)
        yield ended(pid, pipe)


def whole_tries(folder=None):
    with Records.open(folder) as records:
        assert records.database.value("PRAGMA integrity_check") == "ok"
        attempts = [each for child in records.children.all() for each in records.log.attempts(child)]
        assert recorded(records) == {each.id for each in attempts if each.has_recording}
        assert records.database.value("SELECT total(tries) FROM tallies") == len(attempts)
        return {each.id for each in attempts}


def play(tell, count=10**9):
    samples = spoken("ring")
    with Records.open() as records:
        child = records.children.find_or_add("Mia")
        for _ in range(count):
            attempt = log_try(records, child, samples=samples)
            records.world.put(child, attempt, {"found": True})
            tell(attempt)


def test_killed_during_play_every_try_and_every_find_that_was_shown_is_kept():
    answered = set()
    play(lambda _: None, 1)
    for told in kills(play, 70, within_s=0.05):
        answered |= set(told)
        assert answered <= whole_tries()
    with Records.open() as records:
        assert answered <= records.world.all(records.children.named("Mia")).keys() & recorded(records)
    assert answered


def test_two_games_at_once_lose_nothing():
    games = [start(lambda tell: play(tell, 30)) for _ in range(2)]
    answered = {each for game in games for each in ended(*game)}
    assert (len(answered), whole_tries()) == (60, answered)
    with Records.open() as records:
        assert len(records.children.all()) == 1


def released(name, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(envelope.Key, "derive", DERIVE)
        return envelope.unseal((RELEASED / name).read_bytes(), {}, "released")


def resealed(opened, monkeypatch):
    """Under a code that is quick to stretch."""
    with monkeypatch.context() as patched:
        patched.setattr(envelope, "VERSION", opened.version)
        return envelope.seal(opened.contents, [envelope.Key.new(CODE)])


def renew(home, database=None):
    shutil.rmtree(home, ignore_errors=True)
    if database:
        home.mkdir()
        shutil.copy(database, home / "roarbit.sqlite3")


@pytest.mark.parametrize(
    ("database", "tries"), [(None, 0), (RELEASED / "1-home.sqlite3", 14), (RELEASED / "2-home.sqlite3", 23)]
)
def test_killed_during_a_migration_the_records_open_whole(home, database, tries):
    def open_them(tell):
        tell("ready")
        Records.open().close()

    for _ in kills(open_them, 20, before=lambda: renew(home, database)):
        assert len(whole_tries()) == tries


@pytest.mark.parametrize("version", [1, 2])
def test_killed_during_an_import_all_of_it_is_there_or_none(home, computer, monkeypatch, version):
    if version == 1:
        file, tries = resealed(released("1-practice.roarbit", monkeypatch), monkeypatch), 13
    else:
        practise(family := computer(), child := family.children.add("Mia"), days=1, tries=50)
        file, tries = exported(family, child), 60

    def receive(tell):
        with Records.open() as records:
            tell("ready")
            transfer.import_bytes(records, file, CODE)

    for _ in kills(receive, 20, before=lambda: renew(home)):
        assert len(whole_tries()) in (0, tries)


def test_killed_while_groups_are_saved_and_records_joined_each_change_is_whole():
    with Records.open() as records:
        children = [records.children.add(name) for name in "ABCD"]
        tries = {log_try(records, child) for child in children}
        group = records.groups.save("All", children)

    def change(tell):
        with Records.open() as records:
            tell("ready")
            while True:
                for join in records.joins.of(children[0]):
                    records.joins.undo(children[0], join.ids)
                records.groups.save("All", random.sample(children, 4), group.id)
                records.joins.join(*children[:2])

    for _ in kills(change, 20, within_s=0.05):
        assert whole_tries() == tries
        with Records.open() as records:
            [saved] = [each for each in records.groups.all() if each.id == group.id]
            assert set(saved.children) == set(records.children.all())


def share(home, tmp_path):
    """Mia's home, in the usual data folder, and a clinic that knows her code."""
    for folder in (shared := tmp_path / "shared", clinics := tmp_path / "clinic"):
        folder.mkdir()
    with Records.open() as records, Records.open(clinics) as clinic:
        log_try(records, child := records.children.add("Mia"))
        shared_folder.share_from_home(records, child, shared)
        shared_folder.choose_clinic_folder(clinic, shared)
        rounds.make_round(records, "practice")
        rounds.receive(clinic, next(shared.iterdir()), "plan", keys_of(records, child.id)[0].code)
    return child, shared, clinics


def both_rounds(clinics):
    with Records.open() as records, Records.open(clinics) as clinic:
        return rounds.make_round(records, "practice") + rounds.make_round(clinic, "plan")


def test_killed_during_the_rounds_of_a_shared_folder_no_half_file_is_left_to_read(home, tmp_path):
    child, shared, clinics = share(home, tmp_path)

    def play_and_share(tell):
        with Records.open() as records:
            log_try(records, child)
        tell("ready")
        both_rounds(clinics)

    for _ in kills(play_and_share, 30):
        assert all(envelope.digest_of(file.read_bytes()) for file in shared.glob("*.roarbit"))
    assert (both_rounds(clinics), len(whole_tries(clinics))) == ([], 32)


def with_room(most_bytes, work):
    """No file may grow past that size, which is how a full disk looks. Gives what `work` told."""

    def cramped(tell):
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        try:
            work(tell)
        except UserError as error:
            tell(error)

    return finished(cramped)


@pytest.mark.parametrize("most_bytes", [0, 40_000, 100_000])
def test_a_full_disk_during_the_upgrade_leaves_the_records_for_the_next_start(home, most_bytes):
    renew(home, RELEASED / "1-home.sqlite3")
    [said] = with_room(most_bytes, lambda _: Records.open())
    assert ("disk is full" in said, len(whole_tries())) == (True, 14)


@pytest.mark.parametrize("what", ["world", "group", "pin", "join", "restore"])
def test_a_full_disk_is_named_and_changes_nothing(home, what):
    with Records.open() as records:
        mia, leo = records.children.add("Mia"), records.children.add("Leo")
    changes = {
        "world": lambda records: records.world.put(mia, "hat", "red"),
        "group": lambda records: records.groups.save("Monday", [mia, leo]),
        "pin": lambda records: records.pin.set("1234"),
        "join": lambda records: records.joins.join(mia, leo),
        "restore": lambda records: backup.restore(records, RELEASED / "1-home.sqlite3"),
    }

    def change(_):
        with Records.open() as records:
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
            changes[what](records)

    def dump():
        with closing(sqlite3.connect(home / "roarbit.sqlite3")) as connection:
            return list(connection.iterdump())

    before = dump()
    [said] = with_room(10**9, change)
    assert ("disk is full" in said, dump()) == (True, before)


def test_a_full_shared_folder_keeps_its_last_file_and_catches_up(home, tmp_path):
    child, shared, clinics = share(home, tmp_path)
    with Records.open() as records:
        for seed in range(30):
            log_try(records, child, samples=np.random.default_rng(seed).normal(0, 0.1, 16_000))
    before = {file: file.read_bytes() for file in shared.iterdir()}

    def send(tell):
        with Records.open() as records:
            tell(rounds.make_round(records, "practice")[0].message)

    [said] = with_room(50_000, send)
    assert ("cannot be written" in said, {file: file.read_bytes() for file in shared.iterdir()}) == (
        True,
        before,
    )
    assert (both_rounds(clinics), len(whole_tries(clinics))) == ([], 31)


def use_everything(records):
    for child in records.children.all():
        records.lists.of_plan(records.children.plan(child))
        json.dumps(
            [each.as_dict() | records.log.details(each.id).as_dict() for each in records.log.spoken(child)]
        )
        records.world.all(child), records.stars.of(child), records.adaptations.refits(child, "r")
        records.groups.all(), records.children.plans(child), records.deliveries.missing(child)
        exported(records, child, Scope.HISTORY)
        erasing.erase_child(records, child)


def rich(records):
    mia = records.joins.join(records.children.add("Mia", 7), records.children.add("Mimi"))
    records.children.set_plan(
        mia, Plan(lists=(records.lists.save("a", [make_prompt("ring", sound="r")]).id,))
    )
    records.judgements.rate(log_try(records, mia, samples=None), 0.5)
    records.world.put(mia, "treasures", 3)
    records.world.put(mia, "pet", {"name": "Rex", "tricks": [1, 2]})
    records.groups.save("Monday", [mia])
    return mia


VALUES = [None, -1, 0, 2**62, 1e308, "", "x" * 300, "[]", "{}", "null", '"a"', "\0", b"\xff"]
PIECES = [b"null", b"-1", b"1e999", b"9" * 20, b'""', b"[]", b"{}", b"true", b'"\\ud800"', b"\n", b"[" * 5000]


@pytest.mark.parametrize("source", ["1-history.roarbit", Scope.HISTORY, Scope.PLAN])
def test_any_file_is_imported_whole_or_refused_whole(computer, tmp_path, monkeypatch, source):
    if isinstance(source, Scope):
        opened = envelope.unseal(exported(family := computer(), rich(family), source), {}, CODE)
    else:
        opened = released(source, monkeypatch)
    plain = gzip.decompress(opened.contents)
    starts = [match.end() for match in re.finditer(rb'(":|[,\[])(?=[ "\[{\d\\ntf])', plain)]

    def fuzz(tell):
        rng = random.Random(0)
        with Records.open() as records:
            records.database.run("PRAGMA synchronous = OFF")
            for _ in range(4 * ROUNDS):  # only about one change in forty leaves a valid file
                start = rng.choice(starts)
                end = next((at for at in range(start, len(plain)) if plain[at] in b",]}"), start)
                packed = gzip.compress(plain[:start] + rng.choice(PIECES) + plain[end:], 1)
                try:
                    transfer.import_bytes(
                        records,
                        resealed(opened._replace(contents=packed), monkeypatch),
                        CODE,
                        bring_back=True,
                    )
                except UserError:
                    assert records.children.all() == []
                tell(len(records.children.all()) > 0)
                use_everything(records)

    assert set(finished(fuzz)) == {"True", "False"}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_backup_with_any_value_or_byte_changed_is_restored_as_far_as_it_can_be(computer, tmp_path, version):
    original, file = RELEASED / f"{version}-clinic.sqlite3", tmp_path / "scrambled"
    if version == envelope.VERSION:
        rich(family := computer())
        backup.back_up(family, original := tmp_path / "backup")

    used = np.flatnonzero(np.fromfile(original, np.uint8)).tolist()

    def scramble(rng):
        contents = bytearray(original.read_bytes())
        if rng.random() < 0.3:
            for at in rng.sample(used, 5):
                contents[at] = rng.randrange(256)
            return file.write_bytes(contents)
        file.write_bytes(contents)
        with closing(sqlite3.connect(file)) as connection, connection, suppress(sqlite3.IntegrityError):
            table = rng.choice(
                ["documents"] * 3 + ["attempts", "aliases", "judgements", "codes", "groups"][: 3 + version]
            )
            column = rng.choice(connection.execute(f"PRAGMA table_info({table})").fetchall())[1]
            for (rowid,) in rng.choices(
                connection.execute(f"SELECT rowid FROM {table}").fetchall() or [(0,)]
            ):
                connection.execute(
                    f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (rng.choice(VALUES), rowid)
                )
        return None

    def fuzz(tell):
        rng = random.Random(0)
        with Records.open() as records:
            records.database.run("PRAGMA synchronous = OFF")
            for _ in range(ROUNDS):
                scramble(rng)
                with suppress(UserError):
                    tell("damaged" in backup.restore(records, file, bring_back=True).summary)
                use_everything(records)

    assert set(finished(fuzz)) == {"True", "False"}
