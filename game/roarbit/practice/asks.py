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
    """What a try is worth in a mini-game."""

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
    """The line that tells the child what they probably did. Empty unless `start` shows that."""


@dataclass(frozen=True)
class Take:
    """A word as one of the game's voices says it."""

    word: Prompt | Twin
    voice: int = 0
    subtlety: int = 0
    """0 if the word is said well. From 1 up its sound is wrong, and the error is ever harder to hear."""


@dataclass(frozen=True)
class Ask:
    """Say `lines`, then the model if `model`, then `lines_after`; then listen, or offer `choices`."""

    prompt: Prompt
    kind: Kind
    level: Level
    context: str
    taught: tuple[int, ...] = ()
    """The indexes of the phones to judge. They go to `Scorer.score`, as does `strictness`."""
    strictness: int = 0
    cued: bool = False
    reason: tuple[str, ...] = ()
    """Lines that give the child a reason to say the prompt. A mission says each once, after `lines`."""
    lines: tuple[str, ...] = ()
    lead_in: tuple[Prompt, ...] = ()
    """Lines of a story that the child only hears, before this one."""
    model: bool = True
    """Whether the word is spoken first. Otherwise the child names its picture, or reads it."""
    lines_after: tuple[str, ...] = ()
    cue: Cue | None = None
    """The mouth that is shown for the whole turn."""
    feedback: Feedback | None = None
    """None in a probe or a story. With `SELF_RATING`, the child rates a try before seeing its verdict."""
    retry: bool = False
    """Whether this ask follows a miss, and repeats that prompt or a part of it."""
    held: bool = False
    """Whether the prompt ends on the sound, drawn out."""
    display: float = 0.0
    """How strongly to show the live picture of the sound: 1 at first, and 0 once the sound is steady."""
    choices: tuple[Take, ...] = ()
    """What the child picks from in a listening trial."""
    right: int = 0
    """The index of the right answer in `choices`."""
    game: str = ""
    guide: str = ""
    """The name of the shaping route or cue that led up to this ask."""
    after_cue: str = ""
    """The cue that was given in answer to an earlier miss, and still stands."""
    comes_from: str = ""
    """In a shaping step that glides, the picture of the sound that the glide starts from."""

    def after(self, cue: Cue | None) -> "Ask":
        """This ask, with its mouth (if any) changed to follow `cue`. A route's step keeps its own aim."""
        if not (cue and self.cue):
            return self
        shown = replace(self.cue, part=cue.part, aim=self.cue.aim if self.guide else cue.aim)
        return replace(self, cued=True, after_cue=cue.guide, cue=shown)

    @property
    def helps(self) -> set[str]:
        return {self.guide, self.after_cue} - {""}

    @property
    def is_first_reading(self) -> bool:
        """Whether this is a line in the first reading of a story, where no feedback interrupts."""
        return self.level == Level.STORY and not self.retry

    @property
    def written(self) -> bool:
        """Whether the word is shown. A probe's is neither shown nor spoken until the clue has failed."""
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
    """None if the turn does not count as a try. Every try moves the game on, right or not."""
    praise: bool = False
    """Whether to celebrate the sound itself, which happens only for a good try."""
    cue: Cue | None = None
    """The mouth that is shown while `lines` are said."""
    by_hand: str = ""
    """If set, the child is to fetch a grown-up, and this is what the grown-up can do to help."""
    twin: Twin | None = None
    """The word that the alien mistook the try for."""
    ends_block: bool = False
    """Whether a block of shaping has ended with some gain, so that the child should hear their best try."""
