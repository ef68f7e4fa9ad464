"""What every mini-game's round has."""

from collections.abc import Sequence
from typing import Any, Protocol, Self

from roarbit.practice import Effort


class Round(Protocol):
    """An immutable game state: a move gives a new one. All chance in it follows from the seed."""

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        """`difficulty` starts at 0 and grows with play, without limit."""

    def moves(self) -> Sequence[Any]:
        """The legal moves. There is at least one until the round is finished."""

    def apply(self, move: Any, effort: Effort) -> Self:
        """The round after one try, and any opponent's answer. More effort never gives a worse round."""

    @property
    def finished(self) -> bool: ...

    @property
    def points(self) -> int:
        """How well the round has been played, for personal records."""


class TwoPlayerMatch(Round, Protocol):
    """A round that two people can play against each other."""

    def for_two(self) -> Self:
        """The round as dealt, but with no alien. `apply` then moves for whichever side's turn it is."""

    @property
    def side(self) -> int:
        """Whose move it is, 0 or 1."""

    @property
    def scores(self) -> tuple[int, int]: ...


EFFORT_IN_A_MATCH = Effort.NEARER
"""Between two people every try moves alike, so that the sound never decides who wins."""
