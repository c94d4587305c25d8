"""Which dictionary word each frequent form belongs to, leaving out names and foreign words."""

import bz2
import gzip
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from wordgauge.text.lexicon import fold, lemma, zipf, zipf_table
from wordgauge.vocabulary import builtin

WORD_LISTS = {
    "en": ("american-english", "british-english"),
    "de": ("ngerman",),
    "es": ("spanish",),
    "fr": ("french",),
}
HUNSPELL = {"de": "de_DE", "es": "es_ES", "fr": "fr"}
# A name is about as frequent in these languages as in any other.
UNRELATED = ("pl", "fi", "tr", "cs", "hu", "id", "sv")
NAME_GAP = 0.75
ENGLISH_GAP = 0.9
# After a lower-case word, so that a capital is not just the start of a sentence.
_MID_SENTENCE = re.compile(r"(?<=[a-zà-ÿß,] )[^\W\d_]+(?=[ ,.])")


def headwords(
    forms: list[str], lang: str, data: Path, share: Path, taught: set[str]
) -> dict[str, str]:
    """Folded form -> headword. ``taught`` words come from graded lists and are never names."""
    stems = _hunspell(share, lang)
    spellings = {word for name in WORD_LISTS[lang] for word in _lines(share / "dict" / name)}
    # German stems in lower case or with the flag "h" may be mere pieces of compounds.
    spellings.update(w for w in stems if lang != "de" or (w.istitle() and "h" not in stems[w]))
    by_fold = defaultdict(list)
    for word in sorted(spellings):
        if word.isalpha() and (word.islower() or (lang == "de" and word.istitle())):
            by_fold[fold(word)].append(word)
    seen = _spellings_in_text(data, lang)

    result = {}
    for form in forms:
        options = by_fold.get(form) or ([form] if lang == "es" else [])
        is_name = lang != "de" and seen[form.title()] > 3 + 4 * seen[form] and form not in taught
        if not options or len(form) == 1 or is_name:
            continue
        spelling = max(options, key=lambda word: _commonness(word, lang, seen))
        headword = lemma(spelling, lang)
        if lang == "de":
            is_verb = seen[form] > 2 + 2 * seen[form.title()] and headword == spelling
            headword = headword if is_verb else _german_headword(spelling, stems)
        elif spelling in taught and headword not in ("be", "have", "do"):
            headword = spelling
        elif headword not in stems and spelling[-1] in "sx" and spelling[:-1] in stems:
            headword = spelling[:-1]
        elif spelling in stems and zipf(headword, lang) < zipf(form, lang) - 1.5:
            headword = spelling  # simplemma's lemma is some obscure word.
        if headword in by_fold.get(fold(headword), ()):
            result[form] = headword

    families = defaultdict(set)
    for form, headword in result.items():
        families[headword].add(form)
    excluded = set(builtin.listed(lang, "excluded"))
    # German nouns, unlike names, can end a compound; Hunspell flags these entries with "o".
    tails = {word for word, flags in stems.items() if "o" in flags}

    def is_vocabulary(word: str) -> bool:
        key = fold(word)
        if word in excluded or result.get(key) != word or (lang == "en" and not word.isascii()):
            return False
        if word in taught:
            return len(word) > 1
        if len(word) < 3:
            return len(word) == 2 and seen[word] > 20 and zipf_table(lang)[key] > 5.4
        if lang == "fr" and word not in stems:  # The French word list has every inflected form.
            return False
        inflects = bool(families[word] - {key, f"{key}s"})
        if word.istitle():
            lower = word.lower()
            ends_as_noun = any(lower[at:] in tails for at in {0, *range(3, len(word) - 3)})
            if not (inflects or ends_as_noun):
                return False
            if lower in tails and inflects:
                return True
        elif seen[word] >= 5 + 2 * seen[word.title()]:
            return lang == "en" or zipf(key, "en") - zipf(key, lang) < ENGLISH_GAP
        return not _is_international(key, lang)

    kept = set(filter(is_vocabulary, families))
    return {form: headword for form, headword in result.items() if headword in kept}


def _commonness(word: str, lang: str, seen: Counter[str]) -> tuple[int, bool]:
    """Any German infinitive can be a noun, so the noun has to be much the commoner to win."""
    is_own_lemma = lemma(word, lang) == word and word.islower()
    return (4 * seen[word] + 8 if is_own_lemma and word.endswith("n") else seen[word]), is_own_lemma


def _german_headword(spelling: str, stems: dict[str, str]) -> str:
    """simplemma takes many nouns for rare verbs: "Tagen" for "tagen", "Preis" for "preisen"."""
    headword = lemma(spelling, "de")
    if spelling.istitle() and headword.istitle() and headword != spelling:
        return headword
    if "A" in stems.get(spelling, "") and headword == f"{spelling}en":
        return spelling  # Hunspell's flag for adjectives: "schön" is no form of "schönen".
    lower = spelling.lower()
    singulars = [lower.removesuffix(ending) for ending in ("n", "en", "e", "ern", "es")]
    singulars += [word.translate(str.maketrans("äöü", "aou")) for word in singulars]
    nouns = [word.title() for word in singulars if word != lower]
    nouns = [noun for noun in nouns if "h" not in stems.get(noun, "h")]
    noun = max(nouns, key=lambda word: zipf(word, "de"), default="")
    is_plural = noun and zipf(noun, "de") > zipf(lower, "de") - 0.5
    if spelling.istitle():
        if spelling in stems and not (is_plural and lower.endswith("n")):
            return spelling
        return noun if is_plural else headword
    if is_plural and headword == spelling and spelling.endswith("n"):
        stem = re.sub("e?n$", "", spelling)
        conjugated = max(zipf(stem + ending, "de") for ending in ("t", "et", "te", "st"))
        if conjugated < zipf(lower, "de") - 0.8 and zipf(noun, "de") > zipf(lower, "de"):
            return noun
    return headword


def _is_international(key: str, lang: str) -> bool:
    own = zipf_table(lang)[key]
    abroad = median(zipf_table(other, small=True).get(key, 0.0) for other in UNRELATED)
    return own - abroad < NAME_GAP or zipf_table("en").get(key, 0.0) - own > ENGLISH_GAP


def _hunspell(share: Path, lang: str) -> dict[str, str]:
    stems: dict[str, str] = defaultdict(str)
    if lang in HUNSPELL:
        for line in _lines(share / "hunspell" / f"{HUNSPELL[lang]}.dic"):
            word, _, flags = line.partition(" ")[0].partition("/")
            stems[word] += flags
    return stems


def _spellings_in_text(data: Path, lang: str) -> Counter[str]:
    texts = [(data / "moses" / f"{lang}.txt").read_bytes()]
    texts += [bz2.decompress(path.read_bytes()) for path in data.glob(f"wiki/{lang}wiki*.bz2")]
    texts += [gzip.decompress(path.read_bytes()) for path in data.glob(f"*/cowsl2h-{lang}.txt.gz")]
    return Counter(word for text in texts for word in _MID_SENTENCE.findall(text.decode()))


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
