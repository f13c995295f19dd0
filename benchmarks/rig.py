"""Measuring a process on Linux, and judging the result."""

import asyncio
import gc
import os
import sys
from collections.abc import Coroutine, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from tests.wire.process import FROM_SOURCE

_CORES = sorted(os.sched_getaffinity(0))


def on_one_core(program: Sequence[str] = FROM_SOURCE) -> tuple[str, ...]:
    """The program, its threads and its workers all share the last core."""
    return ("taskset", "--cpu-list", str(_CORES[-1]), *program)


def cpu_seconds(pid: int) -> float:
    """User and system time of every thread."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_kb(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1000


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def spread(seconds: Sequence[float]) -> str:
    if not seconds:
        return "none"
    p50, p99 = (1000 * percentile(seconds, share) for share in (0.5, 0.99))
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, worst {1000 * max(seconds):.0f} ms"


def judge(
    what: str, value: float, *, most: float | None = None, least: float | None = None
) -> bool:
    met = (most is None or value <= most) and (least is None or value >= least)
    target = f"at most {most:g}" if most is not None else f"at least {least:g}"
    print(f"{'met   ' if met else 'MISSED'} {what}: {round(value, 2):g} (target: {target})")
    return met


def median_round(ratios: Sequence[float]) -> float:
    """Prints their range. Rates are compared round by round, because a machine's speed drifts."""
    print(f"Rounds: {min(ratios):.2f} to {max(ratios):.2f} times")
    return median(ratios)


def run(benchmark: Coroutine[Any, Any, Sequence[bool]]) -> None:
    """Run the fake on the first core, and exit with 1 if any target was missed."""
    os.sched_setaffinity(0, _CORES[:1])
    # A pause to collect the fake's own garbage would be timed as the bot's.
    gc.disable()
    sys.exit(not all(asyncio.run(benchmark)))
