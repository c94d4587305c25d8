"""Counts as tab-separated text, verbatim: an n-gram holds no tab or newline."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from wordgauge.arrays import string_buffers, strings


def column_names(order: int) -> list[str]:
    return ["ngram", "count", "probability", "conditional", *["documents"] * (order == 1)]


def as_tsv(batches: Iterable[pa.RecordBatch], order: int) -> Iterator[bytes | memoryview]:
    """A header, then the rows. Fractions keep every digit."""
    names = column_names(order)
    tab, newline, nothing = strings(["\t", "\n", ""])
    yield "\t".join(names).encode() + b"\n"
    for batch in batches:
        cells = [batch["ngram"].cast(pa.large_string())]
        for name in names[1:]:
            # Few numbers are distinct, and printing one costs far more than finding it again.
            numbers = batch[name].dictionary_encode()
            cells.append(numbers.dictionary.cast(pa.large_string()).take(numbers.indices))
        cells[-1] = pc.binary_join_element_wise(
            cells[-1], newline, nothing, null_handling="replace"
        )
        offsets, data = string_buffers(pc.binary_join_element_wise(*cells, tab))
        yield data[offsets[0] : offsets[-1]].data
