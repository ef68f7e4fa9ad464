"""The child who is playing, as the records have them. What takes `Records` runs at the desk."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from roarbit.audio.speaker import Clip, read_clip
from roarbit.errors import UserError
from roarbit.practice import Coach, Kind, Prompt, Twin, built_in, model_file, picture_file
from roarbit.practice.selection.syllabus import WORD_LEVELS
from roarbit.records import Child, Records
from roarbit.records.tables.world import TREASURES
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import taught_sounds
from roarbit_scoring.results import Verdict


@dataclass
class Player:
    child: Child
    coach: Coach
    treasures: int
    learned: list[Prompt]
    """The pictured words that the child has said well, the latest first."""
    usual_voices: list[tuple[float, ...]]
    _uploads: dict[str, bytes] = field(default_factory=dict)
    _recordings: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def load(cls, records: Records, child: Child) -> "Player":
        """Read again before every mission, so that a new plan or rating counts from then."""
        current = records.children.get(child.id)
        if current is None:
            raise UserError(f"{child.name} has been deleted from this computer.")
        plan, history = records.children.plan(current), records.log.history(current)
        listed = records.lists.of_plan(plan)
        pictured = {
            (prompt.sound, prompt.text): prompt
            for prompt in (*(each for sound in taught_sounds() for each in built_in(sound)), *listed)
            if prompt.level in WORD_LEVELS and (prompt.picture or prompt.upload)
        }
        said = (
            (each.sound, each.word)
            for each in reversed(history)
            if each.verdict == Verdict.GOOD and each.kind in (Kind.PRACTICE, Kind.PLACEMENT)
        )
        return cls(
            current,
            Coach(
                current.profile,
                plan,
                history,
                listed=listed,
                session=records.log.session_at(current, datetime.now()) or "",
            ),
            records.world.all(current).get(TREASURES, 0),
            [pictured[key] for key in dict.fromkeys(said) if key in pictured],
            records.log.usual_voices(current),
            {each.upload: png for each in listed if each.upload and (png := records.lists.picture(each))},
            {
                each.recording: samples
                for each in listed
                if each.recording and (samples := records.lists.model(each)) is not None
            },
        )

    @property
    def done_today(self) -> int:
        return self.coach.done_today(datetime.now())

    @property
    def goal(self) -> int:
        return self.coach.plan.daily_dose

    def find_treasure(self, records: Records) -> None:
        records.world.put(self.child, TREASURES, self.treasures + 1)
        self.treasures += 1

    def picture(self, word: Prompt | Twin) -> Path | bytes | None:
        upload = self._uploads.get(word.upload) if isinstance(word, Prompt) else None
        return upload or picture_file(word.picture)

    def recording(self, word: Prompt | Twin) -> Floats | None:
        """The therapist's own model."""
        return self._recordings.get(word.recording) if isinstance(word, Prompt) else None

    def model(self, word: Prompt | Twin, voice: int = 0) -> Clip | None:
        if (samples := self.recording(word)) is not None:
            return Clip(samples).levelled()
        file = model_file(word, voice)
        return read_clip(file) if file else None
