import gzip
import hashlib
import io
import sys
import time
from itertools import permutations

import numpy as np
import pytest

from roarbit.cli.waiting import showing_progress
from roarbit.errors import UserError
from roarbit.practice import Plan, make_prompt
from roarbit.records import CodeError
from roarbit.records.exchange import envelope, transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.exchange.parcel import MOST_UNPACKED_BYTES
from roarbit.records.storage import clips
from roarbit_scoring import Verdict
from tests.support.post import CODE, exported
from tests.support.practised import log_try, practise
from tests.support.speech import spoken


@pytest.mark.usefixtures("quick_codes")
def test_files_in_any_order_and_twice_give_the_same_records(records, computer):
    mia, files = records.children.add("Mia"), []
    for word in ("ring", "red", "rake"):
        records.judgements.overrule(log_try(records, mia, word), Verdict.NOT_YET)
        files.append(exported(records, mia))
    for order in permutations(files):
        clinic = computer()
        for file in order * 2:
            transfer.import_bytes(clinic, file, CODE)
        assert list(clinic.log.spoken(mia)) == list(records.log.spoken(mia))
        assert clinic.tallies.of(mia) == records.tallies.of(mia)


@pytest.mark.usefixtures("quick_codes")
def test_two_children_of_one_name_stay_two(computer):
    clinic = computer()
    for word in ("ring", "red"):
        family = computer()
        child = family.children.add("Sam")
        log_try(family, child, word)
        transfer.import_bytes(clinic, exported(family, child), CODE)
    words = [[each.word for each in clinic.log.spoken(child)] for child in clinic.children.all()]
    assert sorted(words) == [["red"], ["ring"]]


def test_the_plan_goes_home_with_its_list_recording_and_ratings(records, computer):
    mia, clinic = records.children.add("Mia"), computer()
    attempt = log_try(records, mia)
    transfer.import_bytes(clinic, exported(records, mia), CODE)
    model = clinic.lists.add_media(clips.to_flac(spoken("red")))
    listed = clinic.lists.save("Pets", [make_prompt("Rufus", sound="r", recording=model)])
    clinic.children.set_plan(mia, Plan(lists=(listed.id,), strictness=1))
    clinic.judgements.rate(attempt, 0.1)
    transfer.import_bytes(records, exported(clinic, mia, Scope.PLAN))
    [prompt] = records.lists.of_plan(records.children.plan(mia))
    assert (prompt.text, len(records.lists.model(prompt))) == ("Rufus", len(spoken("red")))
    assert records.log.get(attempt).standing == "not_yet"


def test_what_may_be_family_talk_stays_at_home(records, computer):
    mia, clinic = records.children.add("Mia"), computer()
    scores = (90.0, Verdict.OTHER_WORD, Verdict.NO_SPEECH, Verdict.UNUSABLE)
    attempts = [log_try(records, mia, score=each) for each in scores]
    file = exported(records, mia)
    assert b"Mia" not in file
    transfer.import_bytes(clinic, file, CODE)
    assert [clinic.log.samples(each) is not None for each in attempts] == [True, False, False, False]


@pytest.mark.slow
def test_a_weeks_practice_fits_an_email_with_every_recording(records, computer):
    mia, clinic, rng = records.children.add("Mia"), computer(), np.random.default_rng(0)
    noisy = spoken("brother") + rng.normal(0, 3e-3, len(spoken("brother"))).astype(np.float32)
    practise(records, mia, days=7, tries=100, samples=noisy)
    file = exported(records, mia)
    transfer.import_bytes(clinic, file, CODE)
    assert len(file) < 10_000_000
    assert clinic.database.value("SELECT count(*) FROM recordings") == 720


