"""The words to teach first: those that add most to the share known."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordgauge.reading.audience import word_key
from wordgauge.reading.examples import best_example, sentence_costs
from wordgauge.reading.reading import Assessment, Reading
from wordgauge.reading.verdicts import SHOWN_DIGITS
from wordgauge.words import builtin, lexicon, readings
from wordgauge.words.meanings.conventions import conventions
from wordgauge.words.tokens import numbered

# After the shaded words come those with at least these chances of being unknown. None below the
# last is ever listed.
DOUBTS = (0.3, 0.1, 0.02)
# Up to these lengths, a word is taken for a scrap if our table lacks it, or any dictionary does.
LETTERS_IF_UNLISTED, LETTERS_IF_UNKNOWN = 3, 5
# An unlisted word that English has more often by this much, in Zipf units, is quoted English.
ENGLISH_GAP = 0.5
# In a chapter's list, a word gains this share of a use for each doubling of its uses in the rest of
# the book, and for each of its first few in a million words of other texts.
AHEAD_SHARE, MOST_USES_ELSEWHERE = 0.5, 2


class StudyWord(NamedTuple):
    lemma: str
    occurrences: int
    probability: float
    gain: float  # What learning it adds to the share of running words known.
    before: str  # Its sentence is ``before + word + after``.
    word: str
    after: str
    pos: str = ""
    definition: str = ""
    headword: str = ""  # The lemma, with a noun's article or gender.
    partners: tuple[str, ...] = ()
    gender: str = ""  # As the text's own articles show it.

    @property
    def sentence(self) -> str:
        return self.before + self.word + self.after


class Ranking(NamedTuple):
    """Every word of a text or a chapter, in the order in which to learn them."""

    assessment: Assessment
    words: np.ndarray  # Numbers among ``WordLists.lemmas``.
    gains: np.ndarray
    probability: np.ndarray
    shaded: int  # How many of the first are shaded, and how many may be listed.
    listable: int

    def words_to_reach(self, coverage: float) -> int:
        """How many, from the first on, would take the share known up to ``coverage``."""
        reached = self.assessment.coverage + np.r_[0, self.gains.cumsum()]
        return int(np.searchsorted(reached.round(SHOWN_DIGITS), coverage))


class WordLists:
    """The lists of one reading. A transparent word is filed under its hardest part."""

    def __init__(self, reading: Reading) -> None:
        self._reading, words = reading, reading.words
        # With a list of known words, a compound can be unknown although its part is known.
        known = reading.audience.known
        pairs = zip(words.lemmas, _under_verbs(words.bases, words.lang), strict=True)
        self.lemmas, of_lemma = numbered(
            x if word_key(base, words.lang) in known else base for x, base in pairs
        )
        self._word = of_lemma[words.lemma]
        self._is_itself = np.array(words.lemmas, object) == np.array(self.lemmas, object)[of_lemma]

    def ranking(self, assessment: Assessment, looks_ahead: bool = False) -> Ranking:
        """Most of a chapter's hard words occur once in it, and the rarest of those are the surest
        to be unknown. So one that ``looks_ahead`` prefers the words that will be met again."""
        reading, span = self._reading, assessment.span
        counted = reading.words.counted[span]
        found, word = np.unique(self._word[span][counted], return_inverse=True)
        probability = np.bincount(word, reading.probability[span][counted]) / np.bincount(word)
        gains = np.bincount(word, reading.unknown[span][counted]) / assessment.running_words
        tier = (probability[:, None] < (reading.shades[0], *DOUBTS)).sum(axis=1)
        tier[~self._is_listable[found]] = unlisted = len(DOUBTS) + 1
        worth = gains * assessment.running_words
        if looks_ahead:
            later = np.bincount(self._word[span.stop :], minlength=len(self.lemmas))[found]
            elsewhere = np.minimum(10 ** (self._zipfs[found] - 3), MOST_USES_ELSEWHERE)
            worth += AHEAD_SHARE * probability * (np.log2(1 + later) + elsewhere)
        # Words that are written nowhere else, such as a spelt accent, come after the others.
        order = np.lexsort((-worth, self._zipfs[found] == 0, tier))
        counts = int(np.sum(tier == 0)), int(np.sum(tier < unlisted))
        return Ranking(assessment, found[order], gains[order], probability[order], *counts)

    def study_words(
        self, ranking: Ranking, limit: int, earlier: Collection[str] = ()
    ) -> list[StudyWord]:
        """The shaded words, and then as many more as it takes to read the text alone."""
        needed = ranking.words_to_reach(ranking.assessment.marks.alone)
        wanted = range(min(max(ranking.shaded, needed), ranking.listable))
        new = (at for at in wanted if self.lemmas[ranking.words[at]] not in earlier)
        return [self._study_word(ranking, at) for at in islice(new, limit)]

    def _study_word(self, ranking: Ranking, at: int) -> StudyWord:
        words, span, word = self._reading.words, ranking.assessment.span, int(ranking.words[at])
        places = span.start + np.flatnonzero((self._word[span] == word) & words.counted[span])
        itself = places[self._is_itself[words.lemma[places]]]
        pos, shown = "", places
        if len(itself):
            tags = words.analysis.pos[itself]
            [(pos, _)] = Counter(tags.tolist()).most_common(1)
            shown = itself[tags == pos]
        example = best_example(words, shown, self._costs)
        figures = round(float(ranking.probability[at]), 4), round(float(ranking.gains[at]), 6)
        gender = self._gender(word) if pos == "NOUN" else ""
        return StudyWord(self.lemmas[word], len(places), *figures, *example, pos, gender=gender)

    def _gender(self, word: int) -> str:
        words = self._reading.words
        places = np.flatnonzero(self._word == word)
        places = places[words.analysis.pos[places] == "NOUN"]
        forms, form = words.analysis.tokens.forms, words.analysis.tokens.form
        pairs = ((forms[form[at - 1]], forms[form[at]]) for at in places.tolist() if at)
        return conventions(words.lang).gender_shown(self.lemmas[word], pairs)

    @cached_property
    def _costs(self) -> np.ndarray:
        return sentence_costs(self._reading.words, self._reading.probability)

    @cached_property
    def _zipfs(self) -> np.ndarray:
        lang = self._reading.words.lang
        family = builtin.table(lang).family_zipf
        return np.array([family.get(x) or lexicon.zipf(x, lang) for x in self.lemmas])

    @cached_property
    def _is_listable(self) -> np.ndarray:
        return np.array([_is_listable(lemma, self._reading.words.lang) for lemma in self.lemmas])


def _under_verbs(lemmas: Sequence[str], lang: str) -> list[str]:
    """Where a text has "mutter" too, "muttering" is not a second word to learn."""
    table = builtin.table(lang)
    verbs = {x for x in lemmas if table.pos.get(x) == "VERB"}
    heads = (x if x in table.pos else table.headword.get(lexicon.fold(x), x) for x in lemmas)
    return [head if head in verbs else x for x, head in zip(lemmas, heads, strict=True)]


def _is_listable(lemma: str, lang: str) -> bool:
    if len(lemma) < 2 or builtin.is_unsuitable(lemma, lang):
        return False
    table = builtin.table(lang).pos
    if "-" in lemma and table.get(lemma.partition("-")[0]) == "NUM":  # "quarante-cinq"
        return False
    if not table or lemma in table:
        return True
    english = lexicon.zipf_table("en", small=True).get(lemma, 0)
    if english > lexicon.zipf(lemma, lang) + ENGLISH_GAP:
        return False
    if len(lemma) > LETTERS_IF_UNKNOWN:
        return True
    form = readings.look_up(lemma.lower(), lang)
    return len(lemma) > LETTERS_IF_UNLISTED and bool(form and form.readings)
