"""What a release stored opens whole. Never remake the files in `released`: a new format adds its own.

`N-as-read.json` is what the release that wrote the files of version N read from each of them. The
`mixed-up` files are of two families whose children a clinic joined by mistake.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins

from roarbit.practice import Plan
from roarbit.records import Records, undoing
from roarbit.records.exchange import transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from tests.support.post import recorded, send

RELEASED = Path(__file__).with_name("released")
AS_READ = {
    name: children
    for file in sorted(RELEASED.glob("*-as-read.json"))
    for name, children in json.loads(file.read_bytes()).items()
}


def ways(names):
    return [(name, way) for name in names for way in (["live", "backup"] if "sqlite" in name else ["file"])]


def opened(home, name, way):
    home.mkdir()
    if way == "live":
        shutil.copy(RELEASED / name, home / "roarbit.sqlite3")
    records = Records.open()
    if way == "backup":
        assert "damaged" not in backup.restore(records, RELEASED / name).summary
    if way == "file":
        transfer.import_file(records, RELEASED / name, "released")
    return records


def digest(data):
    return data and hashlib.sha256(data).hexdigest()[:16]


def read(records, child):
    plan, own = records.children.plan(child), records.clinical
    return {
        "rhotic": child.profile.rhotic,
        "gfta_retest": child.profile.gfta_retest,
        "dialect": child.profile.dialect,
        "archived": child.id in records.children.archived(),
        "own": {
            shelf.kind: to_builtins(shelf.of(child))
            for shelf in (own.entries, own.notes, own.comments, own.screenings)
        },
        "plan": to_builtins(plan) | {"goals": to_builtins(plan.working_goals)},
        "plans": to_builtins(records.children.plans(child)),
        "world": records.world.all(child),
        "groups": [group.name for group in records.groups.all() if child in group.children],
        "words": [
            to_builtins(word)
            | {"picture_bytes": digest(records.lists.picture(word))}
            | {"model_bytes": digest(records.lists.media(word.recording))}
            for word in records.lists.of_plan(plan)
        ],
        "refits": to_builtins(records.adaptations.refits(child, "r")),
        "treasures": records.world.all(child).get("treasures"),
        "stars": sorted(records.stars.of(child)),
        "attempts": [
            each.as_dict()
            | records.log.details(each.id).as_dict()
            | {"sampled": each.sampled, "spent_ms": each.spent_ms, "taught": each.taught}
            | {
                "audio": digest(
                    records.database.value("SELECT audio FROM recordings WHERE attempt = ?", each.id)
                )
            }
            for each in records.log.attempts(child)
        ],
    }


def as_then(now, then):
    """`now`, less the fields that have been added since."""
    if isinstance(then, dict):
        return {key: as_then(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize(("name", "way"), ways(AS_READ))
def test_everything_reads_as_the_release_read_it(home, name, way):
    expected = json.loads(json.dumps(AS_READ[name]))
    for child in expected.values() if name.startswith("1") else ():
        del child["plan"]["rest_when_stuck"]  # the rule is gone
        child["plan"]["goals"] = [child["plan"].pop("goal")]  # a plan may now have several
        child["stars"].sort()
        for attempt in child["attempts"]:
            del attempt["session"]  # a session is now a sitting
    with opened(home, name, way) as records:
        now = {child.name: read(records, child) for child in records.children.all()}
        assert now.keys() == expected.keys()
        assert as_then(json.loads(json.dumps(now)), expected) == expected
        assert not list(home.glob("transit-*"))


@pytest.mark.parametrize(("name", "way"), ways(["1.sqlite3", "1.roarbit"]))
def test_the_smallest_files_open_too(home, name, way):
    with opened(home, name, way) as records:
        child = records.children.named("Zoë")
        good, rated = records.log.spoken(child)
        assert (good.word, good.score, rated.verdict, rated.standing) == ("ring", 90, "close", "good")
        assert len(records.log.samples(good.id)) > 3000
        assert records.log.details(good.id).sounds[0].heard == "r"
        plan = records.children.plan(child)
        assert (plan.daily_dose, [each.text for each in records.lists.of_plan(plan)]) == (60, ["rabbit"])


@pytest.mark.parametrize(("name", "way"), ways(["1-home.sqlite3", "1-practice.roarbit"]))
def test_old_attempts_fall_into_sittings_and_get_the_new_fields(home, name, way):
    """The game was left open for three days, and started again in the middle of the third."""
    with opened(home, name, way) as records:
        [child] = [each for each in records.children.all() if each.name != "Léo"]
        attempts = records.log.attempts(child)
        assert len({(each.day, each.session) for each in attempts}) == 4
        assert records.tallies.session_count(child) == len({each.session for each in attempts}) == 4
        assert [each.kind for each in attempts if not each.modelled] == ["probe", "listening"]
        assert {(each.nearness, each.game, each.guide) for each in attempts} == {(None, "", "")}
        assert [each.since_ms for each in records.children.plans(child)] == [0]


def test_an_old_home_and_an_old_clinic_carry_on(home, computer):
    clinic = computer()
    backup.restore(clinic, RELEASED / "1-clinic.sqlite3")
    with opened(home, "1-home.sqlite3", "live") as records:
        [child] = [each for each in records.children.all() if each.name != "Léo"]
        before = recorded(clinic)
        received = send(records, child, clinic)
        assert "1 new trial, 1 recording" in received.summary
        assert len(recorded(clinic) - before) == 1
        assert (clinic.children.all(), clinic.joins.of(received.child)) == ([received.child], [])
        assert clinic.deliveries.missing(received.child) == {}


@pytest.mark.parametrize(("name", "expected"), [("1.sqlite3", False), ("1-clinic.sqlite3", True)])
def test_an_old_clinic_needs_a_pin_and_an_old_home_does_not(home, name, expected):
    with opened(home, name, "live") as records:
        assert records.pin.is_needed() is expected


def test_a_clinics_pin_still_opens_it(home):
    with opened(home, "2-clinic.sqlite3", "live") as records:
        assert records.pin.matches("2468")


@pytest.mark.parametrize("way", ["live", "backup"])
def test_a_clinic_of_version_3_still_takes_back_what_it_lent(home, computer, way):
    backup.restore(family := computer(), RELEASED / "3-home.sqlite3")
    with opened(home, "3-clinic.sqlite3", way) as clinic:
        [joined], [zoe] = clinic.children.all(), family.children.all()
        assert (family.children.plan(zoe).daily_dose, len(clinic.erased.ids())) == (60, 1)
        clinic.joins.undo(joined, clinic.children.ids(joined))
        send(clinic, zoe, family, Scope.PLAN)
    assert (family.children.plan(zoe), family.lists.index()) == (Plan("k", "t"), [])


def test_the_changes_that_version_3_kept_can_be_undone(home):
    with opened(home, "3-clinic.sqlite3", "live") as clinic:
        for change in clinic.changes.all():
            undoing.undo(clinic, change.id)
        assert (clinic.lists.index()[0][2], clinic.children.plan(*clinic.children.all())) == (
            ["rabbit", "rat"],
            Plan(),
        )
