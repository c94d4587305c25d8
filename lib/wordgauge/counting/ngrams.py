"""Stage 3: one bucket of suffixes to a Parquet file for each order from 2 up."""

from collections.abc import Iterator

import numpy as np

from wordgauge.arrays import Array, to_numpy
from wordgauge.counting.buckets import OWN, Bucket, BucketNgrams
from wordgauge.counting.parquet.columns import ColumnChunk, dictionary_column, null_column
from wordgauge.counting.parquet.encodings import dictionary_coded
from wordgauge.counting.parquet.files import row_groups, write_row_groups
from wordgauge.counting.plan import BucketLimits, Routing
from wordgauge.counting.spelling import NgramSpeller, speller_of
from wordgauge.counting.workfiles import read_shared_table
from wordgauge.store.layout import TABLE_SCHEMA, part_path
from wordgauge.store.manifest import Part

# The order is in the folder's name.
_FIELDS = [field for field in TABLE_SCHEMA if field.name != "order"]


def write_bucket(
    limits: BucketLimits,
    pieces: list[Array],
    routing: Routing,
    totals: list[int],
    min_counts: list[int],
) -> list[tuple[Part, int]]:
    """Each order's file, and its number of distinct n-grams before pruning.

    ``totals`` and ``min_counts`` have an item for each order from 1.
    """
    bucket, speller = Bucket(limits, pieces, routing.max_order), speller_of(routing)
    # Suffixes of one word are not routed, so the bucket's own counts of words fall short.
    word_counts = read_shared_table(routing.snapshot, routing.vocabulary)["count"]
    first_words = bucket.rows[bucket.ngrams(1).rows, 0].astype(np.int64)
    prefix_counts = to_numpy(word_counts, np.int64)[first_words - 1]
    written = []
    for order in range(2, routing.max_order + 1):
        ngrams = bucket.ngrams(order)
        least = min_counts[order - 1]
        kept = 1 + np.flatnonzero(ngrams.counts[OWN] >= least) if least > 1 else OWN
        chosen = BucketNgrams(*(values[kept] for values in ngrams))
        groups = _columns(bucket, speller, order, chosen, totals[order - 1], prefix_counts)
        part = write_row_groups(routing.snapshot, part_path(order, limits.number), _FIELDS, groups)
        written.append((part, len(ngrams.counts[OWN])))
        prefix_counts = ngrams.counts
    return written


def _columns(
    bucket: Bucket,
    speller: NgramSpeller,
    order: int,
    ngrams: BucketNgrams,
    total: int,
    prefix_counts: Array,
) -> Iterator[list[ColumnChunk]]:
    for group in row_groups(len(ngrams.rows)):
        counts = ngrams.counts[group]
        distinct, indexes = dictionary_coded(counts)
        conditionals = counts / prefix_counts.take(ngrams.prefixes[group])
        yield [
            speller.column(bucket.sorted, ngrams.rows[group], order),
            dictionary_column(len(counts), distinct, indexes, with_limits=True),
            dictionary_column(len(counts), distinct / total, indexes),
            dictionary_column(len(counts), *dictionary_coded(conditionals)),
            null_column(len(counts)),
        ]
