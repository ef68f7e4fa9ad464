"""Counts and lists, as a sentence has them."""

from collections.abc import Sequence


def count_of(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str], most: int = 8) -> str:
    """As in a sentence: "Leo, Mia and Sam"."""
    *first, last = (
        [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else names or [""]
    )
    return f"{', '.join(first)} and {last}" if first else last
