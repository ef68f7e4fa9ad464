"""Old recordings can be erased to make room, and nothing else goes with them."""

from datetime import date, timedelta

import numpy as np
import pytest

from roarbit.practice import Kind
from roarbit.records import Records, thinning
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from tests.support.post import recorded, send
from tests.support.practised import days_ago, log_try

pytestmark = pytest.mark.usefixtures("quick_codes")
SAMPLES = np.random.default_rng(0).normal(0, 0.1, 16_000).astype(np.float32)


def tried(records, child, ago, **options):
    return log_try(records, child, samples=SAMPLES, now=days_ago(ago), **options)


@pytest.fixture
def year(records, mia):
    """The tries whose recordings must stay, and those whose may go."""
    first, spare = tried(records, mia, 300), {tried(records, mia, ago) for ago in range(290, 100, -10)}
    return {
        first,
        tried(records, mia, 95, kind=Kind.PROBE),
        tried(records, mia, 89),
        tried(records, mia, 0),
    }, spare


def test_thinning_frees_the_disk_and_keeps_every_try_and_the_recordings_that_matter(records, mia, year):
    kept, spare = year
    starred, rated = sorted(spare)[:2]
    records.stars.put(records.log.get(starred), True)
    records.judgements.rate(rated, 1.0)
    records.database.truncate_log()
    size, week = records.database.file.stat().st_size, records.tallies.week(mia, days_ago(200).date())
    assert thinning.thin(records, date.today()) == len(spare) - 2
    assert recorded(records) == kept | {starred, rated}
    assert {each.id for each in records.log.attempts(mia) if each.has_recording} == recorded(records)
    assert len(records.log.attempts(mia)) == len(kept | spare)
    assert records.tallies.week(mia, days_ago(200).date()) == week
    assert records.database.file.stat().st_size < size - 17 * 25_000
    assert records.deliveries.missing(mia) == {}


def test_a_clock_that_runs_ahead_erases_nothing_recent(records, mia, year):
    thinning.thin(records, date.today() + timedelta(400))
    assert recorded(records) == year[0]


def test_home_does_not_send_again_what_the_clinic_has_thinned(records, mia, year, computer):
    clinic = computer()
    there = send(records, mia, clinic).child
    thinning.thin(clinic, date.today())
    send(clinic, there, records, Scope.PLAN)
    send(records, mia, clinic)
    assert (recorded(clinic), clinic.deliveries.missing(there)) == (year[0], {})


def test_thinning_under_a_wrong_clock_does_not_shut_out_new_recordings(records, mia, year, computer):
    there = send(records, mia, clinic := computer()).child
    tried(clinic, there, -400)
    thinning.thin(clinic, date.today() + timedelta(400))
    send(clinic, there, records, Scope.PLAN)
    send(records, mia, clinic)
    assert year[0] <= recorded(clinic)


def test_home_keeps_what_its_slp_has_yet_to_get(records, mia, year, computer):
    clinic = computer()
    there = send(records, mia, clinic).child
    send(clinic, there, records, Scope.PLAN)
    unsent = tried(records, mia, 150)
    thinning.thin(records, date.today())
    assert recorded(records) == year[0] | {unsent}


def test_a_new_slp_does_not_wait_for_what_home_has_thinned(records, mia, year, computer):
    thinning.thin(records, date.today())
    there = send(records, mia, clinic := computer()).child
    assert (recorded(clinic), clinic.deliveries.missing(there)) == (year[0], {})


def test_a_clinic_that_has_thinned_still_gets_an_old_probe(records, mia, year, computer):
    there = send(records, mia, clinic := computer()).child
    send(clinic, there, records, Scope.PLAN)
    thinning.thin(clinic, date.today())
    late = {tried(records, mia, 200), probe := tried(records, mia, 200, kind=Kind.PROBE)}
    send(records, mia, clinic)
    with clinic.database.transaction():  # as if the file had had no room for their sound
        clinic.log.erase_recordings(list(late))
    assert clinic.deliveries.missing(there) == {days_ago(200).date(): 1}
    send(clinic, there, records, Scope.PLAN)
    send(records, mia, clinic)
    assert recorded(clinic) == year[0] | {probe}


def test_two_children_joined_by_mistake_each_keep_their_first_recordings(records, mia, year):
    leo = records.children.add("Leo", 7)
    first, _ = tried(records, leo, 250), tried(records, leo, 240)
    records.joins.join(mia, leo, [])
    thinning.thin(records, date.today())
    assert recorded(records) == year[0] | {first}


def test_a_backup_brings_thinned_recordings_back(records, mia, year, tmp_path):
    backup.back_up(records, tmp_path / "backup")
    thinning.thin(records, date.today())
    backup.restore(records, tmp_path / "backup")
    assert recorded(records) == year[0] | year[1]


def test_the_write_ahead_log_stays_short_with_two_windows_open(records, mia):
    with Records.open() as other:
        made = {tried(each, mia, 0) for _ in range(60) for each in (records, other)}
        assert records.database.value("PRAGMA wal_autocheckpoint") == 0
        assert records.database.file.with_suffix(".sqlite3-wal").stat().st_size < 4_500_000
        assert records.database.file.stat().st_size > 3_000_000
    records.database.check()
    assert recorded(records) == made
