"""German: nouns and names from Wiktionary, and simplemma's other lemmas inflected by rule."""

import csv
import re
from collections.abc import Iterator

from tools.word_tables.paradigms.lexemes import (
    Dictionaries,
    Lexeme,
    Paradigms,
    notes,
    simplemma_families,
)
from wordgauge.words.grammar import grammar
from wordgauge.words.lexicon import fold, zipf

NAMES = {"Nachname": "s", "Eigenname": "p", "Toponym": "p", "Vorname": "f"}
NO_NOUNS = {"Affix", "Buchstabe", "Wortverbindung", "Gebundenes Lexem", "Abkürzung"}
ADJECTIVE_ENDINGS = ("e", "en", "er", "es", "em")
RARE_ZIPF = 2.3
INSEPARABLE = re.compile("(be|ge|er|ver|zer|ent|emp|miss|hinter|wider|über|unter|um|durch|voll)")


def paradigms(sources: Dictionaries) -> Paradigms:
    spellings = sources.spellings("ngerman")
    families = simplemma_families("de")
    nouns, names = _wiktionary(sources)
    verbs = list(_verbs(families, spellings, names))
    others = _adjectives_and_adverbs(families, verbs, spellings)
    lexemes = [*nouns, *_more_nouns(families, nouns, names), *verbs, *others]
    # Swiss spellings, and those from before 1996, are forms and no lemmas.
    standard = {fold(word) for word in spellings}
    kept = [
        x for x in lexemes if x.lemma in spellings or not _is_variant(x.lemma, standard, spellings)
    ]
    return Paradigms(kept, names)


def _is_variant(lemma: str, standard: set[str], spellings: set[str]) -> bool:
    return "ss" in fold(lemma) and fold(lemma) in standard and lemma.lower() not in spellings


def _wiktionary(sources: Dictionaries) -> tuple[list[Lexeme], dict[str, str]]:
    nouns = []
    names: dict[str, str] = {}
    with (sources.packages / "german_nouns" / "nouns.csv").open(encoding="utf-8") as file:
        rows = csv.reader(file)
        cases = [name.split()[:2] for name in next(rows)]
        for row in rows:
            lemma, kinds = row[0], set(row[1].split(","))
            if name_kinds := [NAMES[kind] for kind in kinds & NAMES.keys()]:
                for name in (lemma.lower(), f"{lemma.lower()}s"):
                    names[name] = min(*name_kinds, names.get(name, "z"))
            cells = zip(row[7:], cases[7:], strict=True)
            forms = {(x, f"{number[0]}.{case}") for x, (case, number) in cells if x}
            # One page may hold a noun and a name: "Sonne". Of names, only first names have plurals.
            is_countable = {slot[0] for _, slot in forms} == {"s", "p"} and "Vorname" not in kinds
            if (is_countable or not name_kinds) and not kinds & NO_NOUNS and _is_one_noun(lemma):
                # The dative in "-e" is archaic, and far rarer than the plain one.
                forms = {
                    (x, "s.old" if (x, slot) == (f"{lemma}e", "s.dativ") else slot)
                    for x, slot in forms
                }
                if "adjektivische Deklination" in kinds:
                    lemma = lemma.removesuffix("r")
                if not any(slot[0] == "p" for _, slot in forms):  # Many of these are names.
                    forms = {(x, f"mass{slot[1:]}") for x, slot in forms} or {(lemma, "bare")}
                nouns.append(Lexeme(lemma, "NOUN", forms))
    # Wiktionary has pages for plurals and for infinitives used as nouns.
    inflected = {form for noun in nouns for form, _ in noun.forms if form != noun.lemma}
    kept = set(notes("de")["plural_nouns"].split())
    return [
        noun
        for noun in nouns
        if noun.lemma not in inflected
        or noun.lemma in kept
        or any(slot.startswith(("s.", "mass")) for _, slot in noun.forms)
    ], names


