import json
import os
import stat
from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest

from roarbit.errors import UserError
from roarbit.practice import Ask, Kind, make_prompt
from roarbit.records import Attempt, LeftOut, Records, erasing
from roarbit.records.storage import backup
from roarbit_scoring import Result, Verdict
from tests.support.practised import log_try
from tests.support.speech import spoken


def test_a_try_is_kept_with_its_sound_evidence_and_both_times(records, mia):
    now = datetime(2027, 3, 1, 23, 30, tzinfo=timezone(timedelta(hours=-5)))
    attempt = records.log.get(log_try(records, mia, now=now))
    assert attempt.as_dict()["time"] == "2027-03-01T23:30:00.000-05:00"
    assert attempt.as_dict()["time_utc"] == "2027-03-02T04:30:00.000+00:00"
    assert (attempt.day, attempt.score, attempt.scorer_version) == ("2027-03-01", 90, "v1")
    assert records.log.details(attempt.id).sounds[0].start_s == 0.36
    assert records.database.value("SELECT audio FROM recordings").startswith(b"fLaC")
    assert np.abs(records.log.samples(attempt.id) - spoken("ring")).max() < 1e-3


def test_the_slps_rating_wins_and_overwrites_nothing(records, mia):
    attempt = log_try(records, mia)
    records.judgements.rate(attempt, 0.5)
    records.judgements.overrule(attempt, Verdict.NOT_YET)
    stored = records.log.get(attempt)
    assert (stored.verdict, stored.overrule, stored.standing) == ("good", "not_yet", "close")
    assert [(each.good, each.by_slp) for each in records.tallies.of(mia)] == [(0, 1)]


def test_another_voice_is_in_no_figure_until_it_is_put_back(records, mia):
    attempt = log_try(records, mia, other_voice=True)
    assert (
        [each for each in records.log.attempts(mia) if each.counts],
        records.tallies.of(mia)[0].judged,
    ) == ([], 0)
    records.judgements.put_back(attempt)
    assert (
        len([each for each in records.log.attempts(mia) if each.counts]),
        records.tallies.of(mia)[0].judged,
    ) == (1, 1)
    records.judgements.leave_out(attempt, LeftOut.SPOILED)
    assert [each for each in records.log.attempts(mia) if each.counts] == []


def test_a_clock_that_jumps_keeps_the_order_and_the_minutes(records, mia):
    for word, year in (("ring", 2027), ("red", 1999), ("rake", 2040), ("run", 2027)):
        log_try(records, mia, word, now=datetime(year, 1, 1, tzinfo=UTC))
    assert [each.word for each in records.log.spoken(mia)] == ["ring", "red", "rake", "run"]
    assert sum(each.spent_ms for each in records.log.spoken(mia)) < 60_000


def test_two_children_of_one_name_are_never_mixed_up(records, mia):
    log_try(records, records.children.add("MIA"))
    with pytest.raises(UserError):
        records.children.named("mia")
    assert list(records.log.spoken(records.children.named(records.children.get(mia.id).label))) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_data_is_its_owners_alone(records, home):
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (home, *home.iterdir()))


def test_deleting_a_child_takes_their_voice_off_the_disk(records, mia, home):
    leo = records.children.add("Leo")
    log_try(records, mia)
    voice = records.database.value("SELECT audio FROM recordings")
    kept = log_try(records, leo, samples=spoken("red"))
    erasing.erase_child(records, mia)
    disk = b"".join(file.read_bytes() for file in home.iterdir())
    assert not any(voice[at : at + 64] in disk for at in range(2000, len(voice) - 4000, 500))
    assert b"Mia" not in disk
    assert records.log.samples(kept) is not None


def test_a_backup_restores_everything_once(records, mia, tmp_path):
    records.judgements.rate(log_try(records, mia), 0.2)
    backup.back_up(records, tmp_path / "backup")
    (tmp_path / "new").mkdir()
    with Records.open(tmp_path / "new") as new:
        for _ in range(2):
            backup.restore(new, tmp_path / "backup")
        [attempt] = new.log.spoken(new.children.named("Mia"))
        assert attempt == records.log.get(attempt.id)
        assert np.array_equal(new.log.samples(attempt.id), records.log.samples(attempt.id))


def test_an_attempt_made_without_a_database_is_the_one_that_is_logged(records, mia, roarbit):
    prompt, now = make_prompt("ring", sound="r"), datetime(2027, 3, 1, tzinfo=UTC)
    ask = Ask(prompt, Kind.SHAPING, prompt.level, "initial", model=False, game="rumble", guide="smile")
    result = Result("ring", Verdict.CLOSE, 55.0, nearness=61.5)
    logged = records.log.add(mia, ask, result, now=now)
    made = Attempt.of(ask, result, now, id_=logged.id, child=mia.id, computer=logged.computer, age=7)
    assert records.log.attempts(mia) == [logged] == [made]
    log_try(records, mia, now=now)
    shaped, plain = map(json.loads, roarbit("log", "--child", "Mia", "--json")[1].splitlines())
    new = ("kind", "nearness", "game", "guide", "modelled", "recording")
    assert [shaped[name] for name in new] == ["shaping", 61.5, "rumble", "smile", False, False]
    assert [plain[name] for name in new] == ["practice", None, None, None, True, True]
