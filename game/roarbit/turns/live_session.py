"""The state of a live session: its children, their steers, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from roarbit.records import Child, Cueing
from roarbit.turns.steering import Steer

TRIES_A_TURN = (1, 2, 3, 5)


@dataclass
class LiveSession:
    """The state of a live session, which lasts across its rounds."""

    children: Sequence[Child]
    tries_a_turn: int = 1
    is_muted: bool = False
    """Whether the aliens leave the cues to the SLP."""
    steers: dict[str, Steer] = field(default_factory=dict)
    cueing: dict[str, Cueing] = field(default_factory=dict)
    """`steers` and `cueing` are both keyed by the child's id."""
    at: int = 0
    """The index in `children` of the child whose turn it is."""
    _tries: int = 0

    def steer_of(self, child: Child) -> Steer:
        return self.steers.get(child.id, Steer())

    @property
    def tries_left(self) -> int:
        return max(self.tries_a_turn - self._tries, 0)

    def count_try(self) -> None:
        self._tries += 1

    def keep_turn(self) -> None:
        """Gives the child one more try in this turn."""
        self._tries = self.tries_a_turn - self.tries_left - 1

    def end_turn(self) -> None:
        self._tries = self.tries_a_turn

    def pass_on(self, to: int | None = None) -> bool:
        """If the turn is used up, passes it to the next child or to index `to`, and returns True."""
        if self.tries_left:
            return False
        self.at, self._tries = (self.at + 1) % len(self.children) if to is None else to, 0
        return True
