"""Labelled rows turned into the feature columns that the trees learn from."""

import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wordgauge.complexity import features
from wordgauge.complexity.context_features import Context
from wordgauge.complexity.memory import Memory, memorise
from wordgauge.complexity.rows import Row
from wordgauge.complexity.tokens import tokenise_rows, word_pattern
from wordgauge.complexity.word_features import Columns, describe, key_of, zipf_of
from wordgauge.complexity.word_lists import Lookup, WordList

if TYPE_CHECKING:
    from wordgauge.store import Store

FOLDS = 10
ORDINARY_ZIPF = 4.7
UNMARKED_PER_SENTENCE = 2


class Examples:
    """One language's rows, followed by ordinary words and phrases that nobody marked."""

    def __init__(self, rows: Sequence[Row], lang: str, word_lists: Sequence[WordList]) -> None:
        every = [*rows, *([] if rows[0].rated else unmarked_rows(rows, lang))]
        self.lang, self.given = lang, np.arange(len(every)) < len(rows)
        self.label = np.array([row.label for row in every], float)
        self.share = np.array([row.share for row in every], float)
        self.strength = self.share if rows[0].rated else 0.5 * self.label + 0.7 * self.share**0.5
        tokens, targets, has_passage = tokenise_rows(every, lang)
        groups = [
            # CompLex tests on words that it does not train on, the shared task on new passages.
            key_of(row.target) if row.rated else row.passage if own else row.sentence
            for row, own in zip(every, has_passage, strict=True)
        ]
        self.fold = np.array([zlib.crc32(group.encode()) % FOLDS for group in groups])
        self.text, self.described = targets.text, describe(targets.texts, lang)
        context = Context(tokens, targets, self.described, lang)
        self.columns = context.of_sentence() | context.of_passage()
        self._add(self.described.columns)
        for word_list in word_lists:
            if word_list.lang == lang:
                self._add(Lookup(word_list).columns(self.described.rarest_keys))
        self.memory = self._memorise(self.given)
        self._add_labels()

    def add_store(self, store: "Store", corpora: Sequence[str]) -> None:
        self._add(features.store_columns(self.described.rarest, self.lang, store, corpora))

    def _add_labels(self) -> None:
        """A row sees the labels of other passages only, as a row of a new text will."""
        for fold in range(FOLDS):
            held = self.fold == fold
            known = self._memorise(self.given & ~held)
            for name, values in features.label_columns(self.described, self.lang, known).items():
                column = self.columns.setdefault(name, np.zeros(len(held)))
                column[held] = values[self.text[held]]

    def _add(self, of_texts: Columns) -> None:
        self.columns |= {name: values[self.text] for name, values in of_texts.items()}

    def _memorise(self, used: np.ndarray) -> Memory:
        arrays = self.text, self.label, self.share, self.strength
        return memorise(self.described, *(array[used] for array in arrays))


def unmarked_rows(rows: Sequence[Row], lang: str) -> list[Row]:
    """A sample of the runs of common words that have no row, which means that nobody marked them.

    The shared task lists function words and (outside English) phrases only where somebody marked
    them. From its rows alone, a model would conclude that "of the" is complex.
    """
    listed: dict[tuple[str, str], set[str]] = {}
    for row in rows:
        listed.setdefault((row.passage, row.sentence), set()).add(row.target.strip())
    random, unmarked = np.random.default_rng(0), []
    for (passage, sentence), targets in listed.items():
        words = list(word_pattern(lang).finditer(sentence))
        common = [zipf_of(key_of(word[0]), lang) >= ORDINARY_ZIPF for word in words]
        for size in (1, 2, 3):
            starts = [at for at in range(len(words) - size + 1) if all(common[at : at + size])]
            for at in random.permutation(starts)[: 1 if size > 2 else UNMARKED_PER_SENTENCE]:
                start, end = words[at].start(), words[at + size - 1].end()
                if sentence[start:end] not in targets:
                    unmarked.append(Row(passage, sentence, start, end, sentence[start:end], 0, 0.0))
    return unmarked
