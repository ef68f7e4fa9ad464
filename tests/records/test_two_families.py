"""Nothing of one child reaches another's home, whatever is joined, and an erased child stays erased."""

import gzip
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from roarbit.errors import UserError
from roarbit.practice import Goal, Plan, make_prompt
from roarbit.records import Child, CodeError, ErasedError, Records, erasing, undoing
from roarbit.records.exchange import envelope, transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from roarbit.records.tables.adaptations import Refit
from roarbit.records.tables.lists import word_id
from tests.support.post import on_disk
from tests.support.practised import log_try

RELEASED = Path(__file__).with_name("released")
FIT = Refit("a fit", "2027-01-01", 10, 5, 9, 1, 0)


@dataclass
class Family:
    records: Records
    child: Child
    attempt: str

    def send(self, clinic):
        files = []
        code = transfer.export_to(self.records, self.child, files.append, Scope.PRACTICE).code
        return transfer.import_bytes(clinic, files[0], code)

    def file_from(self, clinic):
        files = []
        transfer.export_to(clinic, self.child, files.append, Scope.PLAN, home=self.child.id)
        return files[0]

    def fetch(self, clinic):
        transfer.import_bytes(self.records, self.file_from(clinic))
        return self.records.children.plan(self.child).daily_dose

    def holds(self, *traces):
        self.records.database.truncate_log()
        return [each for each in traces if each.encode() in on_disk(self.records)]


@pytest.fixture
def families(records, computer, quick_codes):
    """Each child has a rating, a dose and a list of their own at the clinic."""
    made = []
    for name, age in (("Quenby", 5), ("Zebulon", 11)):
        child = (home := computer()).children.add(name, age)
        made.append(family := Family(home, child, log_try(home, child)))
        family.send(records)
        records.judgements.rate(family.attempt, 0)
        listed = records.lists.save(f"{name}'s words", [make_prompt("ring", sound="r")])
        records.children.set_plan(child, Plan(lists=(listed.id,), daily_dose=10 * age, goals=(Goal("r"),)))
    return made


def test_until_the_slp_says_so_a_join_of_two_homes_sends_nothing(records, families):
    quenby, zebulon = families
    joined = records.joins.join(zebulon.child, quenby.child)
    assert (quenby.fetch(records), zebulon.fetch(records)) == (50, 110)
    for family, other in (families, families[::-1]):
        assert family.holds(other.child.id, other.child.name, other.attempt) == []
        assert family.records.log.get(family.attempt).standing == "not_yet"
        with pytest.raises(CodeError):
            transfer.import_bytes(other.records, family.file_from(records))
    for refused in (
        lambda: records.adaptations.adopt(joined, "r", FIT),
        lambda: transfer.export_to(records, joined, print, Scope.HISTORY),
    ):
        with pytest.raises(UserError, match="both homes"):
            refused()
    records.joins.share_with_every_home(joined)
    assert quenby.fetch(records) == 110


def test_even_a_shared_plan_holds_no_other_records_id_name_age_or_verdicts(records, families):
    quenby, zebulon = families
    records.joins.join(zebulon.child, quenby.child, both_homes=True)
    codes = dict(quenby.records.database.rows("SELECT salt, code FROM codes"))
    text = gzip.decompress(envelope.unseal(quenby.file_from(records), codes, None).contents).decode()
    assert [each for each in (zebulon.child.id, zebulon.attempt, 'Zebulon\\"', ": 11,") if each in text] == []
    assert (quenby.fetch(records), quenby.records.children.all()) == (110, [quenby.child])


def test_undoing_a_join_withdraws_what_was_sent_and_no_old_file_brings_it_back(
    records, families, computer, tmp_path
):
    quenby, zebulon = families
    records.children.update(zebulon.child, rhotic=False)
    joined, second_slp = records.joins.join(zebulon.child, quenby.child, both_homes=True), computer()
    records.adaptations.adopt(joined, "r", FIT)
    transfer.import_bytes(quenby.records, old := quenby.file_from(records))
    zebulon.fetch(records)
    quenby.records.children.choose_sound(quenby.child, "k", "t")
    quenby.send(second_slp)
    backup.back_up(quenby.records, tmp_path / "backup")
    assert not quenby.records.children.get(quenby.child.id).profile.rhotic
    assert [each.records.adaptations.current(each.child, "r") for each in families] == ["a fit"] * 2

    records.joins.undo(joined, (quenby.child.id, zebulon.child.id))
    assert (quenby.fetch(records), zebulon.fetch(records)) == (50, 110)
    transfer.import_bytes(quenby.records, old)
    backup.restore(quenby.records, tmp_path / "backup")
    quenby.send(second_slp)
    plan = quenby.records.children.plan(quenby.child)
    assert (plan.daily_dose, plan.sounds, quenby.records.children.all()) == (50, ("k", "r"), [quenby.child])
    assert quenby.holds("Zebulon", "a fit") == zebulon.holds("a fit") == []
    assert [name for _, name, _ in second_slp.lists.index()] == ["Quenby's words"]


def test_edits_that_are_undone_while_joined_are_undone_at_each_home_and_the_join_still_comes_apart(
    records, families
):
    quenby, zebulon = families
    joined = records.joins.join(
        records.children.update(zebulon.child, rhotic=False), quenby.child, both_homes=True
    )
    for kind, edit in (
        ("profile", lambda: records.children.update(joined, rhotic=True)),
        ("plan", lambda: records.children.set_plan(joined, Plan(daily_dose=20))),
        ("adaptation", lambda: records.adaptations.adopt(joined, "r", FIT)),
    ):
        with records.changes.recording("Edited.", kind, [joined.id]):
            edit()
        quenby.fetch(records)
        undoing.undo(records, records.changes.latest_id())
    assert (quenby.fetch(records), quenby.records.adaptations.current(quenby.child, "r")) == (110, None)
    assert not quenby.records.children.get(quenby.child.id).profile.rhotic
    records.joins.undo(joined, (quenby.child.id, zebulon.child.id))
    assert (quenby.fetch(records), quenby.records.children.all()) == (50, [quenby.child])


