"""What wordfreq and simplemma know of a word, without their start-up costs.

Importing wordfreq takes as long as reading its largest list, so the lists are read directly.
Their format ("cBpack") is documented in ``wordfreq.read_cBpack``: a header, then one bucket of
words for each centibel of frequency.
"""

import gzip
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from wordgauge.errors import WordgaugeError
from wordgauge.text.language import simplemma_code, wordfreq_code

if TYPE_CHECKING:
    from simplemma import Lemmatizer

# wordfreq looks up words of Latin letters as they stand; anything else goes through its tokeniser.
_PLAIN_WORD = re.compile(r"[a-zß-öø-ʻʽ-ʿ]+")
_PLAIN_LANGUAGES = frozenset({"en", "de", "es", "fr", "it", "nl", "pt", "sv", "ca"})
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(word: str) -> str:
    """``word`` as wordfreq spells its keys: NFC and case-folded, so "Straße" is "strasse"."""
    return unicodedata.normalize("NFC", word).casefold()


def without_accents(word: str) -> str:
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


@cache
def has_frequencies(lang: str) -> bool:
    return _list_path(lang, "small").is_file()


@cache
def zipf_table(lang: str, small: bool = False) -> dict[str, float]:
    """Folded word -> Zipf value, most frequent first. ``small`` stops at Zipf 3 and loads fast."""
    path = _list_path(lang, "large")
    if small or not path.is_file():
        path = _list_path(lang, "small")
    if not path.is_file():
        raise WordgaugeError(f"The wordfreq package has no word list for the language '{lang}'.")
    _header, *buckets = msgspec.msgpack.decode(gzip.decompress(path.read_bytes()))
    table: dict[str, float] = {}
    for centibels, words in enumerate(buckets):
        table.update(zip(words, repeat((900 - centibels) / 100)))
    return table


def zipf(word: str, lang: str) -> float:
    """``wordfreq.zipf_frequency``: log10 of uses per billion words, and 0 for an unseen word."""
    if lang in _PLAIN_LANGUAGES:
        values = _zipfs_of_tokens(word, lang)
        if len(values) < 2 or not all(values):
            return round(min(values, default=0.0), 2)
        return round(max(0.0, -math.log10(sum(10**-value for value in values))), 2)
    if not has_frequencies(lang):
        zipf_table(lang)
    import wordfreq

    try:
        return wordfreq.zipf_frequency(word, wordfreq_code(lang))
    except ModuleNotFoundError as error:  # Its segmenters for Japanese, Chinese and Korean.
        raise WordgaugeError(f"Word difficulty is not available for '{lang}'.") from error


def _zipfs_of_tokens(word: str, lang: str) -> list[float]:
    """From our table, since wordfreq would read the whole list a second time."""
    table, tokens = zipf_table(lang), re.split("[ -]", fold(word))
    if all(map(_PLAIN_WORD.fullmatch, tokens)):
        return [table.get(token, 0.0) for token in tokens]
    from wordfreq import lossy_tokenize
    from wordfreq.numbers import digit_freq, smash_numbers

    # It lists numbers by their shape, and gives each number a share of that.
    shapes = ((token, smash_numbers(token)) for token in lossy_tokenize(word, lang))
    return [
        max(0.0, table.get(shape, 0.0) + (math.log10(digit_freq(token)) if shape != token else 0))
        for token, shape in shapes
    ]


def zipfs(words: Iterable[str], lang: str) -> list[float]:
    return [zipf(word, lang) for word in words]


def lemma(word: str, lang: str) -> str:
    """simplemma's lemma, or ``word`` itself in a language that simplemma lacks.

    The first call loads a dictionary: about 0.1 s for English or French, 0.8 s for German or
    Spanish.
    """
    if not (word and has_lemmas(lang)):
        return word
    return _lemmatiser().lemmatize(word, simplemma_code(lang))


def in_dictionary(word: str, lang: str) -> bool:
    """Whether simplemma lists ``word`` as a form of something."""
    from simplemma import is_known

    return bool(word) and has_lemmas(lang) and is_known(word, simplemma_code(lang))


@cache
def has_lemmas(lang: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return simplemma_code(lang) in SUPPORTED_LANGUAGES


@cache
def _lemmatiser() -> "Lemmatizer":
    from simplemma import Lemmatizer

    return Lemmatizer()


def _list_path(lang: str, size: str) -> Path:
    spec = find_spec("wordfreq")
    assert spec and spec.origin, "wordfreq is a dependency"
    return Path(spec.origin).parent / "data" / f"{size}_{wordfreq_code(lang)}.msgpack.gz"
