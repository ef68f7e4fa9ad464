"""The moment in which a child's records are read."""

from collections.abc import Callable
from concurrent.futures import Future

from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.turns.player import Player


class Waiting(Scene):
    def __init__(
        self, show: Show, load: Callable[[], Future[Player]], then: Callable[[Player], None]
    ) -> None:
        super().__init__(show)
        self._load = load
        self._then = then

    def play(self) -> Story[None]:
        self._then((yield from result_of(self._load())))
