import csv
import io
import random
import zipfile
from datetime import date, datetime, timedelta

import pytest

from roarbit.clinic import charts
from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.outputs.praat import praat_zip
from roarbit.clinic.outputs.spreadsheet import attempts_csv
from roarbit.clinic.review.caseload import Case
from roarbit.clinic.review.progress import Review
from roarbit.clinic.review.rating import Agreement, draw_round, is_sampled
from roarbit.clinic.review.sessions import Trend
from roarbit.practice import Kind
from roarbit.practice.progress.counting import Period
from roarbit_scoring import Verdict
from tests.support.practised import log_try, practise


@pytest.fixture
def mia(records):
    return records.children.add("Mia", 7)


def review_of(records, child):
    return Review(records, child, "r", Period(), date.today())


def sessions(records, child, goods, version="v1", days_ago=0):
    """A session of ten tries a day, with this many good."""
    for day, good in enumerate(goods):
        now = datetime.now() - timedelta(days_ago + len(goods) - day)
        for at in range(10):
            log_try(
                records,
                child,
                score=90 if at < good else 20,
                now=now,
                version=version,
                samples=None,
            )


def test_the_note_keeps_probes_apart_and_says_who_judged(records, mia):
    attempts = [log_try(records, mia, score=score) for score in (90, 90, 20, 50, Verdict.OTHER_WORD)]
    log_try(records, mia, "rose", 90, kind=Kind.PROBE)
    records.judgements.rate(attempts[0], 0)
    note = progress_note(review_of(records, mia))
    assert "Practice: 25% (1/4) correct; judged by scorer 3, SLP 1." in note
    assert "independent 100% (1/1)" in note
    assert "Not counted: another word 1." in note


def test_the_goal_needs_its_sessions_in_a_row(records, mia):
    sessions(records, mia, [9, 7, 8, 8], days_ago=1)
    assert (review_of(records, mia).standing.run, review_of(records, mia).standing.is_met) == (2, False)
    sessions(records, mia, [10])
    assert review_of(records, mia).standing.is_met


@pytest.mark.parametrize(
    ("version", "trend", "lines"), [("v1", Trend.RISING, 1), ("v2", Trend.NEW_SCORER, 2)]
)
def test_a_change_of_scorer_is_never_shown_as_progress(records, mia, version, trend, lines):
    sessions(records, mia, [3, 3, 3], days_ago=3)
    sessions(records, mia, [9, 9, 9], version)
    review = review_of(records, mia)
    assert Case.of(records, mia, date.today()).standing.trend is trend
    assert (
        charts.accuracy(charts.WIDE, review.timeline, [review.practice], 80).lines[0].path.count("M") == lines
    )


def test_a_stuck_child_needs_attention(records, mia):
    sessions(records, mia, [1, 2, 0])
    assert [concern.headline for concern in Case.of(records, mia, date.today()).concerns] == ["Stuck"]


def test_agreement_is_computed_on_the_random_tries_only(records, mia):
    practise(records, mia, days=1, tries=90, first=0.5)
    queue = draw_round(records.log.unrated(mia, "r", 700), random.Random(0))
    for attempt in queue:
        agreed = (attempt.verdict == "good") == is_sampled(attempt)
        records.judgements.rate(attempt.id, float(agreed), sampled=is_sampled(attempt))
    agreement = Agreement.of(records.log.rated(mia, "r"))
    assert (len(queue), agreement.n, agreement.percent) == (30, 15, 100)


def test_a_name_stays_text_in_a_spreadsheet(records):
    child = records.children.add('=1+1,"x"')
    log_try(records, child)
    [row] = csv.DictReader(io.StringIO(attempts_csv(child, records.log.spoken(child)).decode("utf-8-sig")))
    assert (row["child"], row["word"], row["score"]) == ('\'=1+1,"x"', "ring", "90.0")


def test_praat_gets_the_sound_with_the_r_marked(records, mia):
    log_try(records, mia)
    files = zipfile.ZipFile(io.BytesIO(praat_zip(records, records.log.spoken(mia))))
    grid, sound = sorted(files.namelist())
    assert files.read(sound).startswith(b"RIFF")
    assert "xmin = 0.36" in files.read(grid).decode()
