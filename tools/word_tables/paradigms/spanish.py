"""Spanish: conjugations from the RLA-ES dictionary, and the other words from simplemma's."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tools.word_tables.paradigms.hunspell import Hunspell
from tools.word_tables.paradigms.lexemes import (
    Dictionaries,
    Lexeme,
    Paradigms,
    notes,
    simplemma_families,
)
from wordgauge.words.grammar import grammar
from wordgauge.words.lexicon import zipf_table

CONJUGATING_FLAGS, GENDER_FLAG, PLURAL_FLAG = set("REIXD"), "G", "S"
_NOUN_ENDING = re.compile("(o|ión|dad|(?<!is)(?<!i)ta|[^t]a)$")
_ADJECTIVE_ENDING = re.compile("....(oso|[ai]ble|ísimo|ante|ente)$")
# For a part of speech that the lists of nouns and adjectives give no support to.
UNLISTED_WEIGHT = 0.05
# A verb below this Zipf value casts no doubt on a noun: "marcir" on "marzo".
VERB_IN_USE = 2.5
# For a noun that has an adverb, and so is mostly an adjective: "fácil".
BESIDE_AN_ADVERB = 0.03
# "siéntate" is said to "tú", so it is no form of "sentir", which has "sienta" for "usted".
IMPOSSIBLE_PRONOUNS = {"imp.2s": ("se", "os"), "imp.3s": ("te", "os"), "imp.3p": ("te", "os")}
_INFINITIVE = re.compile("(ar|er|ir|ír)$")
_PRONOUNS = re.compile(grammar("es").attached_pronouns)
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


def paradigms(sources: Dictionaries) -> Paradigms:
    hunspell = Hunspell(sources.share / "hunspell", "es_ES")
    families = simplemma_families("es")
    verbs = _verbs(hunspell, families)
    _add_pronouns(verbs)
    names = {entry.word.lower(): "p" for entry in hunspell.entries if entry.word.istitle()}
    return Paradigms([*verbs, *_nominals(_Evidence(hunspell, verbs, sources), families)], names)


def _verbs(hunspell: Hunspell, families: dict[str, set[str]]) -> list[Lexeme]:
    conjugated: dict[str, set[str]] = defaultdict(set)
    for word, flags, _ in hunspell.entries:
        for flag in CONJUGATING_FLAGS.intersection(flags):
            conjugated[word] |= {word} | {form for form, _ in hunspell.suffixed(word, flag)}
    unflagged = {word for word, flags, _ in hunspell.entries if not flags}
    taken = set().union(*conjugated.values())
    irregular = notes("es")["irregular"]
    for lemma, forms in families.items():
        is_conjugated = any(form.endswith("ndo") for form in forms)
        if lemma not in conjugated and lemma in zipf_table("es") and is_conjugated:
            conjugated[lemma] = {form for form in forms - taken if form.islower()}
        elif lemma in conjugated:  # The dictionary lists some irregular forms as words: "podemos".
            conjugated[lemma] |= forms & unflagged
    for lemma in irregular:
        conjugated[lemma].add(lemma)
    verbs = []
    for lemma, forms in conjugated.items():
        if _INFINITIVE.search(lemma) and not lemma.istitle():
            cells = [cell.split(":") for cell in irregular.get(lemma, "").split()]
            slots = {(form, slot) for form, slot in cells}
            if lemma not in ("ser", "ir"):
                forms = forms | {f"{lemma[:-1]}mos", f"{lemma[:-1]}d"}  # Regular in all the others.
            pasts = [
                form.removesuffix("eron").removesuffix("i")
                for form in forms
                if form.endswith(("ieron", "jeron"))
            ]
            forms = forms | {
                f"{stem}imos" for stem in pasts if f"{stem}e" in forms and f"{stem}o" in forms
            }
            regular = forms - {form for form, _ in cells}
            slots |= {(form, slot) for form in regular for slot in _slots(form, lemma)}
            if any(slot == "imp.2s" for _, slot in cells):
                slots = {x for x in slots if x[1] != "imp.2s" or list(x) in cells}
            for ending, participle in notes("es")["participles"].items():
                if lemma.endswith(ending):
                    slots.add((lemma.removesuffix(ending) + participle, "pp.ms"))
            participles = {form for form, slot in slots if slot == "pp.ms"}
            slots |= {
                (x, f"pp.{slot}") for form in participles for x, slot in _declined(form, True)
            }
            verbs.append(Lexeme(lemma, "VERB", slots))
    return verbs


def _slots(form: str, lemma: str) -> list[str]:
    """By the first ending that fits; the present tense depends on the conjugation."""
    if form == lemma:
        return ["inf"]
    stem = lemma[:-2]
    present = notes("es")["present"]["ar" if lemma.endswith("ar") else "er"]
    # The stem may itself end as another tense does: "mando", "para", "cuido".
    if form.startswith(stem) and form[len(stem) :] in present:
        return present[form[len(stem) :]].split()
    for ending, slots in (*notes("es")["endings"].items(), *present.items()):
        shortest = len(stem) - 3 + len(ending)
        if form.endswith(ending) and len(form) >= shortest and not _is_stem(form, ending, stem):
            return slots.split()
    return []


def _is_stem(form: str, ending: str, stem: str) -> bool:
    """True of the "ndo" of "recomiendo", whose verb is "recomendar"."""
    is_short = len(form) <= len(stem) + 2
    return len(ending) > 2 and is_short and stem.endswith(ending[-3:-1]) and form[-1] in "aeo"


def _add_pronouns(verbs: list[Lexeme]) -> None:
    """Adds the forms in use that have pronouns on their end: "verte", "cuéntamelo"."""
    hosts = defaultdict(list)
    for verb in verbs:
        for form, slot in verb.forms:
            if slot in ("inf", "ger") or slot.startswith("imp"):
                hosts[form.translate(_UNSTRESSED)].append((verb, slot))
                if slot == "imp.1p":  # "vámonos"
                    hosts[form.translate(_UNSTRESSED)[:-1]].append((verb, slot))
    for form in zipf_table("es"):
        plain = form.translate(_UNSTRESSED)
        for cut in range(max(2, len(form) - 7), len(form) - 1):
            if plain[:cut] in hosts and _PRONOUNS.fullmatch(form, cut):
                for verb, slot in hosts[plain[:cut]]:
                    # A longer imperative gains an accent: "tómate" is one, and "tomate" is not.
                    syllables = len(re.findall("[aeiou]+", plain[:cut]))
                    if form[cut:] in IMPOSSIBLE_PRONOUNS.get(slot, ()):
                        continue
                    if slot == "inf" or syllables == 1 or form != plain or slot == "imp.2p":
                        kind, _, person = slot.partition(".")
                        verb.forms.add((form, f"{kind}.{person}+{form[cut:]}"))


class _Evidence:
    """What the dictionaries say of the nouns and adjectives. None of them alone is enough."""

    def __init__(self, hunspell: Hunspell, verbs: list[Lexeme], sources: Dictionaries) -> None:
        index = sources.lookups("es_lemma_index")
        self.nouns, self.adjectives = set(index["noun"]), set(index["adj"])
        self.entries = {entry.word for entry in hunspell.entries}
        self.gendered = {word for word, flags, _ in hunspell.entries if GENDER_FLAG in flags}
        self.declined = self.gendered | {x.word for x in hunspell.entries if PLURAL_FLAG in x.flags}
        self.adverbs = {x for x in zipf_table("es", small=True) if x.endswith("mente")}
        in_use = (verb for verb in verbs if zipf_table("es").get(verb.lemma, 0) >= VERB_IN_USE)
        self.conjugated = {form for verb in in_use for form, _ in verb.forms}
        self.participles = {form for x in verbs for form, slot in x.forms if slot == "pp.ms"}
        singulars = self.declined | self.nouns & self.entries
        self.plurals = {_plural(word) for word in singulars if _plural(word) != word}

    def is_lemma(self, word: str, family: set[str]) -> bool:
        has_plural = _plural(word) != word and _plural(word) in zipf_table("es")
        is_listed = word in self.nouns or word in self.adjectives
        if word in self.declined or (is_listed and has_plural):
            return True
        if word in self.plurals:
            return False
        if word in self.conjugated:
            return has_plural and _plural(word) in family
        return word in self.entries or len(family) > 1

    def lexemes(self, lemma: str, family: set[str]) -> Iterator[Lexeme]:
        feminine = _feminine(lemma)
        is_noun = lemma in self.nouns
        is_adjective = lemma in self.adjectives or bool(_ADJECTIVE_ENDING.search(lemma))
        has_gender = feminine != lemma and (
            lemma in self.gendered or feminine in family or is_adjective
        )
        has_adverb = f"{feminine}mente" in self.adverbs
        is_feminine = lemma.endswith("a") and f"{lemma[:-1]}o" in self.gendered
        if has_gender or not (is_feminine or (_NOUN_ENDING.search(lemma) and not is_adjective)):
            forms = _declined(lemma, has_gender) | {(x, "other") for x in family if "ísim" in x}
            forms |= {
                (x, "ms.short") for x, full in notes("es")["apocopes"].items() if full == lemma
            }
            is_sure = is_adjective or has_adverb
            yield Lexeme(lemma, "ADJ", forms, 1 if is_sure else UNLISTED_WEIGHT)
        if is_noun or not (is_adjective and lemma in self.participles):
            weight = (BESIDE_AN_ADVERB if has_adverb else 1) if is_noun else UNLISTED_WEIGHT
            yield Lexeme(lemma, "NOUN", _declined(lemma, False), weight)
        if is_noun and has_gender:  # "novia" is a word of its own.
            weight = UNLISTED_WEIGHT if is_adjective else 1
            yield Lexeme(feminine, "NOUN", _declined(feminine, False), weight)


def _nominals(evidence: _Evidence, families: dict[str, set[str]]) -> Iterator[Lexeme]:
    words = families.keys() | evidence.entries | evidence.nouns | evidence.adjectives
    for word in sorted(words - notes("es")["apocopes"].keys()):
        family = families.get(word, set())
        if not word.islower() or not word.isalpha():
            continue
        if word.endswith("mente") and len(word) > len("demente"):
            yield Lexeme(word, "ADV", {(word, "")})
        elif evidence.is_lemma(word, family):
            yield from evidence.lexemes(word, family)


def _declined(lemma: str, has_gender: bool) -> set[tuple[str, str]]:
    gender = "m" if has_gender or lemma.endswith("o") else "f" if lemma.endswith("a") else ""
    forms = {(lemma, f"{gender}s"), (_plural(lemma), f"{gender}p")}
    if has_gender:
        forms |= {(_feminine(lemma), "fs"), (f"{_feminine(lemma)}s", "fp")}
    return forms


def _feminine(word: str) -> str:
    if word.endswith("o"):
        return f"{word[:-1]}a"
    if word.endswith(("dor", "tor", "sor", "ñol", "ón", "és", "án", "ín")):
        return f"{word[:-2]}{word[-2:].translate(_UNSTRESSED)}a"
    return word


def _plural(word: str) -> str:
    if word[-1] in "aeiouáéóbcfgkmpt":
        return f"{word}s"
    if re.search("[aeiou].*[aeiou]s$", word):
        return word  # "crisis", "lunes"
    if match := re.search("([aeiou])([^aeiou]+en)$", word):  # "joven" keeps its stress.
        return word[: match.start()] + "áéíóú"["aeiou".index(match[1])] + f"{match[2]}es"
    if re.search("(?<![aeo])[áéíóú][ns]$|[áéó][ns]$", word):
        word = word[:-2] + word[-2:].translate(_UNSTRESSED)
    return re.sub("z$", "c", word) + "es"
