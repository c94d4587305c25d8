"""A text's running words, with all that can be said of them before a reader is known."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordgauge.words import builtin, levels, lexicon, parts
from wordgauge.words.analysis import NO_PHRASE, Analysis, analyse
from wordgauge.words.corrections import Corrections
from wordgauge.words.tokens import numbered

# Prose has about a tenth of its words below this frequency, and prose in another language half.
FOREIGN_ZIPF, FOREIGN_SHARE, FOREIGN_SAMPLE = 3.5, 0.4, 40
# A word that is coined on the spot has all the ease of its hardest part. One that is in common use
# is also learnt whole, and gains half: more makes the predictions for real learners worse.
COINED_TO_SETTLED, PART_SHARES = (2.5, 3.5), (1.0, 0.5)  # Zipf values, and the share at each.
SAME_WORD_GAP = 0.4  # A word whose ease stays this close to its part's is taught through it.
log = logging.getLogger(__name__)


class Entry(NamedTuple):
    form: str  # Without what only leans on it: "king" for "king's". A phrase has its lemma here.
    lemma: str


# Names and numbers need no look-up, so one placeholder stands for them all.
_UNCOUNTED = Entry("x", "x")


@dataclass
class RunningWords:
    """A phrase is counted once: the word that carries it has the phrase's entry and lemma."""

    text: str
    analysis: Analysis
    entries: list[Entry]
    lemmas: list[str]
    # For each running word.
    entry: np.ndarray
    lemma: np.ndarray
    counted: np.ndarray  # False for names, numbers and addresses, which are never unknown.
    carrier: np.ndarray  # Its own position, or that of the word that carries its phrase.
    # For each lemma.
    bases: list[str]  # The word to learn: itself, or the hardest part of a transparent word.
    ease: np.ndarray

    @property
    def lang(self) -> str:
        return self.analysis.lang

    def __len__(self) -> int:
        return len(self.entry)


def find_words(text: str, lang: str, corrections: Corrections | None = None) -> RunningWords:
    analysis = analyse(text, lang, corrections)
    counted, position = analysis.kind == "word", np.arange(len(analysis))
    carrier = np.where(analysis.phrase == NO_PHRASE, position, analysis.phrase)
    spellings = [*analysis.bare_forms, *analysis.lemmas]
    of_lemma = len(analysis.bare_forms) + analysis.lemma
    of_form = np.where(analysis.phrase == position, of_lemma, analysis.tokens.form)
    codes, entry = np.unique(counted * (of_form * len(spellings) + of_lemma), return_inverse=True)
    pairs = (divmod(code, len(spellings)) for code in codes.tolist())
    entries = [Entry(spellings[form], spellings[at]) if at else _UNCOUNTED for form, at in pairs]
    lemmas, of_entry = numbered(x.lemma for x in entries)
    bases = [_seen_through(lemma, analysis.lang)[0] for lemma in lemmas]
    ease = reading_ease(lemmas, analysis.lang)
    # A lemma that our table lacks may be a stem that never stands alone, as German "ander" is.
    unlisted = np.array([x.lemma not in builtin.table(analysis.lang).family_zipf for x in entries])
    forms = [entries[at].form for at in np.flatnonzero(unlisted).tolist()]
    np.maximum.at(ease, of_entry[unlisted], builtin.ease(forms, analysis.lang))
    return RunningWords(
        text, analysis, entries, lemmas, entry, of_entry[entry], counted, carrier, bases, ease
    )


def reading_ease(lemmas: Sequence[str], lang: str) -> np.ndarray:
    """``builtin.ease``, allowing for a word's parts and for its grade in a list."""
    return np.maximum([_seen_through(x, lang)[1] for x in lemmas], levels.least_ease(lemmas, lang))


@lru_cache(maxsize=1 << 16)
def _seen_through(lemma: str, lang: str) -> tuple[str, float]:
    """The word to learn for ``lemma``, and the ease of ``lemma`` to one who sees its parts."""
    base, eased = parts.easiest_reading(lemma, lang)
    if base == lemma:
        return base, eased
    share = np.interp(builtin.table(lang).family_zipf.get(lemma, 0), COINED_TO_SETTLED, PART_SHARES)
    lost = float((1 - share) * (eased - builtin.ease([lemma], lang)[0]))
    return base if lost <= SAME_WORD_GAP else lemma, eased - lost


def warn_if_foreign(words: RunningWords, source: str) -> None:
    table = lexicon.zipf_table(words.lang)
    forms = words.analysis.bare_forms
    rare = np.array([table.get(lexicon.fold(form), 0) < FOREIGN_ZIPF for form in forms])
    sample = rare[words.analysis.tokens.form[words.counted]]
    if len(sample) >= FOREIGN_SAMPLE and sample.mean() > FOREIGN_SHARE:
        log.warning("%s does not look like a text in '%s'. Check --lang.", source, words.lang)
