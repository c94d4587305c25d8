"""Reading counts, beside DuckDB on the same files.

python benchmarks/lookups.py STORE LANG CORPUS
"""

import random
import statistics
import sys
from collections.abc import Iterator

import duckdb
import pyarrow as pa

from harness import BIN, print_table, run, seconds_of
from wordgauge.store import Corpus, Store
from wordgauge.text.normaliser import get_normaliser

BATCH = 50_000


def spread_phrases(corpus: Corpus, order: int, size: int) -> list[str]:
    """Evenly spread, so that no row group can be skipped; a tenth occur nowhere."""
    normalised = get_normaliser(corpus.manifest.lang).ngrams
    step = max(1, corpus.order(order).rows // size)
    picks = (batch["ngram"][::step].to_pylist() for batch in corpus.batches(order))
    phrases = [phrase for found in picks for phrase in found][:size]
    phrases = [f"{phrase}q" if at % 10 == 0 else phrase for at, phrase in enumerate(phrases)]
    # One that normalising cuts further would send wordgauge alone to another order's files.
    return [a if a == b else "zqzq" for a, b in zip(phrases, normalised(phrases), strict=True)]


def rows(store: str, lang: str, name: str) -> Iterator[list[str]]:
    def row(label: str, ours: float, theirs: float) -> list[str]:
        return [label, f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}×"]

    def commands(label: str, arguments: list[str], sql: str, times: int) -> list[str]:
        ours = [BIN / "wordgauge", *arguments, "--store", store, "--lang", lang, "--corpus", name]
        theirs = [sys.executable, "-c", f"import duckdb; print(duckdb.execute({sql!r}).fetchall())"]
        seconds = [statistics.median(run(*c).seconds for _ in range(times)) for c in (ours, theirs)]
        return row(label, *seconds)

    corpus = Store(store).corpus(lang, name)
    pairs = f"read_parquet({corpus.files(2)}, hive_partitioning = false)"
    one = f"FROM {pairs} WHERE ngram = 'of the'"
    yield commands("`lookup`, whole process", ["lookup", "Of the"], one, 9)
    top = f"FROM {pairs} ORDER BY count DESC LIMIT 20"
    yield commands("`top`, order 2", ["top", "--order", "2"], top, 3)
    export = f"COPY (FROM {pairs}) TO '/dev/stdout' (FORMAT csv, DELIMITER '\t', QUOTE '')"
    yield commands("`export`, order 2", ["export", "--order", "2"], export, 1)

    for orders in ([1], [2], [1, 2, 3]):
        phrases = [p for n in orders for p in spread_phrases(corpus, n, BATCH // len(orders))]
        random.Random(0).shuffle(phrases)
        files = [file for order in orders for file in corpus.files(order)]
        duckdb.register("asked", pa.table({"ngram": phrases}))
        join = (
            "SELECT ngram, count, probability, conditional FROM asked LEFT JOIN "
            f"read_parquet({files}, union_by_name = true) USING (ngram)"
        )
        ours = seconds_of(lambda phrases=phrases: corpus.lookup(phrases), 5)
        as_stored = seconds_of(lambda phrases=phrases: corpus.lookup(phrases, normalise=False), 5)
        theirs = seconds_of(lambda join=join: duckdb.sql(join).to_arrow_table(), 5)
        yield row(f"{BATCH:,} phrases from Python, orders {orders}", ours, theirs)
        yield row("The same with `normalise=False`", as_stored, theirs)


if __name__ == "__main__":
    print_table(["Query", "wordgauge", "DuckDB", "Ratio"], rows(*sys.argv[1:]))
