"""Frequency lists: a word and its count on each line, with or without a header.

Cells are separated by tabs, semicolons, commas or spaces. A column of document counts is read if
the header names one, and from Sharoff's headerless five-column lists.
"""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from wordgauge.arrays import strings
from wordgauge.corpora.formats import Format
from wordgauge.corpora.records import Batch, ReadOptions, Skipped, Source, Split
from wordgauge.corpora.streams import decoded, read_lines
from wordgauge.errors import WordgaugeError

_WHOLE_NUMBER = re.compile(r"\d+(?:[.,]0{1,2})?|[1-9]\d{0,2}(?:[,. '\xa0\u202f]\d{3})+")
_ANY_NUMBER = re.compile(r"\d[\d,. '\xa0\u202feE+-]*")
_WORD_HEADINGS = ("word", "token", "form", "lemma", "ngram", "term")
_COUNT_HEADINGS = ("count", "freqcount", "frequency", "freq", "occurrences")
_DOCUMENT_HEADINGS = ("documents", "docs", "videos", "cdcount", "range")
_QUOTED = re.compile(r'^"(.+)"$')
_SAMPLE_ROWS, _MAX_ROWS_ABOVE, _MAX_COLUMNS = 200, 5, 100
# Shorter files named like text are text: "chapter 1", "chapter 2", ...
_MIN_ROWS_TO_GUESS = 8


class _Layout(NamedTuple):
    separator: str
    rows_above: int
    word: int
    frequency: int
    documents: int | None


def _rows(text: str, separator: str, columns: int = _MAX_COLUMNS) -> list[list[str]]:
    """The first ``columns`` cells of each row that has any."""
    lines = text.replace("\r", "\n").split("\n")
    if separator in ",;":
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines]
    else:  # Lists made by programs do not quote, and `"` is a word in them.
        rows = [
            line.split("\t", columns) if separator == "\t" else _at_spaces(line) for line in lines
        ]
        for at in (at for at, line in enumerate(lines) if '"' in line):
            rows[at] = [_QUOTED.sub(r"\1", cell).replace('""', '"') for cell in rows[at]]
    return [cells for row in rows if any(cells := list(map(str.strip, row[:columns])))]


def _at_spaces(line: str) -> list[str]:
    cells = line.split()
    is_phrase = (
        len(cells) == 3 and cells[2].isdigit() and not (cells[0].isdigit() or cells[1].isdigit())
    )
    return [" ".join(cells[:2]), cells[2]] if is_phrase else cells


def _guess_layout(head: bytes) -> tuple[_Layout, int] | None:
    """The layout under which the first rows are words with numbers, and how many rows it fits."""
    text = "\n".join(head.decode(errors="replace").split("\n")[:_SAMPLE_ROWS])[:20_000]
    for separator in "\t;, ":
        rows = _rows(text if len(text) < 20_000 else text.rpartition("\n")[0], separator)
        numeric = [[bool(_ANY_NUMBER.fullmatch(cell)) for cell in row] for row in rows]
        above = next((at for at, row in enumerate(numeric) if len(row) > 1 and any(row)), len(rows))
        # A title may hold a number too, but a header below it does not.
        headers = [at for at, row in enumerate(rows[:_MAX_ROWS_ABOVE]) if _is_header(row)]
        above = headers[0] + 1 if headers else above
        body = numeric[above:]
        if not body or above > _MAX_ROWS_ABOVE:
            continue
        width = len(body[len(body) // 2])
        fitting = [row for row in body if len(row) == width]
        shares = [sum(column) / len(body) for column in zip(*fitting, strict=True)]
        words = [at for at, share in enumerate(shares) if share < 0.5]
        numbers = [at for at, share in enumerate(shares) if share >= 0.9]
        if not words or not numbers or (separator == " " and len(words) > 1):
            continue
        header = [cell.lower() for cell in rows[above - 1]] if above else []
        word = _named(header, _WORD_HEADINGS, words[0])
        if any(" " in row[word] for row in rows[above:][:3] if len(row) > word):
            continue
        count = _named(
            header, _COUNT_HEADINGS, next((at for at in numbers if at > word), numbers[-1])
        )
        documents = _named(
            header, _DOCUMENT_HEADINGS, 4 if numbers == [1, 2, 3, 4] and not header else -1
        )
        return _Layout(separator, above, word, count, documents if documents >= 0 else None), len(
            body
        )
    return None


def _is_header(row: list[str]) -> bool:
    cells = {cell.lower() for cell in row}
    return bool(cells & {*_WORD_HEADINGS}) and bool(cells & {*_COUNT_HEADINGS})


def _named(header: list[str], headings: tuple[str, ...], otherwise: int) -> int:
    return next((header.index(name) for name in headings if name in header), otherwise)


def _recognises(name: str, head: bytes) -> bool:
    guess = None if b"\0" in head else _guess_layout(head)
    if not guess:
        return False
    layout, rows = guess
    is_table = layout.separator != " " or re.search(r"\.[ct]sv\b|freq", name)
    if is_table:
        return True
    words = [
        row[layout.word] for row in _rows(head.decode(errors="replace"), " ")[:rows] if row[1:]
    ]
    return rows >= _MIN_ROWS_TO_GUESS and len(set(words)) > 0.9 * len(words)


def _inspect(source: Source, head: bytes, options: ReadOptions) -> _Layout:
    if not (guess := _guess_layout(head)):
        raise WordgaugeError(f"{source} is no frequency list: each line needs a word and a count.")
    return guess[0]


def _read(split: Split, options: ReadOptions, skipped: Skipped) -> Iterator[Batch]:
    source, layout = split.source, split.source.header
    to_skip, columns = (
        layout.rows_above,
        max(layout.word, layout.frequency, layout.documents or 0) + 1,
    )
    for block in read_lines(split):
        rows = _rows(decoded(block, source), layout.separator, columns)
        rows, to_skip = rows[to_skip:], max(0, to_skip - len(rows))
        words, frequencies = [], []
        for row in rows:
            if len(row) <= max(layout.word, layout.frequency) or not row[layout.word]:
                skipped.add("malformed lines", example=f"{row} in {source.name}")
                continue
            has_documents = layout.documents is not None and any(row[layout.documents :][:1])
            documents = _number(row, layout.documents, source) if has_documents else None
            words.append(row[layout.word])
            frequencies.append((_number(row, layout.frequency, source), documents))
        yield Batch(options.langs[0], strings(words), frequencies=frequencies)


def _number(row: list[str], column: int, source: Source) -> int:
    cell = row[column]
    if cell.isdecimal():
        return int(cell)
    if not _WHOLE_NUMBER.fullmatch(cell):
        raise WordgaugeError(f"{source}: '{cell}' in the row {row[:3]} is not a whole count.")
    return int(re.sub(r"[.,]0{1,2}$|\D", "", cell))


FORMAT = Format(
    _recognises, _read, rank=8, inspect=_inspect, splittable=lambda source, options: False
)
