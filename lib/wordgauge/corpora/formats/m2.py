"""M2: an ``S`` line with a tokenised learner sentence, then an ``A`` line for each edit."""

import re
from collections.abc import Iterator

from wordgauge.corpora.formats import Format
from wordgauge.corpora.learner import learner_batch, rejoined
from wordgauge.corpora.records import Batch, ReadOptions, Skipped, Source, Split
from wordgauge.corpora.streams import decoded, read_records
from wordgauge.errors import WordgaugeError

_EDIT = re.compile(r"^A (\d+) (\d+)\|\|\|(.*?)\|\|\|(.*?)\|\|\|.*\|\|\|(\d+)\s*$", re.M)
# Edits that flag an error without saying what is right.
_UNCORRECTED = ("noop", "UNK", "Um")


def _recognises(name: str, head: bytes) -> bool:
    return bool(re.search(r"\.m2\b", name) or re.match(rb"\s*S .*\s+A -?\d+ -?\d+\|\|\|", head))


def _read(split: Split, options: ReadOptions, skipped: Skipped) -> Iterator[Batch]:
    lang, at_start = options.langs[0], split.start == 0
    for block in read_records(split, b"\nS "):
        text = decoded(block, split.source)
        # The delimiter that ends one block is the start of the next one's first record.
        records = ("\n" + text.lstrip()).split("\nS ")[1:] if at_start else text.split("\nS ")
        at_start = False
        sentences = [_sentence(record, options.corrected) for record in records if record.strip()]
        lines = rejoined("\n".join(sentences), lang).split("\n") if sentences else []
        yield learner_batch(lang, [[line] for line in lines], options, skipped)


def _sentence(record: str, corrected: bool) -> str:
    sentence, _, annotations = record.partition("\n")
    if not corrected or not (edits := _EDIT.findall(annotations)):
        return sentence
    tokens, annotator = sentence.split(), edits[0][-1]
    ordered = sorted(edits, key=lambda edit: (int(edit[0]), int(edit[1])))
    for start, end, kind, correction, by in reversed(ordered):
        if by == annotator and kind not in _UNCORRECTED:
            replacement = correction.split("||")[0].replace("-NONE-", "")
            tokens[int(start) : int(end)] = replacement.split()
    return " ".join(tokens)


def _inspect(source: Source, head: bytes, options: ReadOptions) -> None:
    if not re.search(rb"^S ", head, re.M):
        raise WordgaugeError(f"{source} is not M2: no line starts with 'S '.")


FORMAT = Format(_recognises, _read, inspect=_inspect)
