"""A roster, copied goals, the archive and the screener."""

import re
from datetime import date

import pytest

from roarbit.clinic.roster import LIMITS, read_roster
from roarbit.errors import UserError
from roarbit.practice import Goal, Level, Plan, Profile, holds_gfta_word, make_prompt, picture_file
from roarbit.practice.dialects import dialects
from roarbit.practice.screening import Results, items
from roarbit.records import undoing
from roarbit.tables import tables_of_text
from roarbit.turns.badges import unarchived_badges
from roarbit_scoring.phonetics.lexicon import CONSONANTS
from roarbit_scoring.transcribing import likeliest
from tests.support.speech import spoken

TODAY = date(2027, 1, 2)
CLEAN = [("Mia Ruiz", 7, ["r", "s"]), ("Leo Chen", 5, ["fronting"])]


def read(text):
    return read_roster(tables_of_text(text, LIMITS), TODAY)


@pytest.mark.parametrize(
    "text",
    [
        'Name,Age,Sounds\nMia Ruiz,7,"r, s"\nLeo Chen,5,fronting',
        "Name,Age,Sounds\n---,---,---\nMia Ruiz,7,r s\nLeo Chen,5,fronting\n```",
        "Caseload 2027\n\nSTUDENT;AGE;TARGET SOUNDS\n\nMia Ruiz;7;/R/ and /S/\nLeo Chen;5;Fronting\n;;",
        "Student ID\tLast name\tFirst name\tDOB\tGoal\n"
        "1\tRuiz\tMia\t3/14/2019\tr s\n2\tChen\tLeo\t1/3/2021\tfronting",
        "Child's name|Date of birth|Sounds\nMia Ruiz|14.03.2019|r+s\nLeo Chen|01.03.2021|fronting",
        "Students\nName\tBirthday\tSounds\nMia Ruiz\t2019-03-14 00:00:00\tr/s\n"
        "Name\tBirthday\tSounds\nLeo Chen\tMarch 1, 2021\tfronting",
        "Name\tTeacher name\tAge\tSounds\nMia Ruiz\tMs. Oh\t7;9\tr & s\nLeo Chen\tMr. Li\t5 years\tfronting",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert [(each.name, each.age, each.targets, each.remarks) for each in read(text)] == [
        (*each, []) for each in CLEAN
    ]


@pytest.mark.parametrize(
    ("row", "remark"),
    [
        ("Mia,1/2/2020,r", "6 or 7, depending"),
        ("Mia,2020,r", "gives no age"),
        ("Mia,,fluency", "no sound"),
        (",,r", "no name"),
    ],
)
def test_what_is_unclear_is_left_empty_and_named(row, remark):
    [pupil] = read(f"Name,DOB,Sounds\n{row}")
    assert (pupil.age, remark in " ".join(pupil.remarks)) == (None, True)


@pytest.mark.parametrize("text", ["Mia,7\nLeo,5", "Name\n" + "Mia\n" * 201])
def test_a_roster_with_no_header_or_too_many_children_is_refused(text):
    with pytest.raises(UserError, match=r"needs a column|at most 200"):
        read(text)


def test_a_numbered_student_is_no_header():
    assert [each.name for each in read("Student\nStudent 1\nStudent 2")] == ["Student 1", "Student 2"]


def test_a_roster_is_added_once_and_a_known_name_comes_unchecked(records, mia, pages):
    html = pages.post("/roster/read", data={"rows": "Name,Age\nMIA,7\n<b>Leo,5"}).json["html"]
    assert re.findall(r'aria-label="Add ([^"]+)" checked', html) == ["&lt;b&gt;Leo"]
    typed = {"row": "2", "name-2": "Leo", "age-2": "5", "sounds-2": "r, fronting", "token": "once"}
    assert pages.post("/roster", data=typed | {"sounds-2": "rr"}).status_code == 400
    for _ in range(2):
        pages.post("/roster", data=typed)
    assert records.children.plan(records.children.named("Leo")).sounds == ("r", "k", "g", "sh")


def test_goals_are_copied_without_their_baseline_and_one_undo_takes_all_back(records, mia, pages):
    goal = Goal("s", ("blend",), Level.WORD, baseline=20, id="s")
    records.children.set_plan(mia, Plan("s", goals=(goal,)))
    leo, zoe = records.children.add("Leo"), records.children.add("Zoe")
    records.children.set_plan(zoe, Plan("k", goals=(Goal("k"),)))
    pages.post(f"/children/{mia.id}/plan/copy", data={"goal": "s", "child": [leo.id, zoe.id]})
    [copy] = records.children.plan(leo).working_goals
    assert (copy.criterion, copy.baseline, records.children.plan(zoe).sounds) == (
        goal.criterion,
        None,
        ("k", "s"),
    )
    undoing.undo(records, records.changes.latest_id())
    assert [records.children.plan(each).sounds for each in (leo, zoe)] == [("r",), ("k",)]


def test_an_archived_child_is_in_no_list_and_comes_back_whole(records, mia, pages):
    records.children.set_plan(mia, Plan("k"))

    def is_listed():
        return {f'value="{mia.id}"' in pages.get(each).text for each in ("/tally", "/reports")} | {
            mia in unarchived_badges(records)
        }

    pages.post(f"/children/{mia.id}/archive")
    assert (is_listed(), "Bring back" in pages.get("/").text) == ({False}, True)
    pages.post(f"/children/{mia.id}/archive", data={"back": ""})
    assert is_listed() == {True}


def answers(say):
    return {text: [say(slot) or slot.phone for slot in item.slots] for text, item in items().items()}


def test_the_screener_covers_the_consonants_by_position_with_pictures_of_its_own():
    made = Results(answers(lambda _: None), Profile()).inventory
    lacking = {
        position: " ".join(sorted(set(CONSONANTS) - set(made[position])))
        for position in ("initial", "medial", "final")
    }
    assert lacking == {"initial": "DH NG ZH", "medial": "Y", "final": "DH HH W Y ZH"}
    for text, item in items().items():
        assert picture_file(item.word.picture)
        assert not holds_gfta_word(make_prompt(text, sound="r")) if "R" in item.word.pronunciation else True


@pytest.mark.parametrize(
    ("say", "drafts"),
    [
        (lambda slot: None, []),
        (lambda slot: {"K": "T", "G": "D"}.get(slot.phone), [("fronting", ("k", "g"), None)]),
        (lambda slot: {"S": "T", "Z": "D"}.get(slot.phone), [("stopping", ("s", "z"), None)]),
        (lambda slot: {"R": "W"}.get(slot.phone), [("gliding", ("r",), None)]),
        (
            lambda slot: "-" * ((slot.phone, slot.position) == ("S", "cluster")),
            [("cluster_reduction", ("s",), None)],
        ),
        (lambda slot: {"S": "~"}.get(slot.phone), [(None, ("s",), "slushy")]),
        (lambda slot: {"TH": "F"}.get(slot.phone), [(None, ("th",), "f")]),
    ],
)
def test_errors_become_patterns_and_draft_goals(say, drafts):
    found = Results(answers(say), Profile())
    assert [(goal.pattern, goal.sounds, goal.instead) for goal in found.drafts] == drafts
    assert len(found.answers) - found.correct == sum(
        bool(say(slot)) for each in items().values() for slot in each.slots
    )


def test_a_dialects_own_forms_are_no_errors():
    said = answers(
        lambda slot: {("TH", "final"): "F", ("DH", "medial"): "D", ("NG", "final"): "N"}.get(
            (slot.phone, slot.position)
        )
    )
    plain, own = (
        Results(said, Profile(dialect=forms))
        for forms in ((), dialects().profiles["African American English"])
    )
    assert (len(plain.answers) - plain.correct, own.correct, own.errors) == (3, len(own.answers), {})


@pytest.mark.parametrize(
    ("asked", "said", "heard"), [("K IY1", "key", "K"), ("K IY1", "tea", "T"), ("S N OW1", "no", "-")]
)
def test_the_judge_proposes_what_was_said(scorer, asked, said, heard):
    assert likeliest(scorer.listen(spoken(said)), asked, {0: ["T", "D", "-"]}) == {0: heard}


def test_a_screening_is_saved_word_by_word_and_its_drafts_go_into_the_plan(records, mia, pages):
    address = f"/children/{mia.id}/screener/first"
    for text, said in answers(lambda slot: {"K": "T"}.get(slot.phone)).items():
        pages.post(address, data={"word": text} | {f"said-{at}": each for at, each in enumerate(said)})
    assert pages.post(address, data={"word": "dog", "said-0": "D", "said-1": "?"}).status_code == 400
    assert "/k/ (fronting)" in pages.get(f"{address}/results").text
    pages.post(f"{address}/results", data={"goal": "0"})
    assert [(each.pattern, each.sounds) for each in records.children.plan(mia).working_goals] == [
        ("fronting", ("k",))
    ]
