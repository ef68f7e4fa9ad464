"""The SLP's own data, her probes, and the mastery that rests on them."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from roarbit.clinic.outputs.day_notes import notes_of
from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.review.caseload import CaseloadRow
from roarbit.practice import Goal, Kind, Level, Plan, Profile, Support, built_in
from roarbit.practice.patterns import patterns
from roarbit.practice.progress.counting import fits_goal
from roarbit.practice.selection.probing import probe_items
from roarbit.records import Records, erasing, undoing
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage.clips import to_wav
from roarbit_scoring.phonetics.sounds import playable_sounds
from tests.support.post import send
from tests.support.practised import LIVE, days_ago, review_of, sitting, sittings
from tests.support.speech import spoken

GOAL = Goal("r", level=Level.WORD, support=Support.IMITATED, id="r-words")
WORK = {"goal": GOAL.id, "level": "word", "support": "imitated", "source": "session"}


@pytest.fixture(autouse=True)
def plan(records, mia):
    records.children.set_plan(mia, Plan(goals=(GOAL,), daily_dose=10), now=days_ago(30))


@pytest.fixture
def enter(pages, mia):
    def post(good, trials=20, ago=0, **fields):
        typed = WORK | {"good": good, "trials": trials, "day": days_ago(ago).date().isoformat()} | fields
        return pages.post(f"/children/{mia.id}/data", data=typed)

    return post


def course_of(records, child):
    [course] = review_of(records, child).goals
    return course


def flags(records, child):
    return [each.headline for each in CaseloadRow(records, child, date.today()).concerns]


def test_the_scorer_only_says_that_it_is_time_to_probe(records, mia, enter):
    sittings(records, mia, [10] * 12)
    assert (course_of(records, mia).is_met, flags(records, mia)) == (False, ["Time to probe"])
    enter(10, ago=2, source="probe")
    assert flags(records, mia) == []


def test_three_days_of_her_own_judgments_meet_a_goal_but_one_busy_day_does_not(records, mia, enter):
    for source in ("session", "session", "probe"):
        enter(20, ago=4, source=source)
    assert course_of(records, mia).run == 1
    sitting(records, mia, 9, ago=3, **LIVE)
    enter(16, ago=1)
    assert course_of(records, mia).state == f"Met on {days_ago(1):%b} {days_ago(1).day}, {days_ago(1).year}"


def test_a_full_probe_stands_for_its_day(records, mia, enter):
    enter(40, 40)
    enter(5, 10, source="probe")
    assert course_of(records, mia).own.history[0].count.fraction == "5/10"


@pytest.mark.parametrize("easier", [{"support": "cued"}, {"level": "syllable"}, {"source": "homework"}])
def test_easier_work_and_homework_meet_no_goal_but_are_in_the_note(records, mia, enter, easier):
    for ago in range(3):
        enter(20, ago=ago, **easier)
    assert course_of(records, mia).run == 0
    assert re.search(
        r"Outside the game \(.*, 3 days\): .* 100% \(60/60\)", progress_note(review_of(records, mia))
    )


def test_her_data_is_charted_beside_home_practice_and_in_none_of_its_figures(records, mia, enter, pages):
    sittings(records, mia, [5, 5])
    enter(16)
    enter(9, 10, source="homework")
    assert review_of(records, mia).practice.total.fraction == "10/20"
    html = pages.get(f"/children/{mia.id}/").text
    tips = re.findall(r"<title>[^<]*: (\d+%) [^<]*judged by ([\w-]+)</title>", html)
    assert tips[:4] == [("50%", "scorer"), ("50%", "scorer"), ("80%", "SLP"), ("90%", "grown-up")]


def test_rating_home_practice_meets_nothing_but_rating_a_recorded_probe_does(records, mia, pages):
    for ago, kind in enumerate((Kind.PRACTICE, Kind.PROBE)):
        sitting(records, mia, 0, ago=ago, kind=kind, samples=spoken("ring"))
    assert "Judge 10 now" in pages.get(f"/children/{mia.id}/").text
    for each in records.log.attempts(mia):
        records.judgements.rate(each.id, 1)
    assert [step.last for step in course_of(records, mia).own.history] == [days_ago(1).date()]
    assert records.log.unrated_probes(mia, 30) == []


def test_a_goal_met_before_the_upgrade_still_shows_and_says_so(tmp_path):
    file = shutil.copy(
        Path(__file__).parents[1] / "records/released/3-home.sqlite3", tmp_path / "roarbit.sqlite3"
    )
    with closing(sqlite3.connect(file)) as old:
        [last] = old.execute("SELECT max(day) FROM attempts").fetchone()
    with Records.open(tmp_path) as upgraded:
        assert upgraded.clinical.old_rule_until(*upgraded.children.all()) == date.fromisoformat(last)


@pytest.mark.parametrize(
    ("upgraded_ago", "state"), [(2, "by practice, under the earlier rule"), (3, "time to probe")]
)
def test_the_earlier_rule_holds_only_up_to_the_upgrade(records, mia, upgraded_ago, state):
    sittings(records, mia, [9, 9, 9], ago=2)
    day = f'"{days_ago(upgraded_ago).date()}"'
    records.database.run("INSERT INTO documents VALUES ('old_rule', ?, '', 1, ?)", mia.id, day)
    assert course_of(records, mia).state.endswith(state)


@pytest.mark.parametrize(
    "slip",
    [{"good": 21}, {"trials": 0}, {"good": "x"}, {"ago": -1}, {"day": ""}, {"goal": "gone"}, {"level": "?"}],
)
def test_a_slip_saves_nothing(records, mia, enter, slip):
    assert enter(**{"good": 16} | slip).status_code == 400
    assert records.clinical.entries.of(mia) == {}


def test_a_form_that_is_sent_twice_is_saved_once_and_can_be_undone(records, mia, enter):
    for _ in range(2):
        enter(16, token="once")
    assert len(records.clinical.entries.of(mia)) == 1
    undoing.undo(records, records.changes.latest_id())
    assert records.clinical.entries.of(mia) == {}


def test_tally_marks_add_up_across_tabs_and_apart_by_support(records, mia, pages):
    def tap(mark, **fields):
        return pages.post(f"/children/{mia.id}/tally", data=WORK | {"tap": mark} | fields)

    for mark in ("right", "right", "wrong", "undo right"):
        tap(mark)
    assert tap("wrong", support="cued").json == {"good": 0, "trials": 1}
    assert (tap("look").json, tap("undo right", support="cued").status_code) == (
        {"good": 1, "trials": 2},
        400,
    )
    assert tap("undo wrong", support="cued").json == {"good": 0, "trials": 0}
    assert len(records.clinical.entries.of(mia)) == 1


def test_an_edited_note_is_kept_and_says_when_its_figures_change(records, mia, enter, pages):
    sitting(records, mia, 9, **LIVE)
    enter(16, activity="Go Fish")
    [note] = notes_of(records, mia, date.today())
    assert "90% (9/10)" in note.text
    assert note.text.endswith("Session (Go Fish): /r/ in one-syllable words, after a model, 80% (16/20).")
    address = f"/children/{mia.id}/notes/{note.key}"
    version = re.search(r'name="version" value="(\w+)"', pages.get("/notes").text)[1]
    typed = {"text": "<b>Tired</b> today.", "made_from": note.digest, "version": version}
    assert [pages.post(address, data=typed).status_code for _ in range(2)] == [303, 409]
    assert "have changed" not in pages.get("/notes").text
    enter(3)
    html = pages.get("/notes").text
    assert ("&lt;b&gt;Tired" in html, "have changed" in html) == (True, True)


def test_her_own_writing_goes_to_another_clinic_but_never_home_and_is_erased(records, mia, enter, computer):
    enter(16, activity="private")
    home, clinic = computer(), computer()
    assert home.clinical.entries.of(send(records, mia, home, Scope.PLAN).child) == {}
    assert clinic.clinical.entries.of(
        send(records, mia, clinic, Scope.HISTORY).child
    ) == records.clinical.entries.of(mia)
    erasing.erase_child(records, mia, [])
    assert b"private" not in b"".join(
        each.read_bytes() for each in records.database.folder.glob("roarbit.sqlite3*")
    )


@pytest.mark.parametrize("level", [None, Level.SYLLABLE, Level.WORD, Level.COMPETING, Level.SENTENCE])
@pytest.mark.parametrize("target", ["r", "s", "ch", "p", *patterns()])
def test_a_probe_has_ten_items_that_fit_its_goal(target, level):
    first, *others = (target,) if target in playable_sounds() else patterns()[target].parts
    goal = Goal(first, level=level, pattern=target if others else None, others=tuple(others))
    asks = [ask for _, ask, _ in probe_items(goal, Profile(), {}, ())]
    assert len(asks) == 10
    assert all(
        fits_goal(goal, each.prompt.sound, each.context, each.level, Support.INDEPENDENT) for each in asks
    )
    assert {each.prompt.sound for each in asks} >= set(goal.sounds[:2])


def test_a_probe_avoids_what_was_practised_and_what_was_probed_last():
    goal, drilled = replace(GOAL, contexts=("blend",)), {each.text for each in built_in("r")}
    first = [ask.prompt.text for _, ask, _ in probe_items(goal, Profile(), {}, ())]
    tried = {(text, True): 1 for text in first} | {("a big trumpet", False): 1}
    second = [ask.prompt.text for _, ask, _ in probe_items(goal, Profile(), tried, ())]
    assert not drilled.intersection(first)
    assert len({*first, *second} - {"trumpet"}) == 20


def test_a_probe_is_saved_once_with_its_recordings_and_counts(records, mia, pages):
    address = f"/children/{mia.id}/probe/{GOAL.id}"
    items = re.findall(r'name="item" value="([^"]+)"', pages.get(address).text)
    for _ in range(2):
        typed = {f"verdict-{at}": "good" if at else "close" for at in range(10)}
        sound = BytesIO(to_wav(spoken("ring"), 16000)), "take"
        pages.post(
            address, data=typed | {"item": items, "token": "once", "sound-0": sound, "modeled-1": "on"}
        )
    attempts = records.log.attempts(mia)
    assert [(each.has_recording, each.modelled) for each in attempts[:3]] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    assert (course_of(records, mia).own.history[0].count.fraction, len(attempts)) == ("9/10", 10)


def test_a_comment_from_a_stale_tab_replaces_another_only_when_she_says_so(pages, records, mia):
    field = f"comment-{mia.id}-{records.children.plan(mia).working_goals[0].key}"

    def save(text, **more):
        form = {"child": mia.id, field: text, f"was-{field}": "", **more}
        answer = pages.post("/reports", data=form, headers={"X-Requested-With": "fetch"}).json
        return answer.get("button"), [each.text for each in records.clinical.comments.of(mia).values()]

    assert save("From the first tab.") == (None, ["From the first tab."])
    assert save("From the second.") == ("Save mine over it", ["From the first tab."])
    assert save("From the second.", overwrite="yes") == (None, ["From the second."])
