"""What is practised for a sound, and how it is taught: the `teaching.toml` in the sound's folder."""

from msgspec import Struct


class Cue(Struct, frozen=True, forbid_unknown_fields=True):
    """How to make the sound."""

    line: str
    part: str
    """The part of the mouth to point out."""
    pose: str | None = None
    """The mouth to show; None for the child's own tongue shape."""


class Teaching(Struct, frozen=True, forbid_unknown_fields=True):
    letters: str
    """A pattern for the letters that usually spell the sound."""
    crew: tuple[str, str]
    """The alien whose name has the sound, and its twin."""
    competing: tuple[str, ...]
    """The phones that children say instead, the usual one first."""
    alone: tuple[str, ...]
    syllables: tuple[str, ...]
    words: tuple[str, ...]
    phrases: tuple[str, ...]
    sentences: tuple[str, ...]
    probes: tuple[str, ...]
    pairs: dict[str, tuple[str, ...]]
    cues: dict[str, tuple[Cue, ...]]
    """By what was heard in place of the sound."""
    gfta: tuple[str, ...] = ()
