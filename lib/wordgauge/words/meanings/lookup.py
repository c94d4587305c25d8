"""Asking dictionaries in turn for the words of a list."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from wordgauge.words import builtin, levels, lexicon, parts, wordnet
from wordgauge.words.meanings import choice
from wordgauge.words.meanings.conventions import (
    FUNCTION_WORDS,
    conventions,
    genders_of,
    is_plural,
    listed_genders,
)
from wordgauge.words.meanings.relatives import Tagged, relatives
from wordgauge.words.meanings.repairs import repaired
from wordgauge.words.meanings.senses import Sense

# Below this level, a definition is of use only if the reader knows its words.
READS_DEFINITIONS = "B2"
MAX_FORMS = 5
_POS_NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_TOLD_APART = (*_POS_NAMES, *FUNCTION_WORDS)


class Dictionary(Protocol):
    def senses(self, headwords: Collection[str]) -> dict[str, list[Sense]]: ...


class Bilingual(NamedTuple):
    dictionary: Dictionary
    target: str | None  # The language of its translations, if we know their frequencies.
    in_order: bool = False  # A teacher's meanings stand as they were written.
    rough: bool = False  # One of FreeDict's small dictionaries.


class Meaning(NamedTuple):
    lemma: str
    headword: str  # With a noun's article or gender.
    text: str  # Empty if nothing explains the word.
    description: str  # What we can say of any word: its part of speech, level and forms.

    @property
    def back(self) -> str:
        """For a card that has no sentence to show. Never blank."""
        return self.text or self.description


class _Found(NamedTuple):
    translations: list[str]
    genders: list[str]


@dataclass
class Meanings:
    lang: str
    dictionaries: list[Bilingual]
    level: str | None = None

    def look_up(self, lemmas: Sequence[str], pos: Sequence[str] | None = None) -> list[Meaning]:
        """``pos`` has each lemma's Universal Dependencies tag; by default, its usual one."""
        usual, given = builtin.table(self.lang).pos, pos or [""] * len(lemmas)
        tags = (tag or usual.get(lemma, "") for lemma, tag in zip(lemmas, given, strict=True))
        words = [
            (x, tag if tag in _TOLD_APART else "") for x, tag in zip(lemmas, tags, strict=True)
        ]
        found = self._search(words)
        texts = {word: ", ".join(x.translations) for word, x in found.items()}
        texts |= self._by_relatives([word for word in words if word not in texts])
        texts |= self._from_wordnet([word for word in words if word not in texts])
        numbers = levels.word_levels(lemmas, self.lang).tolist()
        forms = self._forms(lemmas)
        return [
            Meaning(
                word[0],
                self._headword(*word, found[word].genders if word in found else []),
                texts.get(word, ""),
                _description(word[1], number, forms[word[0]]),
            )
            for word, number in zip(words, numbers, strict=True)
        ]

    def by_word(self, words: Collection[Tagged]) -> dict[Tagged, Meaning]:
        """``look_up`` for pairs of a lemma and its tag."""
        return dict(
            zip(words, self.look_up([x for x, _ in words], [x for _, x in words]), strict=True)
        )

    def translations_of(self, lemmas: Sequence[str]) -> list[list[str]]:
        """For each word, those of every sense in the first dictionary that has it."""
        found: dict[str, list[str]] = {}
        for dictionary, *_ in self.dictionaries:
            for lemma, senses in dictionary.senses(set(lemmas) - found.keys()).items():
                if senses := choice.fitting(senses, lemma):
                    found[lemma] = list(dict.fromkeys(x for y in senses for x in y.translations))
        return [found.get(lemma, []) for lemma in lemmas]

    def _search(self, words: Sequence[Tagged]) -> dict[Tagged, _Found]:
        found: dict[Tagged, _Found] = {}
        for dictionary, target, in_order, rough in self.dictionaries:
            headwords = {word: self._headwords(*word) for word in words if word not in found}
            senses = dictionary.senses({x for xs in headwords.values() for x in xs})
            for (lemma, pos), spellings in headwords.items():
                own = [
                    x._replace(pos=x.pos or tag) for y, tag in spellings.items() for x in senses[y]
                ]
                own = repaired(own, pos, self.lang, target) if rough and target else own
                own = choice.fitting(own, lemma, conventions(self.lang).same_pos(pos))
                if in_order:
                    pairs = list({sense.translations[0]: sense for sense in own}.items())
                    kept = [text for text, _ in pairs]
                else:
                    pairs = choice.ranked(own, lemma, self.lang, target)
                    kept = choice.shortened([text for text, _ in pairs])
                if kept:
                    genders = {sense.gender: None for _, sense in pairs[: len(kept)]}
                    found[lemma, pos] = _Found(kept, list(filter(None, genders)))
        return found

    def _headwords(self, lemma: str, pos: str) -> dict[str, str]:
        """Where a dictionary may have filed the word, and the part of speech that this implies."""
        own = [lemma, *parts.spellings_of(lemma, self.lang), lemma.replace("-", " ")]
        own.append(lemma.replace("œ", "oe"))
        spellings = dict.fromkeys(own, "")
        if pos in ("VERB", "") or " " in lemma:
            for name in conventions(self.lang).verb_headwords(lemma):
                spellings.setdefault(name, "VERB" if "." in name else "")
        return spellings

    def _by_relatives(self, words: Sequence[Tagged]) -> dict[Tagged, str]:
        """As in "Zimmer: room + Tür: door", for a word that no dictionary has whole."""
        if not self.dictionaries:
            return {}
        groups = {word: list(relatives(*word, self.lang)) for word in words}
        found = self._search([x for own in groups.values() for group in own for x in group])
        return {
            word: " + ".join(f"{x[0]}: {', '.join(found[x].translations[:2])}" for x in group)
            for word, own in groups.items()
            for group in reversed(own)
            if all(x in found for x in group)
        }

    def _from_wordnet(self, words: Sequence[Tagged]) -> dict[Tagged, str]:
        if not words or not conventions(self.lang).wordnet:
            return {}
        number = levels.level_number(self.level or READS_DEFINITIONS)

        def suits(definition: str) -> bool:
            if number >= levels.level_number(READS_DEFINITIONS):
                return True
            headwords = builtin.table(self.lang).headword
            lemmas = [headwords.get(x, x) for x in re.findall(r"\w+", lexicon.fold(definition))]
            return bool((levels.word_levels(lemmas, self.lang) <= number).all())

        return wordnet.senses([x for x in words if x[1] not in FUNCTION_WORDS], suits)

    def _headword(self, lemma: str, pos: str, genders: Sequence[str]) -> str:
        if pos == "NOUN" and conventions(self.lang).articles and is_plural(lemma, self.lang):
            return f"{lemma} (pl.)"
        if pos == "NOUN" and " " not in lemma:
            # A large dictionary also has rare genders, such as "das Mensch".
            usual = [gender for gender in genders if gender in listed_genders(lemma, self.lang)]
            genders = usual or genders or genders_of(lemma, self.lang)
        return conventions(self.lang).with_gender(lemma, genders if pos in ("NOUN", "") else "")

    def _forms(self, lemmas: Sequence[str]) -> dict[str, list[str]]:
        forms: dict[str, list[str]] = {lemma: [] for lemma in lemmas}
        for form, lemma in builtin.table(self.lang).headword.items():
            # The table's forms are folded, which spoils "ß".
            if lemma in forms and form != lemma.lower() and lemma.lower() == lexicon.fold(lemma):
                forms[lemma].append(form.capitalize() if lemma[0].isupper() else form)
        return forms


def _description(pos: str, level: int, forms: Sequence[str]) -> str:
    kind = f"{levels.LEVELS[level]} {_POS_NAMES.get(pos, 'word')}"
    return f"{kind}; also as {', '.join(forms[:MAX_FORMS])}" if forms else kind
