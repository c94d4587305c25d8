"""The tables that we write, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# DuckDB chooses its quotation mark from so many rows, and may take a leading ' for it.
SNIFFED_ROWS = 20_000
_NEEDS_QUOTES = re.compile(r"""["\t\r\n]|^'""")

Rows = Iterable[Sequence[object]]


def tsv_text(rows: Rows) -> str:
    """Quoted where needed, so that ``csv``, pandas and DuckDB load it whole. None is empty."""
    columns = zip_longest(*rows)
    return tsv_of_columns([["" if x is None else str(x) for x in column] for column in columns])


def tsv_of_columns(columns: list[list[str]]) -> str:
    """``tsv_text`` of the rows that these make up."""
    lines = list(map("\t".join, zip(*map(_quoted_where_needed, columns), strict=True)))
    first_quoted = next((at for at, line in enumerate(lines) if '"' in line), 0)
    if first_quoted > SNIFFED_ROWS:
        lines[1] = _quoted(columns[0][1]) + lines[1].removeprefix(columns[0][1])
    return "\n".join([*lines, ""])


def _quoted_where_needed(cells: list[str]) -> list[str]:
    text = "".join(cells)
    if not any(mark in text for mark in "\"'\t\r\n"):
        return cells
    needy = set(filter(_NEEDS_QUOTES.search, set(cells)))
    return [_quoted(cell) if cell in needy else cell for cell in cells]


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def csv_bytes(rows: Rows) -> bytes:
    """UTF-8 CSV in which no text runs as a formula. ``tables.read_rows`` gives the text back."""
    return encode_csv(csv_text(rows))


def csv_text(rows: Rows) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return buffer.getvalue()


def encode_csv(text: str) -> bytes:
    """Excel needs a byte-order mark to read UTF-8, so there is one unless all is ASCII."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def as_text(cell: str) -> str:
    """``cell`` with the leading apostrophe that stops a spreadsheet from evaluating it."""
    return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Padded, so that it reads in a terminal too."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
