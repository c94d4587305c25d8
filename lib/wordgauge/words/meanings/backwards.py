"""A dictionary read from its other side: "sentier: vereda" also explains "vereda"."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from wordgauge.words.meanings.dictd import Dictd
from wordgauge.words.meanings.senses import Sense


class Backwards:
    def __init__(self, opposite: Dictd) -> None:
        self._opposite = opposite

    def senses(self, headwords: Collection[str]) -> dict[str, list[Sense]]:
        return {word: self._senses.get(word, []) for word in headwords}

    @cached_property
    def _senses(self) -> dict[str, list[Sense]]:
        found = defaultdict(list)
        for sense in self._opposite.every_sense():
            for place, word in enumerate(sense.translations):
                # A word far down a sense's line is a loose translation of it.
                found[word].append(Sense(word, (sense.headword,), sense.pos, labelled=place > 1))
        return found