def newer(file):
    body = file[:8] + b"\x00\x09" + file[10:-32]
    return body + hashlib.sha256(body).digest()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-40], "damaged or cut short"),
        (lambda file: file[:200] + bytes([file[200] ^ 1]) + file[201:], "damaged or cut short"),
        (lambda file: b"", "not a file that Roarbit exported"),
        (lambda file: file + bytes(envelope.MOST_BYTES), "larger than 100 MB"),
        (newer, "newer Roarbit"),
    ],
)
def test_a_bad_file_is_refused_whole(records, computer, spoil, cause):
    mia, clinic = records.children.add("Mia"), computer()
    log_try(records, mia)
    with pytest.raises(UserError, match=cause):
        transfer.import_bytes(clinic, spoil(exported(records, mia)), CODE)
    assert clinic.children.all() == []


def test_the_code_is_needed_once_however_it_is_typed(records, computer):
    mia, clinic = records.children.add("Mia"), computer()
    for code in (None, "wrong"):
        with pytest.raises(CodeError):
            transfer.import_bytes(clinic, exported(records, mia), code)
    transfer.import_bytes(clinic, exported(records, mia), " Tiger Lily ")
    assert transfer.import_bytes(clinic, exported(records, mia)).child.name == "Mia"


def test_a_file_that_unpacks_to_too_much_is_refused(computer):
    packed = gzip.compress(b"x")[:-4] + (MOST_UNPACKED_BYTES + 1).to_bytes(4, "little")
    with pytest.raises(UserError, match="unpacks to more"):
        transfer.import_bytes(computer(), envelope.seal(packed, [envelope.Key.new(CODE)]), CODE)


@pytest.mark.parametrize(
    ("now", "later"),
    [
        (b'"sound":"r"', b'"sound":"click"'),
        (b'"level":"word"', b'"level":"opera"'),
        (b'"kind":"practice"', b'"kind":"duet"'),
        (b'"kind":"rating"', b'"kind":"comment"'),
        (b'"kind":"plan"', b'"kind":"diary"'),
        (b'"key":"age"', b'"key":"height"'),
        (b'"cued":', b'"loudness":3,"cued":'),
        (b'{"judgement":', b'{"letter":'),
        (rb"\"daily_dose\"", rb"\"weekly_dose\""),
        (rb"\"plan\": {\"sound\": \"r\"", rb"\"plan\": {\"sound\": \"click\""),
        (rb"\"sound\": \"r\", \"level\"", rb"\"sound\": \"click\", \"level\""),
    ],
)
@pytest.mark.usefixtures("quick_codes")
def test_what_this_version_does_not_know_is_from_a_newer_roarbit(records, mia, computer, now, later):
    records.children.set_plan(
        mia, Plan(lists=(records.lists.save("a", [make_prompt("ring", sound="r")]).id,))
    )
    records.judgements.rate(log_try(records, mia, samples=None), 0.5)
    packed, _, key = envelope.unseal(exported(records, mia), {}, CODE)
    plain, clinic = gzip.decompress(packed), computer()
    assert now in plain
    with pytest.raises(UserError, match="from a newer Roarbit"):
        transfer.import_bytes(clinic, envelope.seal(gzip.compress(plain.replace(now, later)), [key]), CODE)
    assert clinic.children.all() == []


@pytest.mark.usefixtures("quick_codes")
def test_a_wrong_code_does_not_spoil_a_file_that_needs_none(records, mia, computer):
    clinic = computer()
    transfer.import_bytes(clinic, exported(records, mia), CODE)
    assert transfer.import_bytes(clinic, exported(records, mia), "wrong").child.name == "Mia"


def test_a_long_command_shows_progress_at_a_terminal_only(monkeypatch):
    for is_terminal in (True, False):
        monkeypatch.setattr(sys, "stderr", screen := io.StringIO())
        screen.isatty = lambda answer=is_terminal: answer
        with showing_progress("Exporting"):
            deadline = time.monotonic() + (10 if is_terminal else 1.2)
            while not screen.getvalue() and time.monotonic() < deadline:
                time.sleep(0.05)
        assert ("Exporting... 1 s" in screen.getvalue()) is is_terminal
