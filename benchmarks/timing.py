"""What the benchmarks share: timing in turn, tables, and finding the real data."""

import os
import time
from pathlib import Path


def in_turn(*calls, rounds=5, budget=6.0):
    """The best time of each call, in seconds. The calls alternate, so a busy moment cannot favour one."""
    best, begun = [float("inf")] * len(calls), time.perf_counter()
    for _ in range(rounds):
        for i, call in enumerate(calls):
            # numpy and scipy each bring BLAS threads that spin after a call and would slow the other down.
            # Waiting busily also keeps the core awake.
            ready = time.perf_counter() + 0.15
            while time.perf_counter() < ready:
                pass
            start = time.perf_counter()
            while True:  # a call of microseconds needs a warm cache to be measured at all
                best[i] = min(best[i], timed(call)[1])
                if time.perf_counter() - start > 0.02:
                    break
        if time.perf_counter() - begun > budget:
            break
    return best


def timed(call):
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1e3 * seconds:.3g} ms"


def ratio(ours, theirs):
    return f"{ours / theirs:.2f}" if ours < 10 * theirs else f"{ours / theirs:.0f}"


def table(header, rows):
    """Markdown. Rows are printed as they come."""
    lines = []
    for source in ([header, ["---"] * len(header)], rows):
        for row in source:
            lines.append("| " + " | ".join(map(str, row)) + " |")
            print(lines[-1], flush=True)
    return "\n".join(lines)


def real_data(name):
    """The copy in the folder REAL_DATA if there is one, else the MovieLens name, which is downloaded."""
    folder = Path(os.environ.get("REAL_DATA", "."))
    return next((path.resolve() for path in (folder / name, folder / f"{name}.zip") if path.exists()), name)