def _is_one_noun(lemma: str) -> bool:
    """Not "das Du" or "das Nein", which would claim every sentence that starts so."""
    return lemma.istitle() and " " not in lemma and lemma not in notes("de")["no_nouns"]


def _more_nouns(
    families: dict[str, set[str]], nouns: list[Lexeme], names: dict[str, str]
) -> Iterator[Lexeme]:
    """simplemma's capitalised lemmas that end in a noun; the rest are mostly names."""
    forms = {form.lower() for noun in nouns for form, _ in noun.forms}
    lemmas = {noun.lemma.lower() for noun in nouns}
    for lemma, family in families.items():
        key = lemma.lower()
        ends_in_noun = any(key[at:] in lemmas for at in range(3, len(key) - 3))
        inflects = bool(family - {lemma, f"{lemma}s", key})  # A name has only its genitive.
        is_noun = (ends_in_noun and inflects) or key.endswith(
            ("ung", "heit", "keit", "schaft", "tion")
        )
        if lemma.istitle() and key not in forms and key not in names and is_noun:
            own = {x for x in family if x.istitle() and x.lower() not in forms} | {lemma}
            yield Lexeme(lemma, "NOUN", {(x, "s.any" if x == lemma else "p.any") for x in own})


def _verbs(
    families: dict[str, set[str]], spellings: set[str], names: dict[str, str]
) -> Iterator[Lexeme]:
    strong = {
        cells[0]: cells[1:] for cells in (x.split(",") for x in notes("de")["strong"].split())
    }
    irregular = notes("de")["irregular"]
    particles = sorted(grammar("de").separable_particles, key=len, reverse=True)
    infinitives = {x for x in spellings if x.islower() and x.endswith(("en", "ln", "rn", "tun"))}
    for lemma in sorted(infinitives | irregular.keys()):
        if lemma in irregular:
            cells = (cell.split(":") for cell in irregular[lemma].split())
            yield Lexeme(lemma, "VERB", {(form, slot) for form, slot in cells} | {(lemma, "inf")})
            continue
        forms = _conjugated(lemma, strong, particles)
        forms = {
            (form, slot)
            for form, slot in forms
            if form in spellings or (slot == "imp" and _is_spoken(form, spellings, names))
        }
        slots = {slot for _, slot in forms}
        if {"3s.past", "ger"} <= slots or (
            lemma in families and {"3s.past", "pp"} & slots and len(forms) > 4
        ):
            yield Lexeme(lemma, "VERB", forms)


def _is_spoken(imperative: str, spellings: set[str], names: dict[str, str]) -> bool:
    """The spelling list has "beeile" but not "beeil", which is what people say."""
    is_taken = imperative.capitalize() in spellings or imperative in names
    return not is_taken and zipf(imperative, "de") > zipf(imperative, "en")


def _conjugated(
    lemma: str, strong: dict[str, list[str]], particles: list[str]
) -> set[tuple[str, str]]:
    """More forms than there are: the caller keeps those that the spelling list has."""
    stem = re.sub("e?n$", "", lemma)
    cut = next((at for at in range(len(lemma)) if lemma[at:] in strong and at != 1), None)
    forms = {(lemma, "inf"), (lemma, "3p"), (f"{lemma}d", "ger")}
    forms |= {(f"{stem}e", "1s"), (re.sub("el$", "le", stem + "e" * (stem[-2:] != "el")), "1s")}
    link = "e" if re.search("[dt]$|[^aeiouäöülrmnh][mn]$|ch[mn]$", stem) else ""
    second = "t" if stem[-1] in "sßzx" else f"{link}st"
    participles = {f"{stem}{link}t"}
    if cut != 0:
        forms |= {(stem + second, "2s"), (f"{stem}{link}t", "3s"), (stem + link, "imp")}
        forms |= _past(f"{stem}{link}te", "past")
    if cut is not None:
        present, past, subjunctive, participle = (lemma[:cut] + x for x in strong[lemma[cut:]])
        if cut == 0:
            forms.add((f"{stem}{link}t", "2p"))
            forms.add((present[:-1] if "i" in present and "i" not in stem else stem, "imp"))
            if lemma not in notes("de")["also_weak"].split():
                participles = set()
        second = present if re.search("[sßz]t$", present) else f"{present[:-1]}st"
        forms |= {(present, "3s"), (second, "2s"), (f"{present}st", "2s")}
        forms |= _past(past, "past") | _past(subjunctive, "subjunctive")
        participles.add(participle)
    separated = [particle for particle in particles if lemma.startswith(particle)]
    for participle in participles:
        if INSEPARABLE.match(lemma) or lemma.endswith(("ieren", "eien")):
            forms.add((participle, "pp"))
        for start in ("", *separated):
            rest = participle.removeprefix(start)
            forms.add((f"{start}ge{rest}", "pp"))
            if start and INSEPARABLE.match(rest):
                forms.add((participle, "pp"))
    return forms | {(f"{start}zu{lemma.removeprefix(start)}", "inf.zu") for start in separated}


