"""One turn of a mission: what the game asks, and how it replies."""

from dataclasses import dataclass

from roarbit.practice.content.prompts import Level, Prompt, Twin
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.attempts import Kind
from roarbit.practice.progress.history import Try
from roarbit_scoring.results import Verdict


@dataclass(frozen=True)
class Cue:
    """How to make the sound."""

    line: str
    pose: str
    """The mouth to show: "tip_up", "bunched" or "back_up"."""
    part: str
    """The part to point out: "tongue", "sides", "root" or "lips"."""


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
    lines: tuple[str, ...] = ()
    model: bool = True
    """When false, the word is neither spoken nor written, even on a tap."""
    lines_after: tuple[str, ...] = ()
    cue: Cue | None = None
    """Shown while `lines`, which include its line, are said."""
    feedback: Feedback | None = None
    """None in a probe. With `SELF_RATING`, the child rates a judged try before seeing the verdict."""
    choices: tuple[Prompt | Twin, ...] = ()
    """The pictures of a listening trial."""
    spoken: Prompt | Twin | None = None
    """The choice that the alien says, in place of the model."""
    voice: int = 0
    """The speaker of `spoken`, for `model_file`."""
    game: str = ""
    """The mini-game in which it is asked."""
    guide: str = ""
    """The lesson's step or the cue that led up to it."""

    @property
    def held(self) -> bool:
        """Whether it is one sound, to be drawn out."""
        return len(self.prompt.pronunciation.split()) == 1

    def as_try(self, verdict: Verdict, at: float, day: str, session: str) -> Try:
        prompt = self.prompt
        return Try(
            at,
            day,
            session,
            self.kind,
            prompt.sound,
            prompt.text,
            self.context,
            self.level,
            self.cued,
            verdict,
        )


@dataclass(frozen=True)
class Reply:
    verdict: Verdict | None
    """The verdict to show; None in a probe, where every answer must look the same."""
    lines: tuple[str, ...] = ()
    praise: bool = False
    """Whether the sound itself is celebrated: only ever for a good one."""
    effort: bool = False
    """Whether the story moves a step, as it does for every real try, right or not."""
    again: bool = False
    """Whether the same prompt comes next."""
    cue: Cue | None = None
    """Shown while `lines`, which include its line, are said."""
    twin: Twin | None = None
    """What the alien took the word for."""
