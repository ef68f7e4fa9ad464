"""Every recording that may leave home reaches the clinic, and no other."""

import random
from datetime import date, datetime, timedelta

import numpy as np
import pytest

from roarbit.errors import UserError
from roarbit.records import LeftOut
from roarbit.records.exchange import packing, transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from roarbit_scoring import Verdict
from tests.support.post import CODE, exported, recorded, send
from tests.support.practised import log_try

pytestmark = pytest.mark.usefixtures("quick_codes")
START = datetime(2026, 1, 5, 17)


def noise(seed=0, size=1600):
    return np.random.default_rng(seed).normal(0, 0.1, size).astype(np.float32)


def play(records, child, days, tries=2, size=1600):
    times = [START + timedelta(day, 7 * at) for day in days for at in range(tries)]
    return {
        log_try(records, child, samples=noise(now.toordinal() + now.second, size), now=now) for now in times
    }


@pytest.fixture
def small_emails(monkeypatch):
    monkeypatch.setitem(packing.ROOM_BYTES, Scope.PRACTICE, 30_000)


def test_exporting_twice_to_one_name_loses_no_recording(records, mia, computer, tmp_path):
    clinic, made = computer(), play(records, mia, range(21))
    for _ in range(2):
        transfer.export_child(records, mia, tmp_path / "week.roarbit", code=CODE)
    [file] = tmp_path.glob("*.roarbit")
    transfer.import_file(clinic, file, CODE)
    assert recorded(clinic) == made


@pytest.mark.usefixtures("small_emails")
def test_a_file_that_the_next_has_no_room_for_is_kept_beside_it(records, mia, computer, tmp_path):
    clinic, made = computer(), play(records, mia, range(12), size=16_000)
    while (sent := transfer.export_child(records, mia, tmp_path / "week.roarbit", code=CODE)).waiting:
        assert "one more file" in sent.summary
    assert "week-earlier" in sent.summary
    for file in tmp_path.glob("*.roarbit"):
        transfer.import_file(clinic, file, CODE)
    assert recorded(clinic) == made


def test_one_childs_file_does_not_replace_anothers(records, mia, tmp_path):
    transfer.export_child(records, mia, tmp_path / "week.roarbit")
    hers = (tmp_path / "week.roarbit").read_bytes()
    transfer.export_child(records, records.children.add("Leo"), tmp_path / "week.roarbit")
    assert (tmp_path / "week-earlier.roarbit").read_bytes() == hers


def test_a_backup_and_an_exchange_file_never_replace_each_other(records, mia, roarbit, tmp_path):
    backup.back_up(records, tmp_path / "backup")
    transfer.export_child(records, mia, tmp_path / "week")
    (tmp_path / "notes").write_text("Dear diary")
    before = {name: (tmp_path / name).read_bytes() for name in ("backup", "week", "notes")}
    for *command, name in (
        *(("export", "--child", "Mia", name) for name in ("backup", "notes")),
        *(("backup", name) for name in ("week", "notes")),
    ):
        status, _, error = roarbit(*command, tmp_path / name)
        assert (status != 0, "another kind of file" in error) == (True, True)
        assert (tmp_path / name).read_bytes() == before[name]


def test_the_next_file_makes_good_a_lost_one_however_old(records, mia, computer):
    clinic, made = computer(), play(records, mia, range(7))
    exported(records, mia)
    made |= play(records, mia, range(100, 107))
    send(records, mia, clinic)
    assert recorded(clinic) == made


