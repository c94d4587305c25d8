"""What the benchmarks share: timing whole commands, and printing tables."""

import os
import shutil
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

HERE = Path(__file__).resolve().parent
JOB = HERE.parent / "jobs" / "count.py"
BIN = Path(sys.executable).parent
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
ENVIRONMENT = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


class Run(NamedTuple):
    seconds: float
    # The most memory that the command and its children held at once, without mapped files.
    gibibytes: float


def seconds_of(work: Callable[[], object], times: int = 1) -> float:
    """The median time of a call."""
    return statistics.median(timeit.repeat(work, setup="gc.enable()", repeat=times, number=1))


def run(*command: object, watch_memory: bool = False) -> Run:
    """Time a command from start to exit."""
    if hasattr(os, "sync"):
        os.sync()  # The command before it must not leave its writes to this one.
    words = [str(word) for word in command]
    started, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "env": ENVIRONMENT}
    with subprocess.Popen(words, **quiet) as process:
        while True:
            try:
                errors = process.communicate(timeout=0.25 if watch_memory else None)[1]
                break
            except subprocess.TimeoutExpired:
                peak = max(peak, _memory(process.pid))
    if process.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{errors.decode()[-3000:]}")
    return Run(time.perf_counter() - started, peak / 2**30)


def count(
    source: Path,
    store: Path,
    max_order: int,
    *options: object,
    submit: Sequence[str] | bool = True,
    watch_memory: bool = False,
) -> Run:
    """Count English into a fresh store. ``submit`` may hold options for spark-submit."""
    shutil.rmtree(store, ignore_errors=True)
    job = [BIN / "spark-submit", *([] if submit in (True, False) else submit), JOB]
    names = ["--lang", "en", "--corpus", "bench", "--store", store, "--max-order", max_order]
    command = job if submit else [BIN / "wordgauge", "count"]
    return run(*command, source, *names, *options, watch_memory=watch_memory)


def _memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            memory = process.memory_info()
            total += memory.rss - getattr(memory, "shared", 0)
    return total


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, a row at a time, so that a long run shows what it has."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
