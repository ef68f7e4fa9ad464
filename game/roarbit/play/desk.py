"""The threads that score and touch the disk, so that the drawing thread never waits."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from roarbit.play.story import Story, until
from roarbit.records import Records, StorageError

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

T = TypeVar("T")
Job = Callable[[Records], T]


def _load_scorer() -> "Scorer":
    from roarbit_scoring import Scorer

    scorer = Scorer.load()
    scorer.warm_up()
    return scorer


class Desk:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "desk")
        self._records: Records | None = None
        self._scorer: Future[Scorer] | None = None

    def load_scorer(self) -> "Future[Scorer]":
        """Once, on a thread of its own: the records must not wait behind it."""
        self._scorer = self._scorer or ThreadPoolExecutor(1, "scorer").submit(_load_scorer)
        return self._scorer

    def submit(self, job: Job[T]) -> Future[T]:
        return self._thread.submit(self._run, job)

    def do(self, job: Job[T]) -> Story[T]:
        future = self.submit(job)
        yield from until(future.done)
        return future.result()

    def close(self) -> None:
        """Finishes what has been handed in first."""
        self._thread.submit(self._put_away)
        self._thread.shutdown()

    def _run(self, job: Job[T]) -> T:
        try:
            self._records = self._records or Records.open()
            return job(self._records)
        except StorageError:
            self._put_away()
            raise

    def _put_away(self) -> None:
        if self._records:
            self._records.close()
            self._records = None
