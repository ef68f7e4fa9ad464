"""Logging, loading, exporting and importing, in CPU seconds."""

import tempfile
import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from roarbit.records import Records
from roarbit.records.exchange import transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.tables.rows import insert_attempt
from tests.support.practised import log_try
from tests.support.speech import spoken

TRIES_A_WEEK = 700


@contextmanager
def timed(what):
    began = time.process_time()
    yield
    print(f"{time.process_time() - began:6.2f} s  {what}")


@contextmanager
def computer():
    with tempfile.TemporaryDirectory() as folder, Records.open(Path(folder)) as records:
        yield records


def main():
    rng, word = np.random.default_rng(0), spoken("brother")
    for weeks, scope in ((1, Scope.PRACTICE), (10, Scope.HISTORY)):
        with computer() as home, computer() as clinic:
            child, files, start = home.children.add("Mia", 7), [], datetime(2026, 1, 1, 17)
            with timed(f"log {weeks * TRIES_A_WEEK:,} tries"), home.database.transaction():
                for at in range(weeks * TRIES_A_WEEK):
                    samples = word + rng.normal(0, 3e-3, len(word)).astype(np.float32)
                    log_try(home, child, samples=samples, now=start + timedelta(at // 100, at % 100 * 7))
            with timed("export them"):
                sent = transfer.export_to(home, child, files.append, scope)
            with timed(f"import them: {sent.summary}"):
                transfer.import_bytes(clinic, files[0], sent.code)
    with computer() as records, records.database.transaction():
        child = records.children.add("Mia", 7)
        attempt = records.log.get(log_try(records, child))
        for at in range(49_999):
            insert_attempt(records.database, replace(attempt, id=str(at), order_ms=at))
        with timed("load 50,000 attempts"):
            records.log.attempts(child)


if __name__ == "__main__":
    main()
