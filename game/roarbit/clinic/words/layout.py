"""Tells a table's titles and column headings from its words."""

import re
from enum import Enum, auto

from roarbit.tables import Row, Table


class Role(Enum):
    """What a column holds."""

    WORD = auto()
    GROUP = auto()
    """Words too, under a heading such as "Initial" or "Blends"."""
    TWIN = auto()
    PRONUNCIATION = auto()
    OTHER = auto()


_SOUND = r"(?:[a-z]|[a-z]r|air|ear|ire)"
_HEADINGS = {
    Role.TWIN: r"twins?( words?)?|(minimal )?pairs?( words?)?|contrast\w*( words?)?|foils?|errors?( words?)?"
    r"|[wlt]( words?)?|substitution",
    Role.WORD: r"(target |practice |[rk] )?(words?|phrases?|sentences?)( list| [a1])?|targets?|prompts?"
    r"|stimul(us|i)|items?|[rk]",
    Role.PRONUNCIATION: r"pronunciations?|arpabet|ipa|phonetics?|transcription",
    Role.GROUP: rf"(word |{_SOUND} )?(initial|medial|final|beginning|middle|end|blends?|clusters?"
    rf"|(pre|post|inter)? ?vocalic)( {_SOUND})?( words?)?|{_SOUND} words?|word [b2-9]|(week|set|list) \d+",
    Role.OTHER: r"(notes?|comments?|position|context|level|category|type|pictures?|images?|syllables?|date"
    r"|score|accuracy|correct|percent|trials?|no|number|id|sound|cues?|name|child|client|student|week|done)",
}
_TITLE_WORDS = re.compile(
    r"\b(lists?|words|week\w*|homework|practi[cs]e|targets|session|pairs|therapy|speech|articulation|sheet"
    r"|export\w*|report|initial|medial|final|vocalic|blends)\b|/[a-z]/|\d|:",
    re.IGNORECASE,
)
_TITLES_AT_MOST = 8


def is_sentence(text: str) -> bool:
    """Whether its commas are punctuation, as in "Run, rabbit, run!", and so do not part words."""
    text = text.strip()
    return text.endswith(("!", "?")) or (text.endswith(".") and bool(re.search(r"\w \w", text)))


def role_of(cell: str) -> Role | None:
    """None for what is not a known heading."""
    plain = " ".join(re.sub(r"[\W_]+", " ", re.sub(r"\([^()]*\)", "", cell).casefold()).split())
    if cell.strip() == "#":
        return Role.OTHER
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, plain)), None)


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def is_heading(text: str) -> bool:
    """Whether text in the body of a list names what follows, or remarks on it."""
    return text.endswith(":") or bool(re.match(r"#(?!\d)", text))


def _is_header(row: Row) -> bool:
    roles = [role_of(cell) for cell in filled(row)]
    known = [role for role in roles if role]
    if len(roles) == 1:  # "pair" and "score" may simply be the first word of the list
        return roles[0] in (Role.WORD, Role.GROUP) or (roles[0] is Role.TWIN and " " in filled(row)[0])
    return Role.WORD in known or (len(known) >= 2 and 2 * len(known) >= len(roles))


def _is_title(row: Row) -> bool:
    first, *_ = filled(row)
    marked = bool(_TITLE_WORDS.search(re.sub(r"^\d+[.)]?\s*", "", first))) and not is_sentence(first)
    return is_heading(first) or (marked and (" " in first or ":" in first))


def split(table: Table) -> tuple[Table, Row | None, Table]:
    """The titles, the row of column headings if there is one, and the rest."""
    header = None
    for at, row in enumerate(table[:_TITLES_AT_MOST]):
        cells = filled(row)
        if _is_header(row):
            header = at
            if len(cells) > 1:
                break
        elif header is not None and not _is_title(row):
            break
        elif len(cells[0].split()) == 1 and cells[0].isalpha() and len(cells) == 1:
            # Only a clear header may follow a plain word: in "bird, word, girl", "word" is a word.
            following = table[at + 1 : at + 2]
            if not (following and sum(bool(role_of(cell)) for cell in filled(following[0])) > 1):
                break
        elif len(cells) > 1 and not _is_title(row):
            break
    if header is not None:
        return table[:header], table[header], table[header + 1 :]
    titles = next((at for at, row in enumerate(table) if not _is_title(row)), 0)
    return table[:titles], None, table[titles:]


def roles_of(header: Row) -> list[Role]:
    """Beside a column of words, one with an unknown heading holds notes; among groups it is another group."""
    roles = [role_of(cell) for cell in header.cells]
    if Role.WORD not in roles and Role.GROUP not in roles and Role.TWIN in roles:
        roles[roles.index(Role.TWIN)] = Role.WORD  # a column of "ring/wing"
    unknown = Role.OTHER if Role.WORD in roles and Role.GROUP not in roles else Role.GROUP
    return [
        role or (unknown if cell.strip() else Role.GROUP)
        for role, cell in zip(roles, header.cells, strict=True)
    ]
