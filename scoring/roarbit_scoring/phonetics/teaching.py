"""What is practised for a sound, and how it is taught: the `teaching.toml` in the sound's folder."""

from functools import cache

from msgspec import Struct, toml

from roarbit_assets import ROOT
from roarbit_scoring.phonetics.mouth import Mouth, Part


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One small thing to say on the way to the sound."""

    text: str
    pronunciation: str
    held: bool = False
    """Whether it ends on the sound, drawn out."""
    line: str = ""
    """Said before the first try at it."""


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to help a child make the sound: a shaping route, with steps of its own, or a cue."""

    name: str
    label: str
    """For the SLP."""
    advice: str
    """For a parent: how to help."""
    line: str
    """What the child is told."""
    part: Part
    """The part of the mouth to point out."""
    start: str = "rest"
    pose: str | None = None
    """The mouth moves from `start` to this; None for the child's own tongue shape."""
    tongue: str | None = None
    """The tongue shape that it teaches, if it suits only one."""
    steps: tuple[Step, ...] = ()
    needs: tuple[str, ...] = ()
    contexts: tuple[str, ...] = ()
    """A bridge leads to these contexts, for a child who already has one of `needs`."""


class Teaching(Struct, frozen=True, forbid_unknown_fields=True):
    letters: str
    """A pattern for the letters that usually spell the sound."""
    crew: tuple[str, str]
    """The two aliens who learn it."""
    alone: tuple[str, ...] = ()
    syllables: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    sentences: tuple[str, ...] = ()
    probes: tuple[str, ...] = ()
    pairs: dict[str, tuple[str, ...]] = {}
    tongues: dict[str, str] = {}
    """The poses that make the sound, and what an SLP calls them."""
    guides: dict[str, Guide] = {}
    """With none there are no lessons, and practice stays with words however it goes."""
    cues: dict[str, tuple[str, ...]] = {}
    """The guides that fit each thing that can be heard in place of the sound."""
    steps: tuple[Step, ...] = ()
    """What is said in a block with a cue. A syllable takes the place of the last."""
    long_sentences: tuple[str, ...] = ()
    gfta: tuple[str, ...] = ()
    rare_twins: tuple[str, ...] = ()
    """Words of the pairs that a young child may not know, and so does not have to listen for."""
    distorted: tuple[str, ...] = ()
    """Words that are also recorded with the sound distorted, in `distorted_voices` voices."""
    distorted_voices: int = 0
    silent_after_vowels: bool = False
    """Whether some accents say it only before a vowel."""

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return (*self.steps, *(step for guide in self.guides.values() for step in guide.steps))


@cache
def mouth_of(sound: str) -> Mouth:
    """The poses that a taught sound's guides name."""
    return toml.decode((ROOT / "sounds" / sound / "mouth.toml").read_bytes(), type=Mouth)
