"""The child who is playing, as the records have them. Methods that take `Records` run on the worker."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roarbit.errors import UserError
from roarbit.practice import WORD_LEVELS, Coach, Kind, Prompt, Twin, built_in, picture_file
from roarbit.practice.selection.dose import plan_for_mission, plan_for_words
from roarbit.records import Child, Records
from roarbit.records.refitting import adaptation_for
from roarbit.turns.badges import badges
from roarbit.turns.live_scorer import LiveScorer
from roarbit.turns.steering import Steer
from roarbit.world.state import World
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import playable_sounds
from roarbit_scoring.results import Verdict

if TYPE_CHECKING:
    from roarbit_scoring import Scorer


@dataclass
class Player:
    child: Child
    coach: Coach
    session: str | None
    """The id of the session that is under way."""
    world: dict[str, Any]
    """What the child owns, as it is stored."""
    taught: list[Prompt]
    """The pictured words that the child has said well, the latest first."""
    badge: int = 0
    """The number of the child's own picture."""
    _uploads: dict[str, bytes] = field(default_factory=dict)
    _recordings: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def load(
        cls,
        records: Records,
        child: Child,
        now: datetime,
        rng: random.Random | None = None,
        *,
        words: Sequence[str] = (),
        steer: Steer | None = None,
    ) -> "Player":
        """Called before every mission, so that a new plan or rating counts from then.

        The mission is for the goal whose turn it is or, if an adult has named `words`, for their sound.
        """
        current = records.children.get(child.id)
        if current is None:
            raise UserError(f"{child.name} has been deleted from this computer.")
        attempts = records.log.attempts(current)
        whole = records.children.plan(current)
        listed = records.lists.of_plan(steer.lists_of(whole) if steer else whole)
        if words:
            plan = plan_for_words(whole, words)
        else:
            plan = plan_for_mission(whole, current.profile, attempts, now.date(), listed)
        plan = steer.applied_to(plan) if steer else plan
        sounds = {each.sound for each in attempts}.intersection(playable_sounds())
        pictured = {
            (prompt.sound, prompt.text): prompt
            for prompt in (*(each for sound in sounds for each in built_in(sound)), *listed)
            if prompt.level in WORD_LEVELS and (prompt.picture or prompt.upload)
        }
        said = (
            (each.sound, each.word)
            for each in reversed(attempts)
            if each.standing == Verdict.GOOD and each.counts and each.kind in (Kind.PRACTICE, Kind.PLACEMENT)
        )
        return cls(
            current,
            Coach(current.profile, plan, attempts, listed=listed, rng=rng),
            records.log.session_at(current, now),
            records.world.all(current),
            [pictured[key] for key in dict.fromkeys(said) if key in pictured],
            badges(records)[current],
            _uploads={
                each.upload: png for each in listed if each.upload and (png := records.lists.picture(each))
            },
            _recordings={
                each.recording: samples
                for each in listed
                if each.recording and (samples := records.lists.model(each)) is not None
            },
        )

    @property
    def world_today(self) -> World:
        """The child's world, for reading only: a change made in it is not saved."""
        return World(self.world, date.today())

    @property
    def sound(self) -> str:
        return self.coach.plan.sound

    @property
    def needs_adult(self) -> bool:
        return self.coach.plan.needs_adult(self.sound)

    def live_scorer(self, records: Records, scorer: "Scorer") -> LiveScorer:
        return LiveScorer(
            scorer,
            self.child.profile.age,
            adaptation_for(records, self.child, self.sound, scorer),
            records.log.usual_voices(self.child),
            self.recording,
        )

    def picture(self, word: Prompt | Twin) -> Path | bytes | None:
        upload = self._uploads.get(word.upload) if isinstance(word, Prompt) else None
        return upload or picture_file(word.picture)

    def recording(self, word: Prompt | Twin) -> Floats | None:
        """The SLP's own recording of the word, if there is one."""
        return self._recordings.get(word.recording) if isinstance(word, Prompt) else None
