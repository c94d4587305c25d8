"""Frequency lists to a vocabulary. They are small, so this needs no Spark."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from wordgauge.arrays import from_numpy, strings
from wordgauge.corpora.records import Batch, Skipped
from wordgauge.errors import WordgaugeError
from wordgauge.text.normaliser import Normaliser

_TOTAL_ROW = "[total]"
# A spreadsheet's last row is told from the word "total" by being the sum of the others.
_SUM_ROWS = ("total", "grand total", "sum", "summe", "gesamt")
_MAX_TOTAL = 2**62


def import_words(batches: Iterable[Batch], lang: str, skipped: Skipped) -> tuple[pa.Table, int]:
    """The sorted words with their counts and document counts, and the total of all counts."""
    normaliser = Normaliser(lang, "spaces")
    counts: Counter[str] = Counter()
    documents: dict[str, int] = {}
    last = ("", 0)
    for batch in batches:
        words = normaliser.ngrams(batch.documents.to_pylist())
        for word, (count, in_documents) in zip(words, batch.frequencies or [], strict=True):
            counts[word] += count
            last = word, count
            if in_documents is not None:
                # "The" and "the" may share documents, so only the larger number is sure.
                documents[word] = max(in_documents, documents.get(word, 0))
    stated = counts.pop(_TOTAL_ROW, 0)
    if last[0].rstrip(":") in _SUM_ROWS and 2 * last[1] == counts.total():
        counts -= Counter(dict([last]))
    total = max(stated, counts.total())
    if total > _MAX_TOTAL:
        raise WordgaugeError(f"The list's counts add up to over the limit of {_MAX_TOTAL:,}.")
    words = sorted(word for word, count in counts.items() if word and " " not in word and count)
    skipped.add("entries that are not one word with a count", len(counts) - len(words))
    columns = {
        "word": strings(words),
        "count": from_numpy(np.array([counts[word] for word in words], np.int64)),
        "documents": pa.array([documents.get(word) for word in words], pa.int64()),
    }
    return pa.table(columns), total
