"""A story is a generator that yields once for each frame that it waits, so a scene reads top to bottom."""

from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import TypeAlias, TypeVar

from roarbit.play.draw.motion import Clock

T = TypeVar("T")
Story: TypeAlias = Generator[None, None, T]
_ENDED = object()


def until(condition: Callable[[], object]) -> Story[None]:
    while not condition():
        yield


def result_of(future: Future[T]) -> Story[T]:
    yield from until(future.done)
    return future.result()


def wait(clock: Clock, seconds: float) -> Story[None]:
    end_s = clock.now_s + seconds
    yield from until(lambda: clock.now_s >= end_s)


def together(*stories: Story[None]) -> Story[None]:
    running = list(stories)
    while running := [story for story in running if next(story, _ENDED) is not _ENDED]:
        yield
