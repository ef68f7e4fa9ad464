"""What the screen needs from each mini-game: where its moves are, and how to show a round."""

from dataclasses import dataclass
from typing import Any, ClassVar

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice import Effort
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player
from roarbit.world.games.rules import Round

FIELD = FRect(310, 20, 950, 660)
"""A game's part of the stage. The prompt, the ear and an alien have the column to its left."""
HUNG_CARD = (150, 170)
"""The size of a prompt's card when it hangs on a move."""


@dataclass(frozen=True)
class Spot:
    """One move that the child may choose."""

    move: Any
    rect: FRect
    """What is tapped to choose it."""
    card_at: Point
    """Where its prompt hangs, when the child chooses by naming."""


class MiniGame:
    """`round` always holds the latest state. The scene sets it before it calls `animate`."""

    rules: ClassVar[type[Round]]
    backdrop: ClassVar[str]

    def __init__(self, show: Show, player: Player, dealt: Any) -> None:
        self.show = show
        self.clock = show.clock
        self.player = player
        self.round = dealt
        self.picked: Any = None
        """The move that the child has tapped and is now speaking for."""
        self.nearness: float | None = None
        """Of the sound that is being held at this moment."""

    def spots(self) -> list[Spot]:
        """With up to three, the child can choose by naming. With more, they tap and then speak."""
        raise NotImplementedError

    def introduce(self) -> Story[None]:
        """Shows how to play, the first time."""
        raise NotImplementedError

    def animate(self, before: Any, move: Any, effort: Effort, turn: Turn) -> Story[None]:
        """From `before` to `round`, in about a second. It may be cut short, and `settle` follows."""
        raise NotImplementedError

    def settle(self) -> None:
        """Shows `round` as it is, with nothing left moving."""

    def celebrate(self) -> Story[None]:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError
