"""What is practised for a sound, and how it is taught: the `teaching.toml` in the sound's folder."""

from functools import cache
from typing import Any

from msgspec import Struct, convert, toml

from roarbit_assets import ROOT
from roarbit_scoring.phonetics.mouth import Mouth, Part

Changes = dict[str, float | bool]
"""Values that replace those of a `Pose`."""


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One small thing to say on the way to the sound."""

    text: str
    pronunciation: str
    held: bool = False
    """Whether the step ends on the target sound, drawn out."""
    picture: str = ""
    """A character or a pictured word. If empty, the sound's character or a critter of this name is shown."""
    comes_from: str = ""
    """The picture of the sound that it glides from."""
    line: str = ""
    """The line that gives the child a reason to say it. If empty, the characters' own lines are used."""


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to help a child make the sound: a shaping route, with steps of its own, or a cue."""

    name: str
    label: str
    """The name that the SLP sees."""
    advice: str
    """Tells a parent how to help."""
    line: str
    """What the child is told: a line, or a table of its wordings."""
    part: Part
    """The part of the mouth to point out."""
    start: str = "rest"
    pose: str | None = None
    """The pose that the mouth moves to from `start`; None for the child's own tongue shape."""
    changes: Changes = {}
    """Changes to `pose`, so that the mouth does what the cue says."""
    names: Part | None = None
    """The part of the mouth that `line` names, which the child is shown the first time."""
    tongue: str | None = None
    """The tongue shape that it teaches, if it suits only one."""
    steps: tuple[Step, ...] = ()
    needs: tuple[str, ...] = ()
    contexts: tuple[str, ...] = ()
    """If the guide is a bridge, the contexts that it leads to from one of `needs`, which the child has."""


class Signs(Struct, frozen=True, forbid_unknown_fields=True):
    """Formant limits that point to a cause when an error in `heard` occurs. F2 is a share of F3."""

    heard: tuple[str, ...]
    f2_under: float = 1.0
    f2_over: float = 0.0
    nearness_from: float = 0.0


class Cause(Struct, frozen=True, forbid_unknown_fields=True):
    """What a child probably did, when a certain error is heard, and what helps with that."""

    name: str
    label: str
    """The name that the SLP sees."""
    by_hand: str
    """One thing for a grown-up to do, by hand or with a mirror."""
    cues: tuple[str, ...]
    later_cues: tuple[str, ...] = ()
    """Cues that fit less directly, and are used after `cues` have been tried many times."""
    routes: tuple[str, ...] = ()
    """The shaping routes to try first."""
    heard: tuple[str, ...] = ()
    """The errors that suggest this cause, named as in `Result.heard`."""
    signs: Signs | None = None
    """Formant signs are checked before any cause's `heard`, in the order of the causes."""
    pose: str | None = None
    """The pose that shows the mistake; None for the sound's own pose with the `changes`."""
    changes: Changes = {}
    is_near: bool = False
    """Whether the error is a near miss of the sound, rather than a plain substitute."""

    @property
    def line(self) -> str:
        return f"cause.{self.name}"


class Teaching(Struct, frozen=True, forbid_unknown_fields=True):
    letters: str
    """A pattern for the letters that usually spell the sound."""
    crew: tuple[str, str]
    """The two aliens who learn it."""
    character: str = ""
    """The creature that a child who cannot read knows the sound by: a drawing in `words/characters`."""
    alone: tuple[str, ...] = ()
    syllables: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    easy_words: tuple[str, ...] = ()
    """Those of `words` that a new child is asked first."""
    phrases: tuple[str, ...] = ()
    sentences: tuple[str, ...] = ()
    younger_sentences: tuple[str, ...] = ()
    older_sentences: tuple[str, ...] = ()
    """`younger_sentences` are only for children under 8, and `older_sentences` only for the rest."""
    probes: tuple[str, ...] = ()
    pairs: dict[str, tuple[str, ...]] = {}
    tongues: dict[str, str] = {}
    """The poses that make the sound, and what an SLP calls them."""
    guides: dict[str, Guide] = {}
    """With no guides there are no lessons, and practice stays with words however badly it goes."""
    causes: dict[str, Cause] = {}
    first_cues: tuple[str, ...] = ()
    """The cues for a miss whose cause is not known."""
    steps: tuple[Step, ...] = ()
    """What is said in a block with a cue: the sound alone, and a syllable that any other may replace."""
    long_sentences: tuple[str, ...] = ()
    gfta: tuple[str, ...] = ()
    rare_twins: tuple[str, ...] = ()
    """Words in `pairs` that a young child may not know, and so is not asked to listen for."""
    distorted: tuple[str, ...] = ()
    """Words that are also recorded with the sound distorted."""
    silent_after_vowels: bool = False
    """Whether some accents say the sound only before a vowel."""

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return (*self.steps, *(step for guide in self.guides.values() for step in guide.steps))


@cache
def _shared(name: str) -> dict[str, Any]:
    return toml.decode((ROOT / "sounds" / f"{name}.toml").read_bytes())


def with_shared_parts(teaching: dict[str, Any]) -> dict[str, Any]:
    """A `teaching.toml`, filled in with the causes and cues that several sounds have."""

    def filled(shared: dict[str, Any], own: dict[str, Any], more: list[str]) -> dict[str, Any]:
        return {name: {"name": name, **shared.get(name, {}), **own.get(name, {})} for name in (*own, *more)}

    causes = teaching.get("causes", {})
    cues = [name for each in causes.values() for name in (*each["cues"], *each.get("later_cues", ()))]
    return teaching | {
        "causes": filled(_shared("causes"), causes, []),
        "guides": filled(_shared("cues"), teaching.get("guides", {}), cues),
    }


@cache
def mouth_of(sound: str) -> Mouth:
    """The poses that a taught sound's guides and causes name."""
    own = toml.decode((ROOT / "sounds" / sound / "mouth.toml").read_bytes())
    return convert(own | {"poses": _shared("poses") | own.get("poses", {})}, Mouth)
