"""The one thread that scores and touches the disk, so that the drawing thread never waits."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from roarbit.records import Records, StorageError

T = TypeVar("T")
Job = Callable[[Records], T]


class Desk:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "desk")
        self._records: Records | None = None

    def submit(self, job: Job[T]) -> Future[T]:
        return self._thread.submit(self._run, job)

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
