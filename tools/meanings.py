"""How often a card's meaning is the one that a test's authors chose.

    python -m tools.meanings DATA

KVL pairs 677 English words with a German and a Spanish one. Each pair is looked up both ways, in
the FreeDict dictionaries that are installed.
"""

import csv
import re
import sys
from pathlib import Path

from wordgauge.userfiles.exports import markdown_table
from wordgauge.words.meanings import open_meanings
from wordgauge.words.meanings.senses import words_in

TAGS = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}
Item = tuple[str, str, set[str]]  # A word, its part of speech and its right translations.


def items(data: Path, other: str) -> dict[tuple[str, str], list[Item]]:
    """By the languages that they are from and into."""
    found: dict[tuple[str, str], list[Item]] = {("en", other): [], (other, "en"): []}
    with (data / f"learners/kvl/{other}-dev.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            english, pos = row["en_target_word"], TAGS.get(row["en_target_pos"], "")
            others = re.split(" ?[,;/] ?", " ".join(words_in(row["L1_source_word"])))
            found["en", other].append((english, pos, {_content(x) for x in others}))
            found[other, "en"].append((others[0], pos, {english.lower()}))
    return found


def _content(translation: str) -> str:
    """Without "etw.", "sb." and "sich"."""
    return " ".join(x for x in words_in(translation.lower()) if "." not in x and x != "sich")


def measure(lang: str, target: str, asked: list[Item]) -> list[str]:
    lemmas, tags, rights = zip(*asked, strict=True)
    texts = [x.text for x in open_meanings(lang, target).look_up(lemmas, tags)]
    hits = [
        [_content(x) in right for x in text.split(", ")]
        for text, right in zip(texts, rights, strict=True)
    ]
    counts = sum(map(bool, texts)), sum(x[0] for x in hits), sum(map(any, hits))
    return [f"{lang}-{target}", *(f"{count / len(asked):.0%}" for count in counts)]


if __name__ == "__main__":
    pairs = items(Path(sys.argv[1]), "de") | items(Path(sys.argv[1]), "es")
    rows = [measure(*pair, asked) for pair, asked in pairs.items()]
    print(markdown_table(["Pair", "Has a meaning", "Theirs is first", "Theirs is shown"], rows))
