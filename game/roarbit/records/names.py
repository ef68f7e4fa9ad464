"""The names that people give to children and word lists."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from roarbit.errors import UserError

LONGEST_NAME = 80


def tidy_name(typed: str, what: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"{what} needs 1 to {LONGEST_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UserError(f"{what} holds a character that is not text.")
    return name


def file_safe(name: str) -> str:
    """Letters, digits and hyphens only, to be part of a file's name on any system."""
    return re.sub(r"[\W_]+", "-", name).strip("-")[:40]


def name_key(name: str) -> str:
    """Equal for names that differ only in case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def labels(names: Mapping[str, str]) -> dict[str, str]:
    """Each id's name, with the start of the id added where two share one: "Mia #3f2a"."""
    counts = Counter(name_key(name) for name in names.values())
    return {id_: name if counts[name_key(name)] == 1 else f"{name} #{id_[:4]}" for id_, name in names.items()}


def match(typed: str, names: Mapping[str, str]) -> str | None:
    """The id with this name or label; None if there is none. Never guesses between namesakes."""
    key = name_key(typed)
    found = [id_ for id_, name in names.items() if key in (name_key(name), name_key(f"{name} #{id_[:4]}"))]
    if len(found) > 1:
        choices = " or ".join(f'"{names[id_]} #{id_[:4]}"' for id_ in found)
        raise UserError(f'More than one is called "{typed}". Say which: {choices}.')
    return found[0] if found else None
