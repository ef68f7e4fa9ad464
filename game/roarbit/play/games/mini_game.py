"""What the screen needs from each mini-game: where its moves are, and how to show a round."""

from dataclasses import dataclass
from typing import Any, ClassVar

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Tween
from roarbit.play.games.points_plate import PointsPlate
from roarbit.play.games.scoreboard import Scoreboard
from roarbit.play.shell.controls import Button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, until
from roarbit.practice import Effort
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player
from roarbit.world.games.rules import Round
from roarbit.world.manner import Manner

FIELD = FRect(310, 20, 950, 660)
"""A game's part of the stage. The prompt, the ear and an alien have the column to its left."""
HUNG_CARD = (150, 170)
"""The usual size of a prompt's card when it "hangs on" a move: saying the prompt chooses that move."""
_QUIET_SWAY = 0.2


@dataclass(frozen=True)
class Spot:
    """One move that the child may choose."""

    move: Any
    rect: FRect
    """The area to tap to choose the move."""
    card_at: Point
    """Where the move's prompt card is drawn, when the child chooses by naming."""


class MiniGame:
    """`round` always holds the latest state. The scene sets it before it calls `animate`."""

    rules: ClassVar[type[Round]]
    backdrop: ClassVar[str]
    card_size: Point = HUNG_CARD
    hangs_cards = True
    """False where the moves lie too close together for cards, however few they are."""
    follows_the_voice = False
    """Whether the game gets a live `nearness` for words and sentences, and not only for held sounds."""

    def __init__(self, show: Show, player: Player, dealt: Any) -> None:
        self.show = show
        self.clock = show.clock
        self.player = player
        self.round = dealt
        self.picked: Any = None
        """The move that the child has tapped and is now speaking for."""
        self.nearness: float | None = None
        """The nearness of the sound that the child is making at this moment."""
        self.hearing = False
        """Whether the ear is lit, so that the game must be silent and nearly still."""
        self.shows_cards = False
        """Whether cards hang on the spots."""
        self.answering = False
        """Whether the latest try is still being answered."""
        self.points_plate = PointsPlate(self.clock)
        self.scoreboard: Scoreboard | None = None
        """This is shown instead of the points plate when two people play."""
        self.manner = Manner.of(player.child.profile)
        self._liveliness = Tween(self.clock, 1.0)

    def sway(self, period_s: float, phase: float = 0.0) -> float:
        """From -1 to 1, for idle movement. It dies down while the ear is lit."""
        self._liveliness.to(_QUIET_SWAY if self.hearing else 1.0)
        return self._liveliness.value * self.clock.wave(period_s, phase)

    def say(self, *lines: str) -> Story[None]:
        """Says the lines, after waiting for the reply to the latest try to end."""
        yield from until(lambda: not self.answering)
        yield from self.show.narrator.say(*lines)

    def prepare(self) -> Story[None]:
        """Runs before each move and needs no try. It may change `round`, and be cut short and rerun."""
        yield from ()

    def buttons(self) -> list[Button]:
        """The game's own buttons, besides those for its moves."""
        return []

    def spots(self) -> list[Spot]:
        """The legal moves. With up to three, the child can choose by naming; with more, they tap first."""
        raise NotImplementedError

    def introduce(self) -> Story[None]:
        """Shows how to play, the first time."""
        raise NotImplementedError

    def hear(self, before: Any, turn: Turn) -> None:
        """Tells the game which try has just moved it on from `before`."""

    def animate(self, before: Any, move: Any, effort: Effort) -> Story[None]:
        """Shows `before` becoming `round`, in about a second. It may be cut short, and `settle` follows.

        It runs while the try is being answered, which keeps up the pace, so it speaks only through `say`.
        """
        raise NotImplementedError

    def settle(self) -> None:
        """Shows `round` as it is, with nothing left moving."""

    def celebrate(self) -> Story[None]:
        raise NotImplementedError

    def update(self) -> None:
        """Called once a frame."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_spot(self, canvas: Canvas, spot: Spot, *, picked: bool) -> None:
        """Marks a move that can be tapped or, with a thicker line and a tick, the one that has been."""
        if picked:
            canvas.panel(spot.rect.inflate(6, 6), "", radius=27, edge=14)
            canvas.panel(spot.rect, "", radius=24, edge=8, line="paper")
            at = (spot.rect.right - 12, spot.rect.top + 12)
            canvas.panel(box(at, 42), "paper", edge=4)
            canvas.icon("check", at, 28)
        elif self.picked is None:
            canvas.panel(spot.rect, "", radius=24, edge=5, line="gold", alpha=0.7 + 0.3 * self.sway(1.2))

    def draw_in_front(self, canvas: Canvas) -> None:
        """Draws what goes over the prompt cards."""
