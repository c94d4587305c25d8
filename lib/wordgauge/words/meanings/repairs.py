"""Making do with FreeDict's small dictionaries, which give little grammar and have lost spaces."""

from collections.abc import Iterator, Sequence

from wordgauge.words import lexicon, readings
from wordgauge.words.grammar import grammar
from wordgauge.words.meanings.conventions import listed_genders
from wordgauge.words.meanings.senses import Sense

# Zipf values. Words that have run together are common ones, with a function word among them.
MOST_AS_A_WHOLE, LEAST_FUNCTION_WORD = 2.0, 5.8
LEAST_BY_LETTERS, LEAST_IF_LONGER = {2: LEAST_FUNCTION_WORD, 3: 4.8}, 3.5
MOST_PIECES, MOST_LETTERS = 3, 20


def repaired(senses: Sequence[Sense], pos: str, lang: str, target: str) -> list[Sense]:
    """Without translations of another part of speech: the verb "can" is not "lata"."""
    kept = []
    for sense in senses:
        listed = listed_genders(sense.headword, lang)
        if listed and sense.gender != listed:  # Such as "la wagon".
            sense = sense._replace(gender="")
        if not sense.pos:
            spaced = (respaced(text, target) for text in sense.translations)
            sense = sense._replace(translations=tuple(x for x in spaced if _may_be(x, pos, target)))
        if sense.translations:
            kept.append(sense)
    return kept


def respaced(text: str, lang: str) -> str:
    """As "be able to" for "beableto"."""
    table = lexicon.zipf_table(lang)
    if (
        not (text.isalpha() and text.islower() and len(text) <= MOST_LETTERS)
        or table.get(text, 0) > MOST_AS_A_WHOLE
        or not readings.has_readings(lang)
        or grammar(lang).joins_compounds
    ):
        return text
    splits = [
        pieces
        for pieces in _splits(text, table, MOST_PIECES)
        if max(table[x] for x in pieces) >= LEAST_FUNCTION_WORD
    ]
    if not splits or lexicon.in_dictionary(text, lang):
        return text
    return " ".join(max(splits, key=lambda pieces: (-len(pieces), min(table[x] for x in pieces))))


def _splits(text: str, table: dict[str, float], most: int) -> Iterator[list[str]]:
    for end in range(min(LEAST_BY_LETTERS), len(text) + 1):
        if table.get(text[:end], 0) >= LEAST_BY_LETTERS.get(end, LEAST_IF_LONGER):
            if end == len(text):
                yield [text]
            elif most > 1:
                yield from ([text[:end], *rest] for rest in _splits(text[end:], table, most - 1))


def _may_be(text: str, pos: str, lang: str) -> bool:
    """Only verbs are told from other words: the rest often change class in translation."""
    form = readings.look_up(text.lower(), lang)
    if not (pos and form and form.readings):
        return True
    is_verb = (x.pos in ("VERB", "AUX") and x.lemma == text.lower() for x in form.readings)
    return (pos == "VERB") in is_verb
