"""Spreads work over the processor's cores, one thread to a process."""

import gc
import multiprocessing
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

_Item = TypeVar("_Item")
_Done = TypeVar("_Done")
CORES = os.cpu_count() or 1
_job: list[Any] = []


def _run_item(number: int) -> Any:
    work, items = _job
    return work(items[number])


def in_parallel(work: Callable[[_Item], _Done], items: Sequence[_Item]) -> list[_Done]:
    """Maps `work` over `items` in forked processes, which share the corpus instead of each getting a copy."""
    _job[:] = work, items
    gc.freeze()
    with multiprocessing.get_context("fork").Pool(CORES, threadpool_limits, (1,)) as pool:
        return pool.map(_run_item, range(len(items)), chunksize=max(len(items) // 400, 1))
