"""What the game asks in one turn, and how it replies."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from roarbit.practice.content.prompts import Level, Prompt, Twin
from roarbit.practice.plan import Feedback
from roarbit_scoring.phonetics.mouth import Part, Pose
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.results import Verdict


class Kind(StrEnum):
    PRACTICE = "practice"
    PLACEMENT = "placement"
    PROBE = "probe"
    SHAPING = "shaping"
    """A guided try in a lesson. It never counts towards accuracy or a goal."""
    LISTENING = "listening"
    """Nothing was said: the child picked a picture, rightly (`good`) or not (`not_yet`)."""


class Effort(IntEnum):
    """What a real try is worth in a game."""

    TRIED = 0
    NEARER = 1
    GOOD = 2


SWEEP = "sweep"
"""The `game` of a new child's first tries."""
GROWN_UP = "grown_up"
"""The name of the cue in which a grown-up helps by hand or with a mirror."""


@dataclass(frozen=True)
class Cue:
    """How to make the sound: a mouth that moves from one pose to another, with a part of it pointed out."""

    guide: str
    start: Pose
    aim: Pose
    part: Part
    claim: str = ""
    """If `start` is what the child probably did, the line that says so."""


@dataclass(frozen=True)
class Take:
    """A word as one of the game's voices says it."""

    word: Prompt | Twin
    voice: int = 0
    subtlety: int = 0
    """0 if it is said well; otherwise its sound is wrong, plainly at 1 and less so above."""


@dataclass(frozen=True)
class Ask:
    """Say `lines`, then the model if `model`, then `lines_after`; then listen, or offer `choices`."""

    prompt: Prompt
    kind: Kind
    level: Level
    context: str
    taught: tuple[int, ...] = ()
    """For `Scorer.score`, as is `strictness`."""
    strictness: int = 0
    cued: bool = False
    reason: tuple[str, ...] = ()
    """Lines that give a reason to say it. A mission puts them after `lines`, the first time."""
    lines: tuple[str, ...] = ()
    lead_in: tuple[Prompt, ...] = ()
    """Lines of a story that the child only hears, before this one."""
    model: bool = True
    """Whether the word is spoken first. Otherwise the child names its picture, or reads it."""
    lines_after: tuple[str, ...] = ()
    cue: Cue | None = None
    """Shown for the whole turn."""
    feedback: Feedback | None = None
    """None in a probe or a story. With `SELF_RATING`, the child rates a try before seeing its verdict."""
    retry: bool = False
    """Whether it follows a miss: the same prompt again, or a part of it."""
    held: bool = False
    """Whether it ends on the sound, drawn out."""
    display: float = 0.0
    """How strongly to show the live picture of the sound: 1 at first, and 0 once the sound is steady."""
    choices: tuple[Take, ...] = ()
    """What the child picks from in a listening trial."""
    right: int = 0
    """The place of the right one among `choices`."""
    game: str = ""
    """The mini-game in which it is asked."""
    guide: str = ""
    """The shaping route or the cue that led up to it."""
    after_cue: str = ""
    """The cue that was given in answer to an earlier miss, and still stands."""
    comes_from: str = ""
    """The picture of the sound that it glides from."""

    def after(self, cue: Cue | None) -> "Ask":
        """With its mouth, if it has one, doing what a cue has just asked for. A route keeps its own way."""
        if not (cue and self.cue):
            return self
        shown = replace(self.cue, part=cue.part, aim=self.cue.aim if self.guide else cue.aim)
        return replace(self, cued=True, after_cue=cue.guide, cue=shown)

    @property
    def helps(self) -> set[str]:
        return {self.guide, self.after_cue} - {""}

    @property
    def is_read_on(self) -> bool:
        """Whether it is a line of a story, which no answer interrupts."""
        return self.level == Level.STORY and not self.retry

    @property
    def written(self) -> bool:
        """A probe's word is neither written nor spoken until the clue has failed."""
        return self.model or self.kind != Kind.PROBE

    @property
    def compares_takes(self) -> bool:
        """Whether the choices are one word said well and badly, and not two words."""
        return any(take.subtlety for take in self.choices)

    @property
    def needs_adult(self) -> bool:
        """The scorer cannot judge words that it does not know beforehand."""
        return self.level == Level.OWN_SENTENCE

    @property
    def is_recorded(self) -> bool:
        """Only the scorer can tell a try from family talk, so what it cannot check is not recorded."""
        return not self.needs_adult and sound_named(self.prompt.sound).is_scored


@dataclass(frozen=True)
class Reply:
    verdict: Verdict | None
    """The verdict to show; None in a probe, where every answer must look the same."""
    lines: tuple[str, ...] = ()
    effort: Effort | None = None
    """None if it was no real try. Every real one moves the game, right or not."""
    praise: bool = False
    """Whether the sound itself is celebrated: only ever for a good one."""
    cue: Cue | None = None
    """Shown while `lines` are said."""
    by_hand: str = ""
    """What a grown-up, who is to be fetched, can do to help."""
    twin: Twin | None = None
    """What the alien took the word for."""
    ends_block: bool = False
    """Whether a block of shaping has ended with some gain, so that the child should hear their best try."""
