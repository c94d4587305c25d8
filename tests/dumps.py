"""Small dumps and texts for tests to count."""

import random
from collections import Counter
from xml.sax.saxutils import escape

from wordgauge.corpora.extract import extract
from wordgauge.corpora.records import ReadOptions, Skipped
from wordgauge.text.normaliser import Normaliser

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en">
<siteinfo><dbname>{db}</dbname><namespaces><namespace key="0" />
<namespace key="1">Talk</namespace>{namespaces}</namespaces></siteinfo>
"""
FOOTER = "</mediawiki>\n"


def page(text, title="Page", ns=0, extra=""):
    revision = f'<revision><text xml:space="preserve">{escape(text)}</text></revision>'
    return f"<page><title>{title}</title><ns>{ns}</ns>{extra}{revision}</page>\n"


def dump(*pages, db="enwiki", namespaces=""):
    return (HEADER.format(db=db, namespaces=namespaces) + "".join(pages) + FOOTER).encode()


def random_prose(seed, sentences, words=300):
    """Sentences over a skewed vocabulary, so that n-grams repeat."""
    rng = random.Random(seed)
    vocabulary = ["the", "of", "é", "a-b", "ab", "a", *(f"w{n}" for n in range(words))]
    weights = [1 / (rank + 1) ** 1.3 for rank in range(len(vocabulary))]
    return [
        " ".join(rng.choices(vocabulary, weights, k=rng.randint(1, 12)))
        + rng.choice([" .", "", " !"])
        for _ in range(sentences)
    ]


def extracted(*paths, lang="en", tokens=True, skipped=None, chain="standard", **options):
    """The lines that `wordgauge extract` prints."""
    format_name = options.pop("format", None)
    blocks = extract(
        [str(path) for path in paths],
        Normaliser(lang, chain),
        ReadOptions((lang,), **options),
        Skipped() if skipped is None else skipped,
        tokens,
        format_name,
    )
    return "".join(blocks).split("\n")[:-1]


def plain_counts(lines, order):
    runs = [line.split(" ") for line in lines]
    return Counter(
        " ".join(run[at : at + order]) for run in runs for at in range(len(run) - order + 1)
    )
