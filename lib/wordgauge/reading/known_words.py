"""Lists of known words: typed, or exported from Anki, AnkiMorphs or MorphMan."""

import csv
import html
import io
import os
import re
from pathlib import Path

from wordgauge.errors import WordgaugeError
from wordgauge.files import read_text
from wordgauge.tables import read_rows
from wordgauge.vocabulary.wordfiles import WORD_HEADERS

HEADERS = WORD_HEADERS | {"morph-lemma", "morph-inflection", "entry", "front", "expression"}
_TITLE_ROWS = 6
_ANKI_HEADER = re.compile(r"#([a-z ]+):(.*)\n")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_ANKI_OWN_COLUMNS = ("guid column", "notetype column", "deck column", "tags column")
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")
_LINE_BREAK = re.compile(r"(?i)<(?:br|/div|/p)\b[^<>]*>")
# Tags, sounds, and remarks such as "(m.)" or "[haʊs]".
_NOT_WORDS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)")
_ENDING = re.compile(r"(?<=[, /])[-¨]+\w*")  # "Haus, -er"
_GLOSS = re.compile(r" [-–—=] .*|: .*")  # "Haus - house"


def read_known_words(path: str | os.PathLike[str]) -> list[str]:
    """The entries in order, without repeats. One may be a phrase, such as "der Hund"."""
    suffix = Path(path).suffix.lower()
    if suffix in (".apkg", ".colpkg", ".anki2", ".db", ".json"):
        raise WordgaugeError(
            f"Cannot read {suffix} files. Give a word a line, or in Anki choose File > Export > "
            "Notes in Plain Text."
        )
    text = "" if suffix.startswith(".xls") else read_text(path)
    cells = _anki_fronts(text, path) if _is_anki_export(text) else _table_cells(path)
    entries = dict.fromkeys(filter(None, map(_entry, cells)))
    if not entries:
        raise WordgaugeError(f"{path} holds no words.")
    return list(entries)


def _is_anki_export(text: str) -> bool:
    return text.startswith(("#separator:", "#html:"))


def _anki_fronts(text: str, path: object) -> list[str]:
    """Each note's first field. The headers say which columns are not fields."""
    headers, at = {}, 0
    while header := _ANKI_HEADER.match(text, at):
        headers[header[1]], at = header[2].strip(), header.end()
    named = headers.get("separator", "tab")
    separator = _ANKI_SEPARATORS.get(named.lower(), named if len(named) == 1 else "\t")
    taken = {headers.get(name) for name in _ANKI_OWN_COLUMNS}
    column = next(at for at in range(5) if str(at + 1) not in taken)
    try:
        rows = list(csv.reader(io.StringIO(text[at:]), delimiter=separator))
    except csv.Error as error:
        raise WordgaugeError(f"{path}: {error}.") from error
    return [row[column] for row in rows if len(row) > column]


def _table_cells(path: str | os.PathLike[str]) -> list[str]:
    rows = [row for row in read_rows(path) if row.cells[0] == "#" or row.cells[0][:1] != "#"]
    if len(rows) == 1 and not rows[0].cells[0].casefold().startswith("morph-"):
        return rows[0].cells
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        columns = [at for at, cell in enumerate(row.cells) if cell.casefold() in HEADERS]
        titled = all(len(x.cells) < len(row.cells) or " " in x.cells[0] for x in rows[:index])
        # Atop a plain list, "word" may be an entry; to keep it as one does no harm.
        if columns and titled:
            wanted = [at for at in columns if row.cells[at].casefold().startswith("morph-")]
            is_entry = len(row.cells) == 1 and row.cells[0].isalpha() and row.cells[0].islower()
            body = rows[index + (not is_entry) :]
            return [entry.cell(at) for entry in body for at in wanted or columns[:1]]
    # MorphMan puts a count before the word.
    return [next((x for x in row.cells if any(map(str.isalpha, x))), "") for row in rows]


def _entry(cell: str) -> str:
    cell = " ".join(_CLOZE.findall(cell)) or cell
    lines = (_NOT_WORDS.sub("", line).strip() for line in _LINE_BREAK.split(cell))
    first = html.unescape(next(filter(None, lines), ""))
    entry = " ".join(_ENDING.sub("", _GLOSS.sub("", first)).split()).strip(" ,")
    return entry if any(map(str.isalpha, entry)) else ""