def _past(first: str, tense: str) -> set[tuple[str, str]]:
    plural = f"{first.removesuffix('e')}en"
    return {(first, f"3s.{tense}"), (f"{first}st", f"2s.{tense}"), (plural, f"3p.{tense}")}


def _adjectives_and_adverbs(
    families: dict[str, set[str]], verbs: list[Lexeme], spellings: set[str]
) -> Iterator[Lexeme]:
    conjugated = {form for verb in verbs for form, _ in verb.forms}
    participles = {form for verb in verbs for form, slot in verb.forms if slot in ("pp", "ger")}
    compared = dict(cell.split(":") for cell in notes("de")["compared"].split())
    degrees = {x for cell in compared.values() for x in cell.split(",")}
    in_e = set(notes("de")["adjectives_in_e"].split())
    declined: set[str] = set()
    others = []
    for lemma in sorted(families.keys() | participles | compared.keys() | in_e, key=len):
        if (
            not lemma.islower()
            or lemma in degrees
            or (lemma in declined and lemma not in participles)
        ):
            continue
        if f"{lemma}e" in in_e or (lemma not in participles and _is_rare_verb(lemma, conjugated)):
            continue
        stem = re.sub("e$|e(?=l$)|(?<=[ae]u)e(?=r$)", "", lemma)
        stem = "hoh" if lemma == "hoch" else stem
        family = families.get(lemma, set())
        if not ({f"{stem}em", f"{stem}es"} <= spellings or {f"{stem}em", f"{stem}er"} <= family):
            others.append(lemma)
            continue
        regular = f"{stem}er,{lemma}st,{lemma}est"
        comparative, *superlatives = compared.get(lemma, regular).split(",")
        forms = {(stem + ending, f"{ending}.positive") for ending in ADJECTIVE_ENDINGS}
        forms.add((lemma, "base.participle" if lemma in participles else "base"))
        if lemma not in participles or comparative + "e" in spellings:
            forms.add((comparative, "base.comparative"))
            for degree, base in enumerate([comparative, *superlatives]):
                forms |= {(base + x, f"{x}.{min(degree, 1)}") for x in ADJECTIVE_ENDINGS}
        declined.update(form for form, _ in forms)
        yield Lexeme(lemma, "ADJ", forms)
    for lemma in others:
        if lemma in spellings and lemma not in conjugated and lemma not in declined:
            yield Lexeme(lemma, "ADV", {(lemma, "")})


def _is_rare_verb(form: str, conjugated: set[str]) -> bool:
    """simplemma takes "hingetreten" for a lemma. Left out, it is read by its last part."""
    particles = grammar("de").separable_particles
    cuts = (at for at in range(2, len(form) - 4) if form[:at] in particles)
    return any(form[at:] in conjugated for at in cuts) and zipf(form, "de") < RARE_ZIPF
