"""Errors that cross sounds, such as fronting. A goal may be for one."""

from functools import cache

from msgspec import Struct, toml

from roarbit_assets import ROOT


class PatternPart(Struct, frozen=True, forbid_unknown_fields=True):
    instead: str
    contexts: tuple[str, ...] = ()


class Pattern(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    plain: str
    """What the child is learning to say, in a parent's words. The goal's sounds go in the braces."""
    parts: dict[str, PatternPart]
    """Keyed by sound."""


@cache
def patterns() -> dict[str, Pattern]:
    return toml.decode((ROOT / "sounds" / "patterns.toml").read_bytes(), type=dict[str, Pattern])
