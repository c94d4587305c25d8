"""Time, memory, disk and the balance of the writing tasks, for dumps of several sizes.

python benchmarks/scaling.py SMALL.xml.bz2 LARGE.xml.bz2 [--max-order 5] [--work DIR]
"""

import argparse
import json
import statistics
import tempfile
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from harness import CORES, count, print_table
from wordgauge.store import Store

HEADER = [
    "Dump", "Tokens", "Word types", "Distinct n-grams", "Time", "Each stage", "Driver alone",
    "Memory a core", "Work files", "Parquet", "Slowest writing task / median",
]  # fmt: skip


def gigabytes(folder: Path, pattern: str) -> float:
    with suppress(FileNotFoundError):  # The job removes files while they are being listed.
        return sum(path.stat().st_size for path in folder.rglob(pattern)) / 1e9
    return 0


def task_times(log_folder: Path) -> list[list[tuple[float, float]]]:
    """For each stage, when each task began and ended, from Spark's own event log."""
    stages = defaultdict(list)
    for line in next(log_folder.iterdir()).read_text().splitlines():
        event = json.loads(line)
        if event["Event"] == "SparkListenerTaskEnd":
            task = event["Task Info"]
            stages[event["Stage ID"]].append((task["Launch Time"] / 1e3, task["Finish Time"] / 1e3))
    return list(stages.values())


def measure(dump: Path, max_order: int, smooth: bool, work: Path) -> list[object]:
    store, log, peaks, done = work / "store", work / "log", [0.0], threading.Event()
    log.mkdir()

    def watch_disk() -> None:
        while not done.wait(2):
            peaks.append(gigabytes(store, "_work/*"))

    threading.Thread(target=watch_disk, daemon=True).start()
    logging = {"enabled": "true", "dir": log, "compress": "false", "rolling.enabled": "false"}
    submit = [f"--conf=spark.eventLog.{key}={value}" for key, value in logging.items()]
    ran = count(dump, store, max_order, *["--smooth"] * smooth, submit=submit, watch_memory=True)
    done.set()
    manifest, times = Store(store).corpus("en", "bench").manifest, task_times(log)
    stages = [[end - start for start, end in tasks] for tasks in times]
    # All the time in which no stage runs, Spark's start and end included.
    alone = ran.seconds - sum(max(end for _, end in tasks) - min(tasks)[0] for tasks in times)
    return [
        f"{dump.stat().st_size / 1e9:.2f} GB of bzip2",
        *(f"{n / 1e6:,.1f} M" for n in (manifest.totals.tokens, manifest.orders[0].distinct)),
        f"{manifest.totals.distinct_ngrams / 1e6:,.0f} M",
        f"{ran.seconds:.0f} s",
        ", ".join(f"{sum(tasks):.0f}" for tasks in stages) + " core-s",
        f"{alone:.1f} s, {alone / sum(map(sum, stages)):.1%} of core time",
        f"{ran.gibibytes / CORES:.2f} GiB",
        *(f"{size:.1f} GB" for size in (max(peaks), gigabytes(store, "*.parquet"))),
        f"{max(stages[-1]) / statistics.median(stages[-1]):.2f} ({len(stages[-1])} tasks)",
    ]


def in_own_folder(dump: Path, max_order: int, smooth: bool, parent: Path | None) -> list[object]:
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        return measure(dump, max_order, smooth, Path(folder))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dumps", nargs="+", type=Path)
    parser.add_argument("--max-order", type=int, default=3)
    parser.add_argument("--smooth", action="store_true")
    parser.add_argument("--work", type=Path, help="where to put temporary files")
    given = parser.parse_args()
    options = given.max_order, given.smooth, given.work
    print_table(HEADER, (in_own_folder(dump, *options) for dump in given.dumps))
