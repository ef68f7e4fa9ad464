"""The forms of a child's dialect, which are never drilled and never counted as errors."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct, toml

from roarbit_assets import ROOT
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.sounds import phone_matches


class Form(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    says: dict[str, str]
    """For each phone, all that may stand for it: "-" is nothing, and "~" another way to make it."""
    before: str = ".+"
    after: str = ".+"
    """`before` and `after` match the phone's neighbors in the word, and are written as in a sound's rules."""


class Dialects(Struct, frozen=True, forbid_unknown_fields=True):
    profiles: dict[str, tuple[str, ...]]
    forms: dict[str, Form]


@cache
def dialects() -> Dialects:
    return toml.decode((ROOT / "sounds" / "dialects.toml").read_bytes(), type=Dialects)


def variants(forms: Iterable[str], pronunciation: str, index: int) -> set[str]:
    """What a speaker who has these forms may say for one phone of a pronunciation."""
    before, phone, after = [WORD_BREAK, *pronunciation.split(), WORD_BREAK][index : index + 3]
    return {
        said
        for form in map(dialects().forms.__getitem__, forms)
        if phone_matches(form.before, before) and phone_matches(form.after, after)
        for said in form.says.get(phone.rstrip("012"), "").split()
    }
