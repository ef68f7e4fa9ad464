import csv
import io
import mimetypes
import re
import zipfile
from collections import Counter
from datetime import date, datetime, timedelta

import pytest

from roarbit.clinic.app import create_app
from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.review.caseload import CaseloadRow
from roarbit.practice import Kind, Plan
from roarbit.practice.progress.counting import GFTA, strand, support_of
from roarbit.records import LeftOut
from roarbit.turns.player import Player
from roarbit_scoring import Verdict
from tests.support.practised import days_ago, log_try, review_of, sitting
from tests.support.simulate import simulate
from tests.support.speech import spoken

SCRIPTED = {"X-Requested-With": "fetch"}


def rows_of(pages, child, **query):
    response = pages.get(f"/children/{child.id}/attempts.csv", query_string=query)
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def grids_of(response):
    files = zipfile.ZipFile(io.BytesIO(response.data))
    return {name: files.read(name).decode() for name in files.namelist() if name.endswith(".TextGrid")}


def praat_for(pages, records, child, attempt):
    session = records.log.get(attempt).session
    return pages.get(f"/children/{child.id}/sessions/{session}/praat.zip", headers=SCRIPTED)


def test_the_game_the_pages_and_every_download_give_the_same_figures(records, mia, pages):
    records.children.set_plan(mia, Plan(daily_dose=30, contexts=("ar", "blend")), now=days_ago(9))
    sound = spoken("ring")[:9000]
    simulate(records, mia, days=3, chance=0.7, samples=sound)
    for odd in ({"kind": Kind.SHAPING}, {"kind": Kind.LISTENING}, {"game": GFTA}, {"other_voice": True}):
        sitting(records, mia, 2, of=3, samples=sound, **odd)
    sitting(records, mia, 5, word="key", sound="k")
    log_try(records, mia, score=Verdict.OTHER_WORD, now=days_ago(0))
    first, second, third, *_ = records.log.unrated(mia, "r", 200)[20:]
    records.judgements.rate(first.id, 0)
    records.judgements.overrule(second.id, Verdict.GOOD)
    records.judgements.leave_out(third.id, LeftOut.SPOILED)

    rows, review = rows_of(pages, mia), review_of(records, mia)
    case, note = CaseloadRow(records, mia, date.today()), progress_note(review)
    dose = Counter(row["time"][:10] for row in rows if row["in_dose"] == "True")
    practice = [row["final_verdict"] == "good" for row in rows if row["in_accuracy"] == "True"]
    sessions = list(dict.fromkeys(row["session"] for row in rows))
    report = pages.post(f"/children/{mia.id}/report").text
    assert len(practice) > 30

    coach = Player.load(records, mia, datetime.now()).coach
    assert {day.isoformat(): coach.dose(day) for day in review.days_played} == dose
    for days in (case.week, review.dose, records.tallies.week(mia, date.today())):
        assert {day.day.isoformat(): day.dose for day in days if day.dose} == dose
        assert (sum(day.good for day in days), sum(day.judged for day in days)) == (
            sum(practice),
            len(practice),
        )
    for text in (note, pages.get("/").text, pages.get(f"/children/{mia.id}/").text):
        assert f"{dose.total()} spoken trials" in text
        assert f"{sum(practice)}/{len(practice)}" in text
    assert f"spoke {dose.total() + 10} times" in report  # with those of k
    assert f"{len(sessions)} sessions" in note
    assert len(sessions) == records.tallies.session_count(mia) == 3
    assert sum(point.n for point in review.practice.points.values()) == len(practice)
    assert sum(step.count.n for step in review.goals[0].practice.steps) == sum(
        row["in_goal"] == "True" for row in rows
    )

    zips = (pages.get(f"/children/{mia.id}/sessions/{each}/praat.zip") for each in sessions)
    grids = "".join(grid for response in zips for grid in grids_of(response).values())
    verdicts = re.findall(r'text = "(good|close|not_yet) \(', grids)
    assert (verdicts.count("good"), len(verdicts)) == (sum(practice), len(practice))


