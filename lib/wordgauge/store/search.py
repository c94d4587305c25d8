"""Finding n-grams in sorted Parquet files, reading only the row groups that can hold them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordgauge.arrays import Array, from_numpy, strings, to_numpy
from wordgauge.storage import Location
from wordgauge.store.manifest import Part

Found = tuple[Array, pa.Table]


def find_rows(folder: Location, parts: Sequence[Part], wanted: list[str]) -> list[Found]:
    """Pairs of indexes into ``wanted``, which is sorted, and the rows found for them."""
    parts = [part for part in parts if part.rows]
    bounds = [bisect_left(wanted, part.first) for part in parts] + [len(wanted)]
    queries = strings(wanted).cast(pa.string())

    def search(index: int) -> list[Found]:
        with (folder / parts[index].path).map() as stream:
            file = pq.ParquetFile(stream, pre_buffer=False)
            return list(_search_file(file, wanted, queries, bounds[index], bounds[index + 1]))

    needed = [index for index in range(len(parts)) if bounds[index] < bounds[index + 1]]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return [found for in_file in pool.map(search, needed) for found in in_file]


def _search_file(
    file: pq.ParquetFile, wanted: list[str], queries: pa.Array, start: int, end: int
) -> Iterator[Found]:
    numbers = file.schema_arrow.names[1:]
    for group in range(file.num_row_groups):
        low, high = start, end
        limits = file.metadata.row_group(group).column(0).statistics
        if limits and limits.has_min_max:  # Parquet drops limits of several kilobytes.
            low = bisect_left(wanted, limits.min, start, end)
            high = bisect_right(wanted, limits.max, low, end)
        if low == high:
            continue
        ngrams = file.read_row_group(group, ["ngram"], use_threads=False).column(0)
        asked = queries[low:high]
        rows = np.minimum(to_numpy(pc.search_sorted(ngrams, asked), np.int64), len(ngrams) - 1)
        hits = np.flatnonzero(to_numpy(pc.equal(ngrams.take(from_numpy(rows)), asked), np.uint8))
        if len(hits):
            values = file.read_row_group(group, numbers, use_threads=False)
            yield low + hits, values.take(from_numpy(rows[hits]))
