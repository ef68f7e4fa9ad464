"""Gives each child on this computer a picture that no other has, and that stays theirs."""

import zlib
from itertools import count

from roarbit.records import Child, Records

_KEY = "badge"
_FIRST_CHOICES = 16


def badges(records: Records) -> dict[Child, int]:
    """Every child, in the order of their names, with the number of their picture."""
    children = records.children.all()
    stored = {child: records.children.state(child, _KEY) for child in children}
    given: dict[Child, int] = {}
    for child in sorted(children, key=lambda child: stored[child] is None):
        wanted = zlib.crc32(child.id.encode()) % _FIRST_CHOICES if stored[child] is None else stored[child]
        given[child] = next(number for number in count(wanted) if number not in given.values())
        if given[child] != stored[child]:
            records.children.set_state(child, _KEY, given[child])
    return {child: given[child] for child in children}


def unarchived_badges(records: Records) -> dict[Child, int]:
    """Like `badges`, without the archived children."""
    archived = records.children.archived()
    return {child: badge for child, badge in badges(records).items() if child.id not in archived}
