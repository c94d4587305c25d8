"""A short meaning from a word's many senses.

The large dictionaries list senses in no useful order: "lawn" starts with a fabric. A translation is
likelier to be the usual one if it is a common word itself, has examples and references, comes first
in its sense, turns up in several, and is among the word's nearest in a multilingual embedding. The
weights were set by reading real books' word lists, and checked with ``tools.meanings``.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from wordgauge.words import builtin, lexicon
from wordgauge.words.meanings.senses import Sense, words_in
from wordgauge.words.parts import standard_spelling
from wordgauge.words.shipped import shipped_rows

MAX_TRANSLATIONS, MAX_CHARACTERS, LONGEST = 3, 60, 160
# On the Zipf scale, on which a translation's frequency counts 1.
PER_LOG_EXAMPLE, PER_LOG_REFERENCE, PER_LOG_SENSE = 0.5, 0.25, 0.7
PER_PLACE_IN_SENSE, PER_LOG_PLACE_OF_SENSE, PER_FURTHER_WORD = -0.3, -0.2, -0.7
IF_NEAREST, NEAREST = 1.5, 8  # The last of so many gains about half as much as the first.
NEAREST_FOLDER = Path(__file__).parent / "nearest"
IF_LABELLED, IF_MARGINAL, IF_OFFENSIVE = -0.6, -2.0, -5.0
# A translation that is commoner than its word by more than this is a vague one, such as "thing".
USUAL_ZIPF_LEAD = 1.0
LEAST_ZIPF = 3.0  # A rare word is best explained by one that is not.
MAX_SHORTFALL = 1.5  # A translation that scores this far below the best is left out.


def fitting(senses: Sequence[Sense], lemma: str, tags: Collection[str] = ()) -> list[Sense]:
    """Those of this very word ("weg" is not "Weg") and part of speech, as far as there are any."""
    tests = (
        lambda sense: not sense.headword.endswith(("…", "-")),
        lambda sense: set(lemma.split()) <= set(sense.headword.replace(",", " ").split()),
        lambda sense: sense.pos in (*tags, ""),
        lambda sense: sense.pos in tags,
    )
    for test in tests[: None if any(tags) else 2]:
        senses = list(filter(test, senses)) or senses
    return list(senses)


def ranked(
    senses: Sequence[Sense], lemma: str, lang: str, target: str | None
) -> list[tuple[str, Sense]]:
    """The usual translations of a word of ``lang`` into ``target``, best first."""
    source = lang if target and lexicon.has_frequencies(lang) else None
    zipf = max(min(_zipf(word, source) for word in lemma.split() or [""]), LEAST_ZIPF)
    uses = Counter(text for sense in senses for text in sense.translations)
    near = _nearest(lang, target).get(lemma, [])
    gains = {word: IF_NEAREST * (1 - place / NEAREST / 2) for place, word in enumerate(near)}
    scored: dict[str, tuple[float, Sense]] = {}
    for number, sense in enumerate(senses):
        rude = [bool(target and builtin.is_unsuitable(x, target)) for x in sense.translations]
        for place, text in enumerate(sense.translations):
            # "etw." and "sb." stand for objects.
            words = [word for word in words_in(text) if "." not in word] or [text]
            own = min(_zipf(word, target) for word in words)
            score = (
                min(own, 2 * (zipf + USUAL_ZIPF_LEAD) - own)
                + gains.get(" ".join(words), 0)
                + PER_LOG_EXAMPLE * math.log1p(sense.examples)
                + PER_LOG_REFERENCE * math.log1p(sense.references)
                + PER_LOG_SENSE * math.log(uses[text])
                + PER_PLACE_IN_SENSE * place
                + PER_LOG_PLACE_OF_SENSE * math.log1p(number)
                + PER_FURTHER_WORD * (len(words) - 1)
                + IF_LABELLED * sense.labelled
                + IF_MARGINAL * sense.marginal
                + IF_OFFENSIVE * (rude[place] or rude[0])
            )
            key = " ".join(standard_spelling(lexicon.fold(x), target or lang) for x in words)
            if key not in scored or score > scored[key][0]:
                scored[key] = score, sense._replace(translations=(text,))
    best = sorted(scored.values(), key=lambda pair: -pair[0])
    return [(x.translations[0], x) for score, x in best if score >= best[0][0] - MAX_SHORTFALL]


def shortened(translations: Sequence[str]) -> list[str]:
    """The first few that fit on a line. After "furniture", "piece of furniture" adds nothing."""
    kept: list[str] = []
    for text in translations:
        if len(kept) < MAX_TRANSLATIONS and not set(kept) & set(text.split()):
            kept.append(text)
    while kept[1:] and len(", ".join(kept)) > MAX_CHARACTERS:
        kept.pop()
    return [x if len(x) <= LONGEST else x[:LONGEST].rsplit(" ", 1)[0] + " …" for x in kept]


@cache
def _nearest(lang: str, target: str | None) -> dict[str, list[str]]:
    return {word: near for word, *near in shipped_rows(NEAREST_FOLDER / f"{lang}-{target}.tsv.gz")}


def _zipf(word: str, lang: str | None) -> float:
    return lexicon.zipf_table(lang).get(lexicon.fold(word), 0.0) if lang else 0.0
