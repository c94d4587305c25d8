"""Stage 2: each shard's suffixes, cut to the highest order, to the bucket whose range holds them.

Boundaries can fall inside one first word, so an n-gram may span buckets; it is then the prefix of
a boundary. Those few are counted here, in full. A suffix that equals a boundary needs nothing
more and is not sent, so not even one sentence repeated a billion times can overfill a bucket.
"""

import numpy as np
import pyarrow as pa

from wordgauge.arrays import Array, offsets_of
from wordgauge.counting.matching import count_prefixes
from wordgauge.counting.plan import Layout, Shard
from wordgauge.counting.vocabulary import numbers_of
from wordgauge.counting.workfiles import read_array, read_table, write_arrays
from wordgauge.kernels import kernel, signed
from wordgauge.storage import Location

_NOT_SENT = -1


def numbered_tokens(snapshot: Location, shard: Shard, vocabulary: pa.Table) -> Array:
    """The shard's stream in the numbers of the whole vocabulary."""
    numbers = np.insert(numbers_of(read_table(snapshot, shard.words)["word"], vocabulary), 0, 0)
    return numbers.take(read_array(snapshot, shard.tokens, 0), mode="clip")


def route_suffixes(shard: Shard, layout: Layout) -> str:
    """Write a work file with an array for each bucket, then the boundaries' prefix counts."""
    snapshot, boundaries = layout.snapshot, layout.boundaries
    vocabulary = read_table(snapshot, layout.vocabulary)
    tokens = numbered_tokens(snapshot, shard, vocabulary)

    every_word = np.arange(len(vocabulary) + 2)
    first_bucket = np.searchsorted(boundaries[:, 0], every_word).astype(np.int32)
    buckets = np.empty(len(tokens) - boundaries.shape[1], np.int32)
    sizes = np.zeros(len(boundaries) + 1, np.int64)
    _assign(tokens, boundaries, first_bucket, buckets, sizes)
    offsets = offsets_of(sizes)
    rows = np.empty((offsets[-1], boundaries.shape[1]), np.uint32)
    _scatter(tokens, buckets, offsets.copy(), rows)
    starts = np.arange(len(boundaries) + 1) * boundaries.shape[1]
    spanning = count_prefixes(tokens, boundaries.ravel(), starts, len(vocabulary))
    arrays = [*np.split(rows, offsets[1:-1]), spanning.astype(np.uint32)]
    return write_arrays(snapshot, "suffixes", arrays)


def match_phrases(shard: Shard, snapshot: Location, vocabulary_file: str, phrases: str) -> str:
    """Write a work file with two counts for each phrase: its own and its prefix's."""
    vocabulary = read_table(snapshot, vocabulary_file)
    tokens = numbered_tokens(snapshot, shard, vocabulary)
    numbers, offsets = read_array(snapshot, phrases, 0), read_array(snapshot, phrases, 1)
    counts = count_prefixes(tokens, numbers, offsets.astype(np.int64), len(vocabulary))
    pairs = counts.take(offsets[1:, None] - np.array([1, 2]), mode="clip")
    return write_arrays(snapshot, "matches", [pairs.astype(np.uint32)])


@kernel
def _assign(
    tokens: Array, boundaries: Array, first_bucket: Array, buckets: Array, sizes: Array
) -> None:
    width = boundaries.shape[1]
    for start in range(len(buckets)):
        first = tokens[start]
        buckets[start] = _NOT_SENT
        if first == 0 or tokens[start + 1] == 0:
            continue
        low, high = signed(first_bucket[first]), signed(first_bucket[first + 1])
        while low < high:
            middle = (low + high) >> 1
            at = 1
            while at < width and tokens[start + at] == boundaries[middle, at] != 0:
                at += 1
            if at == width or tokens[start + at] == boundaries[middle, at]:
                low = high = _NOT_SENT
            elif tokens[start + at] > boundaries[middle, at]:
                low = middle + 1
            else:
                high = middle
        if low != _NOT_SENT:
            buckets[start] = low
            sizes[low] += 1


@kernel
def _scatter(tokens: Array, buckets: Array, next_row: Array, rows: Array) -> None:
    for start in range(len(buckets)):
        bucket = buckets[start]
        if bucket == _NOT_SENT:
            continue
        row = np.uint64(next_row[bucket])
        next_row[bucket] += 1
        in_run = True
        for at in range(rows.shape[1]):
            token = tokens[np.uint64(start + at)]
            in_run &= token != 0
            rows[row, np.uint64(at)] = token * in_run
