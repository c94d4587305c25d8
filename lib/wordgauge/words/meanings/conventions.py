"""How a language's words are written in dictionaries and on cards, from ``languages.toml``."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import msgspec

from wordgauge.words.grammar import grammar
from wordgauge.words.parts import split_compound
from wordgauge.words.readings import Candidate, look_up
from wordgauge.words.shipped import shipped_rows

FOLDER = Path(__file__).parent
ENDING_MARK = "-"
# Dictionaries and taggers draw the lines between these differently.
FUNCTION_WORDS = ("ADP", "CCONJ", "SCONJ", "PRON", "INTJ", "NUM")
LEAST_NOUN_LETTERS = 5  # A shorter noun ends a longer one by chance.


class Conventions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    articles: dict[str, str] = {}
    determiners: dict[str, str] = {}
    no_article: dict[str, str] = {}
    verb_frames: tuple[str, ...] = ()
    near_frames: tuple[str, ...] = ()
    plural_frames: tuple[str, ...] = ()
    objects: dict[str, str] = {}
    adverbs_are_adjectives: bool = False
    genders_in_readings: bool = False
    wordnet: bool = False

    def verb_headwords(self, verb: str) -> list[str]:
        head, _, tail = verb.partition(" ")
        frames = (x for x in self.verb_frames if tail or "{tail}" not in x)
        return [self._shortened(verb), *(x.format(verb=verb, head=head, tail=tail) for x in frames)]

    def near_headwords(self, lemma: str, pos: str) -> list[str]:
        plurals = self.plural_frames if pos == "NOUN" else ()
        frames = self.near_frames if pos != "NOUN" or " " in lemma else ()
        return [x.format(noun=lemma, verb=self._shortened(lemma)) for x in (*plurals, *frames)]

    def _shortened(self, phrase: str) -> str:
        return " ".join(self.objects.get(word, word) for word in phrase.split())

    def same_pos(self, pos: str) -> tuple[str, ...]:
        if pos in FUNCTION_WORDS:
            return FUNCTION_WORDS
        return ("ADJ", "ADV") if self.adverbs_are_adjectives and pos in ("ADJ", "ADV") else (pos,)

    def bare_verbs(self, verb: str) -> list[str]:
        """Without its pronoun: "écrier" for "s'écrier"."""
        patterns = (re.escape(x).replace(r"\{verb\}", "(.+)") for x in self.verb_frames)
        return [match[1] for x in patterns if (match := re.fullmatch(x, verb))]

    def gender_shown(self, noun: str, uses: Iterable[tuple[str, str]]) -> str:
        """The one gender that a text gives ``noun``. Each use is the word before, and its form."""
        if self._hides("f", noun) and not self._hides("m", noun):  # "el agua"
            return ""
        forms = noun, f"{noun}s", f"{noun}es"  # "la profesora" says nothing of "profesor".
        before = {word.lower() for word, form in uses if form.lower() in forms}
        genders = [x for x, words in self.determiners.items() if before & set(words.split())]
        return genders[0] if len(genders) == 1 else ""

    def _hides(self, gender: str, noun: str) -> bool:
        return bool(re.match(self.no_article.get(gender, "(?!)"), noun))

    def with_gender(self, noun: str, genders: Sequence[str]) -> str:
        """As in "die Möwe", "le/la livre" and "eau (f.)"."""
        if not genders:
            return noun
        genders = sorted(genders, key="mfn".index)
        if any(gender not in self.articles or self._hides(gender, noun) for gender in genders):
            return f"{noun} ({'/'.join(f'{gender}.' for gender in genders)})"
        return f"{'/'.join(self.articles[gender] for gender in genders)} {noun}"


@cache
def conventions(lang: str) -> Conventions:
    languages = tomllib.loads((FOLDER / "languages.toml").read_text("utf-8"))
    return msgspec.convert(languages.get(lang, {}), Conventions)


def listed_genders(noun: str, lang: str) -> str:
    listed = _gender_table(lang).get(noun.lower(), "")
    if listed or not conventions(lang).genders_in_readings:
        return listed
    marks = "".join(x.inflection for x in _as_noun(noun, lang) if x.lemma == noun)
    # A reading without a gender is of a noun that takes either: "le/la juge".
    return "".join(x for x in "mf" if x in marks) or "mf" * bool(marks)


def is_plural(noun: str, lang: str) -> bool:
    """True of "Eltern" and "vacances", which no article of the singular fits."""
    # "martes" is no plural of "marte", as it has a gender of its own.
    own = (x for x in _as_noun(noun, lang) if x.lemma == noun or not listed_genders(noun, lang))
    return {x.inflection[-1] for x in own if x.inflection} == {"p"}


def _as_noun(noun: str, lang: str) -> list[Candidate]:
    form = look_up(noun.lower(), lang)
    return [x for x in form.readings if x.pos == "NOUN"] if form else []


def genders_of(noun: str, lang: str) -> str:
    """A letter for each gender: from the shipped list, a compound's last noun, or an ending."""
    if listed := listed_genders(noun, lang):
        return listed
    table, key = _gender_table(lang), noun.lower()
    last = []
    if grammar(lang).joins_compounds:
        last = [x.lower() for x in split_compound(noun, lang)[-1:]]
        last += [key[at:] for at in range(1, len(key) - LEAST_NOUN_LETTERS + 1)]
    return next((table[x] for x in last if x in table), by_ending(key, table))


def by_ending(noun: str, table: dict[str, str]) -> str:
    """What a table of genders says of the longest ending of ``noun`` that it has."""
    keys = (ENDING_MARK + noun[at:] for at in range(1, len(noun)))
    return next((table[key] for key in keys if key in table), "")


@cache
def _gender_table(lang: str) -> dict[str, str]:
    rows = shipped_rows(FOLDER / "genders" / f"{lang}.tsv.gz")
    return {noun: genders for genders, *nouns in rows for noun in nouns}