def test_the_command_makes_a_file_for_each_home(records, families, roarbit, tmp_path):
    records.joins.join(families[1].child, families[0].child)
    assert roarbit("export", "--child", "Zebulon", "--plan", tmp_path / "plan.roarbit")[0] == 0
    for family, name in zip(families, ("plan-home-2", "plan"), strict=True):
        assert transfer.import_file(family.records, tmp_path / f"{name}.roarbit").child == family.child


def test_an_erased_childs_own_file_asks_first(records, families, roarbit, tmp_path, monkeypatch):
    quenby, _ = families
    erasing.erase_child(records, quenby.child)
    with pytest.raises(ErasedError, match="Quenby, who was erased"):
        quenby.send(records)
    monkeypatch.setenv(
        "ROARBIT_CODE", transfer.export_child(quenby.records, quenby.child, tmp_path / "f").code
    )
    assert "--bring-back" in roarbit("import", tmp_path / "f")[2]
    assert b"Quenby" not in on_disk(records)
    assert "Quenby (new here)" in roarbit("import", tmp_path / "f", "--bring-back")[1]
    assert quenby.send(records).summary == "Quenby: nothing new."


def test_an_erasure_goes_to_a_new_computer_with_the_backup(records, families, computer, tmp_path):
    backup.back_up(records, tmp_path / "older")
    erasing.erase_child(records, families[0].child)
    backup.back_up(records, tmp_path / "newest")
    backup.restore(new := computer(), tmp_path / "newest")
    with pytest.raises(ErasedError, match="Quenby"):
        backup.restore(new, tmp_path / "older")
    backup.restore(new, tmp_path / "older", bring_back=False)
    assert b"Quenby" not in on_disk(new)
    backup.restore(other := computer(), tmp_path / "older")
    assert "but still here: Quenby" in backup.restore(other, tmp_path / "newest").summary


def test_erasing_reaches_what_was_removed_lately_and_spares_a_general_list(records, tmp_path):
    rose = records.children.add("Rosalind Rose")
    words = [make_prompt(text, sound="r") for text in ("rose", "ring", "Rosalind runs")]
    general, deleted = records.lists.save("Flowers", words), records.lists.save("For Rosalind", words[:1])
    records.children.set_plan(rose, Plan(lists=(general.id,)))
    backup.back_up(records, tmp_path / "older")
    records.lists.remove_words(general, [word_id(words[2])])
    records.lists.delete(deleted.id)
    assert [(each.name, each.is_theirs_alone) for each in erasing.lists_of(records, rose)] == [
        ("Flowers", False)
    ]
    erasing.erase_child(records, rose)
    backup.restore(records, tmp_path / "older", bring_back=False)
    backup.back_up(records, tmp_path / "next")
    assert b"Rosalind" not in on_disk(records) + (tmp_path / "next").read_bytes()
    assert records.lists.index() == [(general.id, "Flowers", ["rose", "ring"])]


@pytest.fixture
def mixed_up(tmp_path):
    """Mia's home and her clinic, as release 0.2.0 left them after she was joined to Zebulon by mistake."""
    for name in ("home", "clinic"):
        (tmp_path / name).mkdir()
        shutil.copy(RELEASED / f"2-mixed-up-{name}.sqlite3", tmp_path / name / "roarbit.sqlite3")
    with Records.open(tmp_path / "home") as home, Records.open(tmp_path / "clinic") as clinic:
        yield Family(home, home.children.named("Mia"), ""), clinic


def test_a_home_that_got_another_child_from_an_earlier_release_can_remove_them(mixed_up):
    mia, _ = mixed_up
    [(id_, name)] = erasing.strangers(mia.records, mia.child).items()
    assert (name, mia.records.children.plan(mia.child).daily_dose) == ("Zebulon", 70)
    erasing.erase_record(mia.records, id_)
    transfer.import_file(mia.records, RELEASED / "2-mixed-up-plan.roarbit")
    assert (mia.holds("Zebulon"), mia.records.children.plan(mia.child).daily_dose) == ([], 40)
    [own] = mia.records.log.attempts(mia.child)
    assert (own.standing, mia.records.database.column("SELECT attempt FROM judgements")) == (
        "not_yet",
        [own.id],
    )


def test_an_earlier_releases_join_of_two_homes_waits_for_the_slp_and_can_be_undone(mixed_up):
    mia, clinic = mixed_up
    [joined] = clinic.children.all()
    assert (clinic.joins.records_of(joined).is_held, clinic.children.plan(joined).daily_dose) == (True, 70)
    clinic.joins.undo(joined, clinic.children.ids(joined))
    assert mia.fetch(clinic) == 40
    erasing.erase_child(clinic, clinic.children.named("Zebulon"))
    transfer.import_file(clinic, RELEASED / "2-mixed-up-practice.roarbit")
    mia.send(clinic)
    assert ([each.name for each in clinic.children.all()], b"Zebulon" in on_disk(clinic)) == (["Mia"], False)


def test_words_that_an_earlier_release_removed_can_still_be_put_back(mixed_up, roarbit, monkeypatch):
    _, clinic = mixed_up
    monkeypatch.setenv("ROARBIT_HOME", str(clinic.database.folder))
    assert roarbit("words", "undo", "Zebulon's words")[0] == 0
    assert clinic.lists.index()[0][2] == ["ring", "rake"]