def test_the_sums_in_sql_follow_the_rules(records, mia):
    with records.database.transaction():
        for kind in Kind:
            for game in ("", GFTA, "another"):
                for score in (90, 50, 20, Verdict.UNUSABLE, Verdict.NO_SPEECH, Verdict.OTHER_WORD):
                    for other_voice in (False, True):
                        log_try(
                            records,
                            mia,
                            "ring",
                            score,
                            kind=kind,
                            game=game,
                            other_voice=other_voice,
                            samples=None,
                        )
    attempts = review_of(records, mia).attempts
    expected = Counter(strand(each.kind, each.game) for each in attempts if each.counts)
    assert Counter(each.strand for each in records.tallies.of(mia) for _ in range(each.judged)) == expected
    assert (expected[GFTA], expected[Kind.PRACTICE], expected[Kind.SHAPING]) == (9, 6, 9)


@pytest.mark.parametrize("cued", [False, True])
@pytest.mark.parametrize("model", [False, True])
def test_the_support_in_sql_follows_the_rule(records, mia, cued, model):
    log_try(records, mia, cued=cued, model=model)
    assert [tally.support for tally in records.tallies.of(mia)] == [support_of(cued, model)]


def test_a_csv_file_has_its_own_sound_and_period_and_is_named_for_them(records, mia, pages):
    for ago in (9, 5, 1):
        log_try(records, mia, now=days_ago(ago))
        log_try(records, mia, "key", sound="k", now=days_ago(ago))
    day = date.today() - timedelta(5)
    query = {"sound": "k", "from": day, "to": day}
    assert [(row["word"], row["time"][:10]) for row in rows_of(pages, mia, **query)] == [("key", str(day))]
    response = pages.get(f"/children/{mia.id}/attempts.csv", query_string=query)
    assert response.headers["X-File-Name"] == f"roarbit-Mia-k-tries-{day}-to-{day}.csv"


def test_a_name_stays_text_in_a_spreadsheet(records, pages):
    child = records.children.add('=1+1,"x"')
    log_try(records, child)
    [row] = rows_of(pages, child)
    assert (row["child"], row["word"], row["score"]) == ('\'=1+1,"x"', "ring", "90.0")


def test_praat_gets_the_sound_marked_and_scored_as_the_page_has_it(records, mia, pages):
    attempt = log_try(records, mia, score=69.6)
    [grid] = grids_of(praat_for(pages, records, mia, attempt)).values()
    assert "xmin = 0.36" in grid
    assert 'text = "vowel 69"' in grid
    assert "close, 69\n" in pages.get(f"/children/{mia.id}/sessions/{records.log.get(attempt).session}").text


def test_praat_is_told_which_tries_are_left_out(records, mia, pages):
    attempt = log_try(records, mia, other_voice=True)
    [(name, grid)] = grids_of(praat_for(pages, records, mia, attempt)).items()
    assert name == "001-ring-left-out.TextGrid"
    assert 'text = "left out: other_voice"' in grid
    assert "good" not in grid


def test_no_zip_is_empty_and_no_two_share_a_name(records, mia, pages):
    silent = log_try(records, mia, samples=None, now=days_ago(3))
    assert "has a recording" in praat_for(pages, records, mia, silent).json["error"]
    attempts = [log_try(records, mia, now=days_ago(ago)) for ago in (2, 1)]
    responses = [praat_for(pages, records, mia, each) for each in attempts]
    responses += [pages.get(f"/tries/{each}/praat.zip") for each in attempts]
    assert len({response.headers["X-File-Name"] for response in responses}) == 4


def test_a_report_has_no_recording_from_outside_its_period(records, mia, pages):
    old, *recent = (log_try(records, mia, now=days_ago(ago)) for ago in (60, 2, 1))
    pages.post(f"/tries/{old}", data={"action": "star"})
    assert re.findall(r'name="clips" value="(\w+)"', pages.get(f"/children/{mia.id}/report").text) == recent
    assert pages.post(f"/children/{mia.id}/report", data={"clips": [old, *recent]}).text.count("<audio") == 2


def test_from_after_to_is_said_beside_the_dates(mia, pages):
    page = pages.get(f"/children/{mia.id}/report?from=2027-02-01&to=2027-01-01").text
    assert "The period ends before it starts." in page
    assert 'name="from" value="2027-02-01"' in page


@pytest.mark.parametrize(("file", "kind"), [("pages.js", "text/javascript"), ("pages.css", "text/css")])
def test_scripts_and_styles_keep_their_type_whatever_the_system_says(file, kind):
    mimetypes.add_type("text/plain", file.removeprefix("pages"))
    with create_app(stop=lambda: None).test_client().get(f"/static/{file}") as response:
        assert response.mimetype == kind
