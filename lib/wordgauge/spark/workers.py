"""What runs in Spark's Python workers around a task."""

import gc
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import pyarrow as pa

from wordgauge.errors import WordgaugeError, needs_extra
from wordgauge.spark.failures import reporting_failure

Argument = TypeVar("Argument")
Result = TypeVar("Result")

_ROWS = "spark.sql.execution.arrow.maxRecordsPerBatch"
_BOOKS_AT_ONCE = 128


def run_task(work: Callable[[Argument], Result], argument: Argument) -> Result:
    result = work(argument)
    # PySpark collects garbage after each task, which would walk all of Numba's objects.
    gc.freeze()
    return result


@contextmanager
def bounded_batches(session: Any) -> Iterator[None]:
    """Spark 3.5 sends 10,000 rows at a time whatever their size, and rows may be books."""
    with reporting_failure():
        unbounded = session.version.startswith("3.") and session.conf.get(_ROWS, None) is None
        if unbounded:
            session.conf.set(_ROWS, _BOOKS_AT_ONCE)
    try:
        yield
    finally:
        if unbounded:
            with suppress(Exception):  # The stage itself reports a Spark that has gone.
                session.conf.unset(_ROWS)


def partition_results(work: Callable[[Iterator[pa.RecordBatch]], Any], frame: Any) -> Any:
    """A DataFrame with a row for each partition of ``frame``: the pickled result of ``work``."""

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        result = pickle.dumps(run_task(work, batches))
        yield pa.RecordBatch.from_arrays([pa.array([result], pa.binary())], ["result"])

    try:
        return frame.mapInArrow(run, "result binary")
    except ImportError as error:  # PySpark asks for pandas, though none is used.
        raise WordgaugeError(needs_extra("Counting a DataFrame", "dataframes")) from error