@pytest.mark.usefixtures("small_emails")
def test_the_clinic_sees_the_missing_days_and_its_plan_asks_for_them(records, mia, computer):
    clinic, made = computer(), play(records, mia, [0, 1], size=16_000)
    exported(records, mia)
    made |= play(records, mia, range(2, 14), size=16_000)
    files = []
    while transfer.export_to(records, mia, files.append, Scope.PRACTICE, CODE).waiting:
        pass
    received = transfer.import_bytes(clinic, files[0], CODE)
    missing = clinic.deliveries.missing(mia)
    assert (missing[date(2026, 1, 5)], sum(missing.values())) == (2, len(made - recorded(clinic)))
    assert f"Not here yet: {sum(missing.values())} recordings from {len(missing)} days" in received.summary
    assert f"lacks {sum(missing.values())} recordings" in send(clinic, mia, records, Scope.PLAN).summary
    for _ in files:
        send(records, mia, clinic)
    assert (recorded(clinic), clinic.deliveries.missing(mia)) == (made, {})


def test_what_a_receipt_confirms_is_not_sent_for_ever(records, mia, computer):
    clinic, old = computer(), play(records, mia, [0])
    send(records, mia, clinic)
    send(clinic, mia, records, Scope.PLAN)
    new, other = play(records, mia, [100]), computer()
    send(records, mia, other)
    assert ({each.id for each in other.log.attempts(mia)}, old & new) == (new, set())


def test_opening_an_old_plan_again_asks_for_nothing_more(records, mia, computer):
    clinic = computer()
    play(records, mia, [0])
    send(records, mia, clinic)
    plan = exported(clinic, mia, Scope.PLAN)
    play(records, mia, [1])
    send(records, mia, clinic)
    assert transfer.import_bytes(records, plan).summary == "Mia: nothing new."


@pytest.mark.parametrize("scope", [Scope.PRACTICE, Scope.HISTORY])
def test_only_the_childs_own_judged_tries_take_their_sound_with_them(records, mia, computer, scope):
    theirs, put_back = log_try(records, mia), log_try(records, mia, other_voice=True)
    records.judgements.put_back(put_back)
    log_try(records, mia, other_voice=True)
    for why in (LeftOut.NOT_CHILD, LeftOut.SPOILED):
        records.judgements.leave_out(log_try(records, mia), why)
    for verdict in (Verdict.UNUSABLE, Verdict.OTHER_WORD, Verdict.NO_SPEECH):
        log_try(records, mia, score=verdict)
        records.judgements.overrule(log_try(records, mia, score=verdict), Verdict.GOOD)
    clinic = computer()
    send(records, mia, clinic, scope)
    assert (recorded(clinic), len(clinic.log.attempts(mia))) == ({theirs, put_back}, 11)
    assert clinic.deliveries.missing(mia) == {}


def test_a_hiss_keeps_its_high_band_at_the_clinic_and_is_scored_at_16_khz(records, mia, computer):
    hiss = 0.3 * np.sin(2 * np.pi * 11_000 * np.arange(16_000) / 32_000).astype(np.float32)
    attempt, clinic = log_try(records, mia, samples=hiss, rate_hz=32_000), computer()
    send(records, mia, clinic)
    for each in (records, clinic):
        samples, rate_hz = each.log.sound(attempt)
        assert (rate_hz, np.abs(np.fft.rfft(samples)).argmax() * rate_hz / len(samples)) == (32_000, 11_000)
        assert len(each.log.samples(attempt)) == 8_000


def test_a_file_that_cannot_be_written_counts_as_not_sent(records, mia, tmp_path):
    log_try(records, mia)
    with pytest.raises(UserError, match="cannot be written"):
        transfer.export_child(records, mia, tmp_path / "nowhere" / "week")
    assert [each.sent for each in records.deliveries.of(mia)] == [0]


