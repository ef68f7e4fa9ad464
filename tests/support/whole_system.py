"""Three homes, two of whose children are siblings, two clinics and a bad folder, doing everything at random.

python -m tests.support.whole_system [--minutes 5] [--first-seed 0] [--steps 300]
"""

import argparse
import gzip
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import count
from pathlib import Path
from unittest import mock

import numpy as np

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.outputs.session_note import session_note
from roarbit.clinic.review.progress import Review
from roarbit.errors import UserError
from roarbit.practice import Goal, Plan, make_prompt
from roarbit.practice.progress.history import day_of
from roarbit.practice.progress.period import Period
from roarbit.records import Cueing, ErasedError, Records, erasing, thinning, undoing
from roarbit.records.exchange import envelope, packing, rounds, shared_folder, transfer
from roarbit.records.exchange.keys import keys_of
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from roarbit.records.storage.database import new_id
from roarbit.records.tables import deliveries, plans
from roarbit.records.tables.settings import LocalSettings
from roarbit_scoring import Verdict
from tests.support.post import recorded
from tests.support.practised import log_try
from tests.support.syncing import Cloud

FAMILIES = {"park": ("Quenby", "Quillon"), "diaz": ("Xiomara",), "oduya": ("Zebulon",)}
DAY_S = 86_400
_START = datetime(2027, 3, 1, 12)
_KEPT_DAYS = 8  # few enough that a short run has recordings to thin


@dataclass
class Computer:
    name: str
    records: Records
    folder: Path
    sends: str
    wrong_by_s: float = 0
    erased: set = field(default_factory=set)
    backups: list = field(default_factory=list)
    past: dict = field(default_factory=dict)
    """For a child and a day gone by: what had happened by then, and the figures that it gave."""

    def text(self):
        """All that it holds, but for sound and the marks of what it has erased."""
        database = self.records.database
        tables = set(database.column("SELECT name FROM sqlite_master WHERE type = 'table'"))
        tables -= {"recordings", "small_recordings", "details", "tallies", "erased"}
        return "".join(repr(database.rows(f"SELECT * FROM {table}")) for table in tables)


@dataclass(frozen=True)
class Person:
    """Whom a record is really of. Each has a name, an age and a daily dose that no other has."""

    family: str
    name: str
    age: int

    @property
    def dose(self):
        return 200 + self.age


