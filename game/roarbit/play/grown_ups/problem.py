"""Something with the records that a grown-up must put right."""

from functools import partial
from typing import TYPE_CHECKING

from roarbit.errors import UserError
from roarbit.play.controls import Button, labelled
from roarbit.play.draw.canvas import Canvas
from roarbit.play.grown_ups.sheet import Sheet, action_rect, write
from roarbit.play.scene import Scene
from roarbit.play.story import Story
from roarbit.records import DamagedError

if TYPE_CHECKING:
    from roarbit.play.game import Game


class Problem(Sheet):
    title = "Roarbit needs a grown-up"

    def __init__(self, game: "Game", error: UserError, interrupted: Scene) -> None:
        super().__init__(game)
        self.message = str(error)
        self._can_rescue = isinstance(error, DamagedError)
        self._interrupted = interrupted

    def play(self) -> Story[None]:
        yield from self.game.narrator.say("get_a_grown_up")

    def _rescue(self) -> Story[None]:
        from roarbit.records.storage.backup import rescue

        self._can_rescue, self.message = False, "Rescuing the records..."
        self.message = (yield from self.game.desk.do(rescue)).summary

    def buttons(self) -> list[Button]:
        onward = (
            labelled("Rescue them", action_rect(0), lambda: setattr(self, "story", self._rescue()), fill="go")
            if self._can_rescue
            else labelled("Try again", action_rect(0), partial(self.game.go, self._interrupted), fill="go")
        )
        return [onward, labelled("Quit", action_rect(1), self.game.quit)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        write(canvas, self.message, 150, size=30, tall=380)
