"""Times rivals in turn, so that a busy machine slows them alike."""

import time
from statistics import median


def median_seconds(jobs, *, rounds, repeats=1):
    """For each named job, the median time of one call."""
    for job in jobs.values():
        job()
    times = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            for _ in range(repeats):
                started = time.perf_counter()
                job()
                times[name].append(time.perf_counter() - started)
    return {name: median(each) for name, each in times.items()}