class Family:
    """One child, set up separately at two homes and at a clinic, and all that can happen between them."""

    def __init__(self, rng, computer, folder):
        self.rng, self.computer, self.folder = rng, computer, folder
        self.places = {name: computer() for name in ("mum", "dad", "clinic")}
        self.child = {name: records.children.add(name, 7) for name, records in self.places.items()}
        self.post, self.backups = [], {name: [] for name in self.places}
        self.may_leave, self.private, self.day = set(), set(), 0

    def play(self, home):
        self.day += self.rng.choice([0, 1, 1, 9, 70])
        for at in range(self.rng.randint(1, 6)):
            how = self.rng.choice([{}, {}, {}, {"other_voice": True}, {"score": Verdict.UNUSABLE}])
            now = START + timedelta(self.day, 7 * at)
            samples = noise(self.rng.getrandbits(30), 16_000)
            attempt = log_try(self.places[home], self.child[home], samples=samples, now=now, **how)
            (self.private if how else self.may_leave).add(attempt)

    def press_send(self, home):
        file = exported(self.places[home], self.child[home])
        self.post += [(to, file) for to in self.places if to != home and self.rng.random() < 0.5]

    def send_plan(self, home):
        clinic, id_ = self.places["clinic"], self.child[home].id
        if (child := clinic.children.get(id_)) and id_ in transfer.homes_of(clinic, child):
            self.post.append((home, exported(clinic, child, Scope.PLAN, id_)))

    def open_any_file(self, _):
        if self.post:
            to, file = self.rng.choice(self.post)
            transfer.import_bytes(self.places[to], file, CODE)

    def join_or_undo(self, _):
        records = self.rng.choice(list(self.places.values()))
        child = self.rng.choice(children := records.children.all())
        if (joins := records.joins.of(child)) and self.rng.random() < 0.5:
            records.joins.undo(child, self.rng.choice(joins).ids)
        else:
            records.joins.join(child, self.rng.choice(children))

    def back_up(self, _):
        name = self.rng.choice(list(self.places))
        self.backups[name].append(file := self.folder / f"backup-{self.rng.getrandbits(40)}")
        backup.back_up(self.places[name], file)

    def restore(self, _):
        """A home only adds an old backup. The clinic may also have lost its computer."""
        name = self.rng.choice(list(self.places))
        if self.backups[name]:
            if name == "clinic" and self.rng.random() < 0.5:
                self.places[name] = self.computer()
            backup.restore(self.places[name], self.rng.choice(self.backups[name]))

    def catch_up(self, home):
        """With no more losses: practice goes, a plan comes back, and home sends until nothing waits."""
        records, clinic = self.places[home], self.places["clinic"]
        for id_ in records.database.column("SELECT id FROM aliases"):  # an undone join leaves two records
            child, files = records.children.get(id_), []
            send(clinic, send(records, child, clinic).child, records, Scope.PLAN, child.id)
            while transfer.export_to(records, child, files.append, Scope.PRACTICE, CODE).waiting:
                assert len(files) < 50
            for file in files:
                transfer.import_bytes(clinic, file, CODE)


@pytest.mark.usefixtures("small_emails")
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_whatever_happens_between_two_homes_and_a_clinic_every_recording_arrives(computer, tmp_path, seed):
    rng = random.Random(seed)
    family = Family(rng, computer, tmp_path)
    events = [family.play, family.press_send, family.open_any_file] * 3
    events += [family.send_plan, family.join_or_undo, family.back_up, family.restore]
    for _ in range(60):
        rng.choice(events)(rng.choice(["mum", "dad"]))
        assert not recorded(family.places["clinic"]) & family.private
    for home in ("mum", "dad"):
        family.catch_up(home)
    clinic = family.places["clinic"]
    assert recorded(clinic) == family.may_leave
    children = clinic.children.all()
    attempts = [each for child in children for each in clinic.log.attempts(child)]
    assert sorted(each.id for each in attempts) == sorted(family.may_leave | family.private)
    assert not any(clinic.deliveries.missing(child) for child in children)
    assert sum(map(clinic.tallies.session_count, children)) == len({each.session for each in attempts})
    for records in family.places.values():
        assert records.database.value(
            "SELECT count(DISTINCT session) FROM tallies"
        ) == records.database.value("SELECT count(DISTINCT session) FROM attempts")
