"""Working out from its first rows how a frequency list is laid out."""

import csv
import re
from typing import NamedTuple

_ANY_NUMBER = re.compile(r"\d[\d,. '\xa0\u202feE+-]*")
_NUMBER_CELL = re.compile(rb'^[ "]*\d|\d["\s;,]*$|[\t;,]"?\d')
_QUOTED = re.compile(r'^"(.+)"$')
_WORD_HEADINGS = ("word", "token", "form", "lemma", "ngram", "term")
_COUNT_HEADINGS = ("count", "freqcount", "frequency", "freq", "occurrences", "occurrence")
_DOCUMENT_HEADINGS = ("documents", "docs", "videos", "cdcount", "range")
_SAMPLE_BYTES, _MAX_ROWS_ABOVE, _MAX_COLUMNS = 8000, 5, 100
# Sharoff's lists have no header: word, two counts, and two document counts.
_SHAROFF_NUMBERS, _SHAROFF_DOCUMENTS = [1, 2, 3, 4], 4


class Layout(NamedTuple):
    separator: str
    rows_above: int
    # Columns.
    word: int
    frequency: int
    documents: int | None
    # Whether a header names the columns, so that nothing was guessed.
    headed: bool = False


def split_rows(text: str, separator: str, columns: int = _MAX_COLUMNS) -> list[list[str]]:
    """The first ``columns`` cells of each row that has any."""
    lines = text.replace("\r", "\n").split("\n")
    if separator in ",;":
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines]
    else:  # Lists made by programs do not quote, and `"` is a word in them.
        tabbed = separator == "\t"
        rows = [line.split("\t", columns) if tabbed else _at_spaces(line) for line in lines]
        for at in (at for at, line in enumerate(lines) if '"' in line):
            rows[at] = [_QUOTED.sub(r"\1", cell).replace('""', '"') for cell in rows[at]]
    return [cells for row in rows if any(cells := list(map(str.strip, row[:columns])))]


def _at_spaces(line: str) -> list[str]:
    cells = line.split()
    is_phrase = [cell.isdigit() for cell in cells] == [False, False, True]
    return [" ".join(cells[:2]), cells[2]] if is_phrase else cells


def guess_layout(head: bytes) -> tuple[Layout, list[str]] | None:
    """The layout under which the first rows are words with numbers, and those words."""
    sample = head if len(head) <= _SAMPLE_BYTES else head[:_SAMPLE_BYTES].rpartition(b"\n")[0]
    lines = [line for line in sample.splitlines() if line.strip(b" \t;,")][_MAX_ROWS_ABOVE:]
    if b"\0" in head or 2 * sum(bool(_NUMBER_CELL.search(line)) for line in lines) < len(lines):
        return None
    for separator in "\t;, ":
        rows = split_rows(sample.decode(errors="replace"), separator)
        if layout := _from_header(rows, separator) or _from_looks(rows, separator):
            body = rows[layout.rows_above :]
            return layout, [row[layout.word] for row in body if len(row) > layout.word]
    return None


def _from_header(rows: list[list[str]], separator: str) -> Layout | None:
    for index, row in enumerate(rows[:_MAX_ROWS_ABOVE]):
        header = [cell.lower() for cell in row]
        word, frequency, documents = (
            next((header.index(name) for name in headings if name in header), None)
            for headings in (_WORD_HEADINGS, _COUNT_HEADINGS, _DOCUMENT_HEADINGS)
        )
        if word is not None and frequency is not None:
            return Layout(separator, index + 1, word, frequency, documents, headed=True)
    return None


def _from_looks(rows: list[list[str]], separator: str) -> Layout | None:
    numeric = [[bool(_ANY_NUMBER.fullmatch(cell)) for cell in row] for row in rows]
    above = next((at for at, row in enumerate(numeric) if len(row) > 1 and any(row)), len(rows))
    if not (body := numeric[above:]) or above > _MAX_ROWS_ABOVE:
        return None
    fitting = [row for row in body if len(row) == len(body[len(body) // 2])]
    shares = [sum(column) / len(body) for column in zip(*fitting, strict=True)]
    words = [at for at, share in enumerate(shares) if share < 0.5]
    numbers = [at for at, share in enumerate(shares) if share >= 0.9]
    if not words or not numbers or (separator == " " and len(words) > 1):
        return None
    if 2 * sum(" " in "".join(row[words[0] :][:1]) for row in rows[above:]) >= len(body):
        return None  # numbered sentences, not words
    counts = [at for at in numbers if not _is_rank(rows, above, at)]
    if not counts:
        return None
    frequency = next((at for at in counts if at > words[0]), counts[-1])
    documents = _SHAROFF_DOCUMENTS if numbers == _SHAROFF_NUMBERS and not above else None
    return Layout(separator, above, words[0], frequency, documents)


def _is_rank(rows: list[list[str]], above: int, column: int) -> bool:
    heading, *cells = ["".join(row[column:][:1]) for row in [rows[above - 1], *rows[above:]]]
    counts_up = len(cells) > 1 and cells == [str(rank + 1) for rank in range(len(cells))]
    return counts_up or (above > 0 and heading.lower() in ("rank", "rang", "rango", "id"))
