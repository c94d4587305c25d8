"""Markup left behind and prose kept, beside WikiExtractor.

python benchmarks/extraction.py en=enwiki.xml.bz2 de=dewiki.xml.bz2 ...
"""

import html
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import BIN, print_table
from peers import run_wikiextractor

MARKUP = re.compile(
    r"\{\{|\}\}|\[\[|\]\]|''|==|</?[a-zA-Z][^<>]{0,80}>|&#?\w+;|__[A-Z]+__"
    r"|\b(?:thumb|mini|miniatur|vignette|miniaturadeimagen|upright)\||\b\d+px\b"
    r"|\b(?:class|style|align|colspan|rowspan|bgcolor|width)=|\b(?:formula|codice)_\d+"
)
WORD = re.compile(r"[^\W\d_]+")


def measure(lang: str, dump: str) -> list[object]:
    command = [BIN / "wordgauge", "extract", dump, "--lang", lang]
    ours = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    with tempfile.TemporaryDirectory() as folder:
        files = run_wikiextractor(Path(dump), Path(folder))
        documents = "".join(file.read_text("utf-8") for file in files)
    # Its wrapper and the title line are not prose, and it escapes its text once.
    theirs = html.unescape(re.sub(r"<doc [^\n]*\n[^\n]*\n|</doc>", "", documents))
    our_words, their_words = (Counter(WORD.findall(text.lower())) for text in (ours, theirs))
    rates = [1e6 * len(MARKUP.findall(text)) / len(text.split()) for text in (ours, theirs)]
    kept = (our_words & their_words).total() / their_words.total()
    more = our_words.total() / their_words.total()
    return [
        lang,
        f"{len(ours.split()):,}",
        *(f"{r:.0f}" for r in rates),
        f"{kept:.1%}",
        f"{more:.2f}×",
    ]


if __name__ == "__main__":
    header = [
        "Sample",
        "Words",
        "Markup per million",
        "WikiExtractor's",
        "Its words kept",
        "Words against it",
    ]
    print_table(header, (measure(*argument.split("=", 1)) for argument in sys.argv[1:]))
