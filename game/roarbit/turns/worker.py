"""The threads that score and touch the disk, so that the drawing thread never waits."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from roarbit.records import Records, StorageError

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

T = TypeVar("T")
Job: TypeAlias = Callable[[Records], T]


def _load_scorer() -> "Scorer":
    from roarbit_scoring import Scorer

    return Scorer.load()


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "worker")
        self._records: Records | None = None
        self._scorer: Future[Scorer] | None = None
        self._saves: list[tuple[Job[object], Future[object] | None]] = []

    def load_scorer(self) -> "Future[Scorer]":
        """Loads the scorer once, on a thread of its own so that jobs on the records do not wait behind it."""
        if not self._scorer:
            thread = ThreadPoolExecutor(1, "scorer")
            self._scorer = loaded = thread.submit(_load_scorer)
            thread.submit(lambda: loaded.result().warm_up())  # while the first prompt is said
        return self._scorer

    def submit(self, job: Job[T]) -> Future[T]:
        """Runs a job for a caller who will collect its result or its error."""
        return self._thread.submit(self._run, job)

    def save(self, job: Job[object]) -> None:
        """Runs a job whose result nobody collects. `check` reports a failure."""
        self._saves.append((job, self.submit(job)))

    def check(self) -> None:
        """Raises a failed save's error, once. The save is kept for `retry`."""
        ended = [(job, future) for job, future in self._saves if future and future.done()]
        self._saves = [each for each in self._saves if each not in ended]
        failed = [(job, future) for job, future in ended if future.exception()]
        self._saves += [(job, None) for job, _ in failed]
        for _, future in failed:
            future.result()

    def retry(self) -> None:
        self._saves = [(job, future or self.submit(job)) for job, future in self._saves]

    def give_up(self) -> None:
        """Forgets the saves that have failed."""
        self._saves = [(job, future) for job, future in self._saves if future]

    def close(self) -> None:
        """Finishes the jobs that were submitted, and then closes the records."""
        self._thread.submit(self._close_records)
        self._thread.shutdown()

    def _run(self, job: Job[T]) -> T:
        try:
            self._records = self._records or Records.open()
            return job(self._records)
        except StorageError:
            self._close_records()
            raise

    def _close_records(self) -> None:
        if self._records:
            self._records.close()
            self._records = None
