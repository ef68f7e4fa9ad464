"""A blank screen that is shown while a child's records are read."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic

from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, T, result_of


class Waiting(Scene, Generic[T]):
    def __init__(self, show: Show, load: Callable[[], Future[T]], then: Callable[[T], None]) -> None:
        super().__init__(show)
        self._load = load
        self._then = then

    def play(self) -> Story[None]:
        self._then((yield from result_of(self._load())))
