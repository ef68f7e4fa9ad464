import io
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from roarbit import paths
from roarbit.errors import UserError
from roarbit.practice import Plan, make_prompt
from roarbit.records import ErasedError, erasing
from roarbit.records.exchange import transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup, clips
from roarbit.records.storage.database import awaiting_rescue, damaged_copies
from roarbit.records.storage.sources import read_only_address
from tests.support.post import on_disk, send
from tests.support.practised import log_try
from tests.support.speech import spoken

pytestmark = pytest.mark.usefixtures("quick_codes")


def own_list(records, child):
    model = records.lists.add_media(clips.to_flac(spoken("red")))
    listed = records.lists.save("Rosalind's words", [make_prompt("Rosalind", sound="r", recording=model)])
    records.children.set_plan(child, Plan(lists=(listed.id,)))
    return listed


def test_a_childs_own_list_goes_with_them_also_where_it_was_only_imported(records, computer):
    child, clinic = records.children.add("Rosalind"), computer()
    own_list(records, child)
    records.world.put(child, "pet", "Rosalind's rat")
    records.judgements.rate(log_try(records, child), 0.5)
    send(records, child, clinic, Scope.HISTORY)
    records.children.set_plan(child, Plan())
    for each in (records, clinic):
        erasing.erase_child(each, each.joins.join(each.children.add("Ros"), child))
        assert not any(trace in on_disk(each) for trace in (b"Rosalind", b"fLaC", b"OggS"))
        tables = each.database.column("SELECT name FROM sqlite_master WHERE type = 'table'")
        in_use = {table for table in tables if each.database.value(f"SELECT 1 FROM {table}")}
        assert in_use <= {"erased", "settings", "own_lists", "documents"}
        assert set(each.database.column("SELECT body FROM documents")) <= {"null"}


def test_a_shared_list_stays_and_is_named_if_it_holds_the_childs_name(records, mia):
    child = records.children.add("Rosalind Park")
    hers, common = own_list(records, child), records.lists.save("Blends", [make_prompt("tree", sound="r")])
    for each in (child, mia):
        records.children.set_plan(each, Plan(lists=(hers.id, common.id)))
    assert erasing.lists_of(records, child) == [(hers.id, "Rosalind's words", True, False, ["Mia"])]
    erasing.erase_child(records, child)
    assert len(records.lists.index()) == 2


@pytest.fixture
def older(records, mia, tmp_path):
    """A backup from before Rosalind was erased."""
    child = records.children.add("Rosalind")
    own_list(records, child)
    for each in (child, mia):
        records.judgements.rate(log_try(records, each), 0.5)
    backup.back_up(records, tmp_path / "older")
    erasing.erase_child(records, child)
    return tmp_path / "older"


def test_a_restore_asks_before_it_brings_back_an_erased_child(records, older):
    with pytest.raises(ErasedError, match="holds Rosalind, who was erased"):
        backup.restore(records, older)
    assert "Left out, as erased earlier: Rosalind" in backup.restore(records, older, bring_back=False).summary
    assert b"Rosalind" not in on_disk(records)
    assert "1 child (Rosalind), 1 new trial" in backup.restore(records, older, bring_back=True).summary
    assert records.lists.of_plan(records.children.plan(records.children.named("Rosalind")))
    assert backup.restore(records, older).summary == "Restored nothing new."


@pytest.mark.parametrize(
    ("typed", "options", "children"),
    [(None, [], 1), (None, ["--bring-back"], 2), ("\n", [], 1), ("Y\n", [], 2)],
)
def test_the_command_asks_too(records, older, roarbit, monkeypatch, typed, options, children):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: typed is not None
    monkeypatch.setattr(sys, "stdin", keyboard)
    status, said, _ = roarbit("restore", older, *options)
    assert (status, "Rosalind" in said, len(records.children.all())) == (0, True, children)


def test_a_backup_replaces_only_one_that_holds_nothing_more(records, older, computer):
    before = older.read_bytes()
    with pytest.raises(UserError, match="records that this computer lacks"):
        backup.back_up(computer(), older)
    assert older.read_bytes() == before
    backup.back_up(records, older)
    assert b"Rosalind" not in older.read_bytes()


def test_each_kind_of_file_is_named_when_it_is_given_to_the_other_command(records, mia, older, tmp_path):
    transfer.export_child(records, mia, tmp_path / "week")
    with pytest.raises(UserError, match="not a backup"):
        backup.restore(records, tmp_path / "week")
    with pytest.raises(UserError, match="This is a backup"):
        transfer.import_file(records, older)


def test_what_is_too_new_in_a_backup_is_named_and_the_rest_restored(older, computer):
    with closing(sqlite3.connect(older)) as connection, connection:
        connection.execute("UPDATE attempts SET sound = 'click' WHERE rowid = 1")
    summary = backup.restore(computer(), older).summary
    assert ("1 new trial" in summary, "newer Roarbit" in summary, "damaged" in summary) == (True, True, False)


def test_after_a_rescue_nothing_asks_for_one_and_erasing_still_reaches_the_copy(records, mia, home, tmp_path):
    backup.back_up(records, tmp_path / "copy")
    copy = (tmp_path / "copy").rename(home / "damaged-1.sqlite3")
    assert awaiting_rescue(home) == [copy]
    backup.rescue(records)
    assert (awaiting_rescue(home), damaged_copies(home)) == ([], [copy])
    erasing.erase_child(records, mia)
    assert not list(home.glob("damaged*"))


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no ? in a name")
def test_a_backup_opens_from_a_network_share_and_under_any_name(older, computer):
    assert read_only_address(PureWindowsPath(r"\\nas\slp\a b.db")) == "file:////nas/slp/a%20b.db?mode=ro"
    assert read_only_address(PureWindowsPath(r"C:\a.db")) == "file:///C:/a.db?mode=ro"
    odd = older.rename(older.with_name("100% #1?é.db"))
    with closing(sqlite3.connect(read_only_address(PurePosixPath(f"/{odd}")), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM attempts").fetchone() == (2,)
    assert "2 children" in backup.restore(computer(), odd).summary


def test_a_folder_that_cannot_be_written_is_tried_once(tmp_path, monkeypatch):
    tried = []

    def denied(file, *_, **__):
        tried.append(file)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(paths.Path, "touch", denied)
    with pytest.raises(UserError, match="Permission denied"), paths.replacing(tmp_path / "file"):
        pass
    assert len(tried) == 1
