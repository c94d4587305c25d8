"""The n-grams that rose and fell most from one set of counts to another."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordgauge.arrays import Array, from_numpy, to_numpy
from wordgauge.store.association import g_squared
from wordgauge.store.corpus import Corpus
from wordgauge.store.layout import is_snapshot_name
from wordgauge.store.publishing import previous_snapshot
from wordgauge.store.selection import EVERYTHING, Selection
from wordgauge.store.store import Store


class RateChange(NamedTuple):
    ngram: str
    # None where the n-gram was pruned, or is below the end of an imported list.
    count_before: int | None
    count_after: int | None
    per_million_before: float
    per_million_after: float
    # Dunning's G², negative for a fall.
    log_likelihood: float


class Changes(NamedTuple):
    rose: list[RateChange]
    fell: list[RateChange]


def baseline(store: Store, corpus: Corpus, against: str | None = None) -> Corpus:
    """What ``against`` names: a snapshot, a corpus or CORPUS@SNAPSHOT; else the snapshot before."""
    lang, name = corpus.manifest.lang, corpus.manifest.corpus
    against = against or previous_snapshot(store, lang, name, corpus.manifest.snapshot)
    if is_snapshot_name(against):
        return store.corpus(lang, name, against)
    other, _, snapshot = against.partition("@")
    return store.corpus(lang, other or name, snapshot or None)


def diff(
    before: Corpus,
    after: Corpus,
    order: int = 1,
    limit: int = 20,
    selection: Selection = EVERYTHING,
) -> Changes:
    """Ranked by log-likelihood, so neither common words nor chance in rare ones fill the list.

    A pruned n-gram is given the count that makes its change smallest. Memory does not grow with
    the corpora, since both are sorted. What ``selection`` leaves out is taken off the totals, or
    every word would seem to fall against a list that has no punctuation.
    """
    sides = before.order(order), after.order(order)
    totals = np.array([[_total(side, order, selection)] for side in (before, after)], np.float64)
    ceilings = np.array([[side.min_count - 1] for side in sides])
    rose: list[RateChange] = []
    fell: list[RateChange] = []
    for ngrams, seen in _aligned(before.batches(order, selection), after.batches(order, selection)):
        unchanged = seen[::-1] / totals[::-1] * totals
        counts = np.where(seen > 0, seen, np.minimum(unchanged, ceilings))
        rates, scores = counts / totals * 1e6, _log_likelihood(counts, totals)
        for best, sign in ((rose, 1), (fell, -1)):
            for row in _highest(sign * scores, ngrams, limit):
                known = (
                    int(n) or (None if top else 0)
                    for n, top in zip(seen[:, row], ceilings[:, 0], strict=True)
                )
                values = (*known, *rates[:, row].tolist(), float(scores[row]))
                best.append(RateChange(ngrams[row].as_py(), *values))  # type: ignore[arg-type]
            best[:] = heapq.nsmallest(limit, best, lambda c: (-abs(c.log_likelihood), c.ngram))
    return Changes(rose, fell)


def _total(corpus: Corpus, order: int, selection: Selection) -> int:
    total = corpus.order(order).total
    for batch in corpus.batches(order) if selection.leaves_out else []:
        every, kept = (to_numpy(rows["count"], np.int64) for rows in (batch, selection.of(batch)))
        total -= int(every.sum() - kept.sum())
    return max(total, 1)


def _log_likelihood(counts: Array, totals: Array) -> Array:
    """G² = 2 Σ O ln(O / E) over the two corpora (Rayson and Garside 2000), with a sign."""
    expected = counts.sum(axis=0) / totals.sum() * totals
    rates = counts / totals
    direction = np.sign(rates[1] - rates[0]) * ~np.isclose(rates[0], rates[1], rtol=1e-12, atol=0)
    return direction * g_squared(counts, expected)


def _highest(scores: Array, ngrams: pa.Array, limit: int) -> list[int]:
    """The rows of the highest positive scores; ties go in alphabetical order."""
    rows = np.flatnonzero(scores > 0)
    if len(rows) <= limit:
        return rows.tolist()
    rows = rows[scores[rows] >= np.partition(scores[rows], -limit)[-limit]]
    table = pa.table({"score": from_numpy(scores[rows]), "ngram": ngrams.take(from_numpy(rows))})
    ranked = pc.sort_indices(table, [("score", "descending"), ("ngram", "ascending")])
    return rows[ranked[:limit].to_pylist()].tolist()


def _aligned(*sides: Iterator[pa.RecordBatch]) -> Iterator[tuple[pa.Array, Array]]:
    """Blocks of n-grams, each with its counts on both sides in an array of shape (2, n)."""
    streams = [filter(len, batches) for batches in sides]
    heads = [next(stream, None) for stream in streams]
    while live := [head for head in heads if head is not None]:
        last = min((head["ngram"][-1] for head in live), key=lambda ngram: ngram.as_py())
        blocks = []
        for side, head in enumerate(heads):
            if head is None:
                blocks.append(live[0][:0])
                continue
            cut = pc.less_equal(head["ngram"], last).true_count
            blocks.append(head[:cut])
            heads[side] = head[cut:] if cut < len(head) else next(streams[side], None)
        both = pa.concat_arrays([block["ngram"].cast(pa.large_string()) for block in blocks])
        encoded = both.dictionary_encode()
        counts = np.zeros((2, len(encoded.dictionary)), np.int64)
        for side, rows in enumerate(np.split(to_numpy(encoded.indices, "int64"), [len(blocks[0])])):
            counts[side, rows] = to_numpy(blocks[side]["count"], "int64")
        yield encoded.dictionary, counts
