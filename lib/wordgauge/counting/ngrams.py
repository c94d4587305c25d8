"""Stage 3: one bucket of suffixes to a Parquet file for each order from 2 up.

Once suffixes are sorted, equal prefixes of every length lie together, so each order is read off
the same sort. The bucket's two boundaries are sorted in as its first and last rows. Their prefixes
get the counts from stage 2, and are written by the first bucket that begins with them.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from wordgauge.arrays import Array, from_numpy, string_buffers, strings_from_buffers, to_numpy
from wordgauge.counting.plan import Layout
from wordgauge.counting.sorting import sorted_order
from wordgauge.counting.workfiles import read_array, read_table
from wordgauge.kernels import PADDING, helper, kernel, octets, padded, prefetch, signed
from wordgauge.store.layout import part_path, write_part
from wordgauge.store.manifest import Part

_LOOKAHEAD = 16
_SPACE = ord(" ")
_REMOTE_READS = 8


def write_bucket(
    bucket: int, layout: Layout, files: list[str], spanning: Array
) -> list[tuple[Part, int]]:
    """Each order's file, and its number of distinct n-grams before pruning.

    ``spanning`` holds the count of each prefix of each boundary.
    """
    boundaries = layout.boundaries
    lower, upper = boundaries[max(bucket - 1, 0) : bucket], boundaries[bucket : bucket + 1]
    rows = np.concatenate([lower, *_read_suffixes(bucket, layout, files), upper])
    rows = rows.take(sorted_order(rows), axis=0)
    shared = np.empty(len(rows), np.uint8)
    _shared_lengths(rows, shared)

    vocabulary = read_table(layout.snapshot, layout.vocabulary)
    word_ends, word_bytes = string_buffers(vocabulary["word"])
    words = (np.insert(word_ends, 0, 0), octets(padded(word_bytes)))
    parents, last_words = np.empty((2, len(rows) + 1), np.uint32)
    texts = (np.zeros(2, np.int64), padded(b""))
    prefix_counts = np.zeros(0, np.int64)
    written = []
    for order in range(1, rows.shape[1] + 1):
        counts = np.zeros(len(rows) + 1, np.int64)
        size = _group(rows, shared, order, parents, last_words, counts)
        counts = counts[1 : size + 1]
        texts = _spell(parents[:size], last_words[:size], texts, words, order)
        if order == 1:
            prefix_counts = to_numpy(vocabulary["count"], np.int64)[last_words[:size] - 1]
            continue

        first, last = 0, size
        if len(lower) and lower[0, order - 1]:
            counts[0] = spanning[bucket - 1, order - 1]
            earlier = boundaries[max(bucket - 2, 0) : bucket - 1, :order]
            first = int((earlier == lower[:, :order]).all(axis=1).any())
        if len(upper) and upper[0, order - 1]:
            counts[-1] = spanning[bucket, order - 1]
            # If both boundaries begin alike, it is still this bucket's own first n-gram.
            last -= not (size == 1 and len(lower) and lower[0, order - 1])
        own = slice(first, max(first, last))
        columns = {
            "ngram": strings_from_buffers(*texts)[own],
            "count": from_numpy(counts[own]),
            "probability": from_numpy(counts[own] / max(layout.totals[order - 1], 1)),
            "conditional": from_numpy(counts[own] / prefix_counts[parents[own]]),
        }
        if (least := layout.min_counts[order - 1]) > 1:
            kept = from_numpy(np.flatnonzero(counts[own] >= least))
            columns = {name: values.take(kept) for name, values in columns.items()}
        part = write_part(layout.snapshot, part_path(order, bucket), columns)
        written.append((part, own.stop - own.start))
        prefix_counts = counts
    return written


def _read_suffixes(bucket: int, layout: Layout, files: list[str]) -> list[Array]:
    def read(name: str) -> Array:
        return read_array(layout.snapshot, name, bucket).reshape(-1, layout.boundaries.shape[1])

    with ThreadPoolExecutor(1 if layout.snapshot.is_local else _REMOTE_READS) as pool:
        return list(pool.map(read, files))


def _spell(
    parents: Array,
    last_words: Array,
    prefixes: tuple[Array, Array],
    words: tuple[Array, Array],
    order: int,
) -> tuple[Array, Array]:
    """The offsets and bytes of each n-gram: its prefix, a space and its last word."""
    offsets = np.zeros(len(parents) + 1, np.int64)
    _measure(parents, last_words, prefixes[0], words[0], order > 1, offsets)
    text = np.empty(offsets[-1] + PADDING, np.uint8)
    _join(parents, last_words, prefixes[0], octets(prefixes[1]), *words, offsets, octets(text))
    return offsets, text


@kernel
def _shared_lengths(rows: Array, shared: Array) -> None:
    """How many columns each row has in common with the one before."""
    for row in range(len(rows)):
        same, length = row > 0, 0
        for column in range(rows.shape[1]):
            same &= rows[row, column] == rows[row - 1, column]
            length += same
        shared[row] = length


@kernel
def _group(
    rows: Array, shared: Array, order: int, parents: Array, last_words: Array, counts: Array
) -> int:
    """List an order's distinct n-grams: the index of the prefix, the last word and the count.

    ``counts`` is shifted by one. Returns how many there are.
    """
    size = prefixes = 0
    for row in range(len(rows)):
        word = rows[row, order - 1]
        if order > 1:
            prefixes += (shared[row] < order - 1) & (rows[row, order - 2] != 0)
        # Always storing, and only sometimes advancing, avoids branches that cannot be predicted.
        parents[np.uint64(size)], last_words[np.uint64(size)] = max(prefixes - 1, 0), word
        size += (shared[row] < order) & (word != 0)
        counts[np.uint64(size)] += word != 0
    return size


@kernel
def _measure(
    parents: Array, last_words: Array, prefix_ends: Array, word_ends: Array, gap: bool, ends: Array
) -> None:
    end = 0
    for index in range(len(parents)):
        parent, word = signed(parents[index]), signed(last_words[index])
        end += prefix_ends[parent + 1] - prefix_ends[parent] + gap
        end += word_ends[word + 1] - word_ends[word]
        ends[index + 1] = end


@kernel
def _join(
    parents: Array,
    last_words: Array,
    prefix_ends: Array,
    prefixes: Array,
    word_ends: Array,
    words: Array,
    ends: Array,
    out: Array,
) -> None:
    """Copies run past their end by design: the next write covers the excess."""
    for index in range(len(parents)):
        prefetch(words, word_ends[last_words[min(index + _LOOKAHEAD, len(parents) - 1)]] // 8)
        parent, word = signed(parents[index]), signed(last_words[index])
        start, length = prefix_ends[parent], prefix_ends[parent + 1] - prefix_ends[parent]
        _copy(prefixes, start, out, ends[index], length)
        out[np.uint64(ends[index] + length)] = _SPACE
        start, length = word_ends[word], word_ends[word + 1] - word_ends[word]
        _copy(words, start, out, ends[index + 1] - length, length)


@helper
def _copy(source: Array, start: int, target: Array, place: int, length: int) -> None:
    done = 0
    while True:
        for at in range(done, done + 24, 8):
            target[np.uint64(place + at)] = source[np.uint64(start + at)]
        done += 24
        if done >= length:
            return