class System:
    def __init__(self, seed, folder, stack):
        self.rng, self._folder, self._stack = random.Random(seed), folder, stack
        self._numbers, self.now_s, self._at = count(), _START.timestamp(), None
        self.done = Counter()
        for patch in (
            mock.patch("time.time", self._clock),
            mock.patch("time.time_ns", lambda: int(self._clock() * 1e9)),
            mock.patch("secrets.token_hex", lambda size: self.rng.randbytes(size).hex()),
            mock.patch.object(envelope.Key, "derive", lambda key: key.code.encode().ljust(32)[:32]),
            mock.patch.dict(packing.ROOM_BYTES, {Scope.SHARED: 30_000, Scope.PRACTICE: 30_000}),
            *(mock.patch.object(each, "KEPT_DAYS", _KEPT_DAYS) for each in (deliveries, thinning)),
        ):
            stack.enter_context(patch)
        self.cloud, self.people, self.tries, self.post = Cloud(self.rng), {}, {}, []
        self.homes = {name: self._computer(name, [name], "practice") for name in FAMILIES}
        self.clinics = [self._computer(name, list(FAMILIES), "plan") for name in ("school", "hospital")]
        self._mixed = {name: {name} for name in FAMILIES}
        """The families whose plans an SLP has let each family have, by mistake."""
        self._beyond_recall = set()
        for family, names in FAMILIES.items():
            for name in names:
                self._add(self.homes[family], Person(family, name, 4 + len(self.people)))
        for id_, clinic in zip(list(self.people), self.clinics, strict=False):
            person = self.people[id_]
            self._add(clinic, replace(person, name=f"Pupil{4 + len(self.people)}", age=4 + len(self.people)))
        for computer in self.computers:
            self.restart_sharing(computer)

    def _clock(self):
        return self.now_s + (self._at.wrong_by_s if self._at else 0)

    def _new_records(self):
        (folder := self._folder / f"records-{next(self._numbers)}").mkdir()
        records = self._stack.enter_context(Records.open(folder))
        records.database.run("PRAGMA synchronous = OFF")
        LocalSettings(records.database).put("computer", new_id()[:8])
        return records

    def _computer(self, name, families, sends):
        self.cloud.add(name, root := self._folder / name, families, sends)
        return Computer(name, self._new_records(), root if sends == "plan" else root / name, sends)

    def _add(self, computer, person):
        self.people[computer.records.children.add(person.name, person.age).id] = person

    @property
    def computers(self):
        return [*self.homes.values(), *self.clinics]

    def _child(self, computer):
        children = computer.records.children.all()
        return self.rng.choice(children) if children else None

    # What people do. Each takes the computer that it is done at.

    def _sitting(self, computer, child, **options):
        rng, chance = self.rng, self.rng.choice([0.2, 0.95, 0.95])
        with computer.records.database.transaction():
            for at in range(rng.choice([3, 4, 10, 12])):
                noise = np.random.default_rng(rng.getrandbits(30)).normal(0, 0.1, 800).astype(np.float32)
                score, now = 90 if rng.random() < chance else 20, datetime.fromtimestamp(self._clock() + at)
                samples = noise if at < 2 else None
                attempt = log_try(computer.records, child, score=score, samples=samples, now=now, **options)
                self.tries[attempt] = computer.name
        self.now_s += 15

    def play(self, home):
        self._sitting(home, self._child(home))

    def choose_sound(self, home):
        home.records.children.choose_sound(self._child(home), self.rng.choice("rrk"), None)

    def live_session(self, clinic, child):
        self._sitting(clinic, child, slp_verdict=Verdict.GOOD, cueing=Cueing.NONE)

    def plan(self, clinic, child):
        """A new goal, a correction, or only other words."""
        records, rng = clinic.records, self.rng
        person = self.people[records.joins.records_of(child).lead]
        listed = records.lists.save(f"{person.name}'s {new_id()[:4]}", [make_prompt("ring", sound="r")])
        goal = next(iter(records.children.plan(child).goals), None)
        edit = rng.choice(["new", "correction", "words", "words"]) if goal else "new"
        if edit != "words":
            goal = Goal(
                "r", percent=rng.randint(60, 90), sessions=2, id=new_id() if edit == "new" else goal.id
            )
        with records.changes.recording("Saved.", "plan", [child.id]):
            records.children.set_plan(child, Plan(lists=(listed.id,), daily_dose=person.dose, goals=(goal,)))

    def rate(self, clinic, child):
        if attempts := clinic.records.log.attempts(child):
            clinic.records.judgements.rate(self.rng.choice(attempts).id, self.rng.random())

    def _mix(self, ids):
        families = set().union(*(self._mixed[self.people[id_].family] for id_ in ids))
        self._mixed |= dict.fromkeys(families, families)

    def join(self, clinic, child):
        """More often than not, by mistake."""
        records, other = clinic.records, self._child(clinic)
        both_homes = self.rng.random() < 0.3
        ids = [*records.children.ids(child), *records.children.ids(other)]
        if both_homes or not (records.joins.homes(child) and records.joins.homes(other)):
            self._mix(ids)
        with records.changes.recording("Joined.", "join", [child.id, other.id]):
            choices = self.rng.sample(["age", "plan", "rhotic"], self.rng.randrange(3))
            records.joins.join(child, other, choices, both_homes=both_homes)

    def part(self, clinic, child):
        records = clinic.records
        for join in records.joins.of(child)[:1]:
            with records.changes.recording("Parted.", "join", records.children.ids(child)):
                records.joins.undo(child, join.ids)

    def undo(self, clinic):
        if changes := clinic.records.changes.all():
            with suppress(UserError):  # it has been changed again since
                undoing.undo(clinic.records, self.rng.choice(changes[:3]).id)

    def _lose_what_was_lent(self):
        """A clinic that no longer has a record cannot take back what it sent under it."""
        self._beyond_recall |= {family for family, mixed in self._mixed.items() if len(mixed) > 1}

    def erase(self, clinic, child):
        self._lose_what_was_lent()
        clinic.erased |= set(clinic.records.children.ids(child))
        erasing.erase_child(clinic.records, child)

    def back_up(self, computer):
        backup.back_up(computer.records, file := self._folder / f"backup-{next(self._numbers)}")
        computer.backups.append((file, set(computer.erased)))

    def restore(self, computer):
        if computer.backups:
            file, erased = self.rng.choice(computer.backups)
            backup.restore(computer.records, file, bring_back=False)
            computer.erased |= {id_ for id_ in erased if not computer.records.children.get(id_)}

    def replace_computer(self, computer):
        """The new one gets the newest backup, which may be out of date."""
        if computer.backups:
            self._lose_what_was_lent()
            file, erased = computer.backups[-1]
            computer.records, computer.erased, computer.past = self._new_records(), set(erased), {}
            backup.restore(computer.records, file)
            self.restart_sharing(computer)

    def thin(self, computer):
        self.done["recordings thinned"] += thinning.thin(computer.records, date.today())

    def stop_sharing(self, computer):
        if computer.sends == "plan":
            shared_folder.choose_clinic_folder(computer.records, None)
        else:
            shared_folder.share_from_home(computer.records, self._child(computer), None)

    def restart_sharing(self, computer):
        if computer.sends == "plan":
            shared_folder.choose_clinic_folder(computer.records, computer.folder)
        for child in computer.records.children.all() if computer.sends == "practice" else ():
            if not computer.records.mailboxes.of(child):
                shared_folder.share_from_home(computer.records, child, computer.folder)

    def set_clock(self, computer):
        computer.wrong_by_s = DAY_S * self.rng.choice([0, 0, 0, 365, 3, -3, -4000])

    def _codes(self, family):
        records = self.homes[family].records
        return [keys_of(records, child.id)[0].code for child in records.children.all()]

    def make_round(self, computer):
        """The SLP types the code of each file that waits for one, but brings nobody back."""
        for trouble in rounds.make_round(computer.records, computer.sends):
            for code in self._codes(trouble.path.parent.name) if trouble.needs_code else ():
                with suppress(UserError):
                    rounds.receive(computer.records, trouble.path, "plan", code)

    def email_practice(self, home):
        files = []
        sent = transfer.export_to(home.records, self._child(home), files.append, Scope.PRACTICE)
        self.post.append((self.rng.choice(self.clinics), files[0], sent.code))

    def email_plan(self, clinic, child):
        for id_ in clinic.records.joins.homes(child):
            files = []
            transfer.export_to(clinic.records, child, files.append, Scope.PLAN, home=id_)
            self._check_file(clinic, files[0], id_)
            self.post.append((self.homes[self.people[id_].family], files[0], None))

    def open_email(self, computer):
        """Any that was ever sent to it, however old."""
        if waiting := [each for each in self.post if each[0] is computer]:
            with suppress(ErasedError):
                transfer.import_bytes(computer.records, *self.rng.choice(waiting)[1:])

    def step(self):
        rng, computer = self.rng, self.rng.choice([*self.computers, *self.clinics])
        anywhere = {self.make_round: 14, self.open_email: 2, self.back_up: 2, self.restore: 1}
        anywhere |= {
            self.replace_computer: 0.3,
            self.stop_sharing: 0.7,
            self.restart_sharing: 2,
            self.set_clock: 1,
            self.thin: 2,
        }
        at_home = {self.play: 14, self.choose_sound: 1, self.email_practice: 2}
        of_a_child = {self.live_session: 3, self.plan: 5, self.rate: 2, self.join: 2.5, self.part: 3}
        of_a_child |= {self.erase: 0.3, self.email_plan: 2}
        child = self._child(computer)
        own = at_home if computer.sends == "practice" else {self.undo: 2} | (of_a_child if child else {})
        actions = anywhere | own
        [action] = rng.choices(list(actions), list(actions.values()))
        self._at = computer
        action(computer, *[child] * (action in of_a_child))
        self._at = None
        self.done[action.__name__] += 1
        self.now_s += rng.choice([1, 60, 60, 3600, DAY_S / 2, DAY_S])
        (self.cloud.catch_up if rng.random() < 0.3 else self.cloud.misbehave)()
        self.check(computer)

    # What must hold.

    def _check_file(self, clinic, file, record):
        known = dict(clinic.records.database.rows("SELECT salt, code FROM codes WHERE child = ?", record))
        text = gzip.decompress(envelope.unseal(file, known, None).contents).decode("latin-1")
        assert file[10] == len(known), "another code opens it"
        for id_, person in self.people.items():
            assert id_ == record or not (id_ in text or f'"{person.name}\\"' in text), person

    def _check_home(self, home, *, is_settled=False):
        text, records = home.text(), home.records
        may_have = (
            self._mixed[home.name] if not is_settled or home.name in self._beyond_recall else {home.name}
        )
        assert [(each.name, each.profile.age) for each in records.children.all()] == [
            (each.name, each.age) for each in self.people.values() if each.name in FAMILIES[home.name]
        ]
        doses = {
            each.plan.daily_dose for child in records.children.all() for each in records.children.plans(child)
        }
        for id_, person in self.people.items():
            assert (id_ in text) == (person.name in FAMILIES[home.name]), person
            assert person.family in may_have or not (person.name in text or person.dose in doses), person
        assert {self.tries[each] for each in records.database.column("SELECT attempt FROM judgements")} <= {
            home.name
        }

    def _news_until(self, clinic, child, day):
        """All that a figure for the time up to that day may rest on."""
        records = clinic.records
        tries = [
            (each.id, each.standing, each.standing_judge)
            for each in records.log.attempts(child)
            if each.day <= str(day)
        ]
        stored = [
            (each.key, plans.stored(each)) for each in plans.Plans(records.database).documents(child.id)
        ]
        # A plan that came before one of those days' plans is theirs too, whatever its clock said.
        theirs = max(
            (at + 1 for at, (_, each) in enumerate(stored) if day_of(each.since_ms) <= day), default=0
        )
        wordings = []
        for at, (_, each) in enumerate(stored):
            for goal in each.plan.goals if each.plan else ():
                is_known = any(goal.id == old.id for old in wordings)
                if (at < theirs or is_known) and [goal] != wordings[-1:]:
                    wordings.append(goal)
        return sorted(tries), [key for key, _ in stored[:theirs]], wordings

    def _figures_until(self, clinic, child, day):
        records = clinic.records
        review = Review(records, child, "r", Period(last=day), date.today())
        points = [
            (each.met_on, [(step.last, step.count) for step in each.practice.history + each.own.history])
            for each in review.goals
        ]
        live = {each.session for each in review.attempts if each.is_live and each.day < str(day)}
        notes = sorted(session_note(records, child, records.log.of_session(child, each)) for each in live)
        return progress_note(review), points, notes

    def _check_past(self, clinic):
        """Only news of those days may change their figures: a late file, a rating or a correction."""
        yesterday = date.today() - timedelta(1)
        for child in clinic.records.children.all():
            past = clinic.past.setdefault(frozenset(clinic.records.children.ids(child)), {})
            for day in {yesterday, *self.rng.sample(sorted(past), min(len(past), 2))}:
                news, figures = self._news_until(clinic, child, day), self._figures_until(clinic, child, day)
                if day in past and past[day][0] == news:
                    assert past[day][1] == figures, (child.name, day, past[day][1], figures)
                    self.done["past figures compared"] += 1
                past[day] = news, figures

    def _check_erased(self, clinic):
        text = clinic.text()
        for id_ in clinic.erased:
            person = self.people[id_]
            is_lent_on = len(self._mixed[person.family]) > 1 or FAMILIES[person.family][1:]
            assert id_ not in text and (is_lent_on or person.name not in text), person

    def check(self, computer):
        if computer.sends == "practice":
            self._check_home(computer)
        else:
            self._check_erased(computer)
            self._check_past(computer)

    def settle(self):
        """Clocks are put right, joins undone and sharing restarted. Two days on, the folder works."""
        for computer in self.computers:
            computer.wrong_by_s = 0
            self.restart_sharing(computer)
            while joined := [
                each for each in computer.records.children.all() if computer.records.joins.of(each)
            ]:
                self.part(computer, joined[0])
        self.now_s += 2 * DAY_S
        for _ in range(40):
            for computer in self.computers:
                self.make_round(computer)
                self.now_s += 1
            if not self.cloud.catch_up():
                return
        raise AssertionError("the folder never goes quiet")

    def check_settled(self):
        for home in self.homes.values():
            self._check_home(home, is_settled=True)
            for child in home.records.children.all():
                ours = home.records.log.attempts(child)
                for clinic in (each for each in self.clinics if child.id not in each.erased):
                    self.check(clinic)
                    theirs = {each.id: each.standing for each in clinic.records.log.attempts(child)}
                    assert {each.id: each.standing for each in ours}.items() <= theirs.items()
                    since = clinic.records.deliveries.thinned_before(child)
                    sounds = {each.id for each in ours if each.has_recording and each.day >= since}
                    assert sounds <= recorded(clinic.records)
                    assert clinic.records.readers.awaited(child) == 0 or self.done["replace_computer"]
                    assert clinic.records.children.plan(child) == (plan := home.records.children.plan(child))
                    assert all(map(home.records.lists.get, plan.lists)) or self._beyond_recall
                    self.done["readers with everything"] += 1


def run(seed, steps, folder):
    """Says how often each thing was done."""
    with ExitStack() as stack:
        system = System(seed, folder, stack)
        try:
            for _ in range(steps):
                system.step()
            system.settle()
            system.check_settled()
        except Exception as error:
            error.add_note(f"Seed {seed}, with {steps} steps.")
            raise
    return system.done


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("--minutes", 5.0), ("--first-seed", 0), ("--steps", 300)):
        parser.add_argument(name, type=type(usual), default=usual)
    options, done, began = parser.parse_args(), Counter(), time.monotonic()
    for seed in count(options.first_seed):
        print(f"seed {seed}", flush=True)
        with (
            tempfile.TemporaryDirectory() as folder,
            mock.patch.dict("os.environ", ROARBIT_HOME=f"{folder}/unused"),
        ):
            done += run(seed, options.steps, Path(folder))
        if time.monotonic() - began > 60 * options.minutes:
            break
    print(dict(done.most_common()))


if __name__ == "__main__":
    main()
