"""JSON Lines: one object a line, with the document in a named field."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from wordgauge.arrays import strings
from wordgauge.corpora.columns import find_column
from wordgauge.corpora.formats import Format
from wordgauge.corpora.records import Batch, ReadOptions, Skipped, Source, Split
from wordgauge.corpora.streams import decoded, read_lines
from wordgauge.errors import WordgaugeError


def _recognises(name: str, head: bytes) -> bool:
    named = re.search(r"\.(jsonl|ndjson)\b", name)
    return bool(named or re.match(rb'\s*\{\s*"[^\n]*(\}\s*(\n\s*\{|$)|$)', head))


def _inspect(source: Source, head: bytes, options: ReadOptions) -> str:
    """The field's name as this file spells it."""
    names: dict[str, Any] = {}
    for line in head.splitlines():
        try:
            names |= msgspec.json.decode(line, type=dict[str, msgspec.Raw])
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            continue
    if not names and len(head.splitlines()) > 1:
        raise WordgaugeError(f"{source} is not JSON Lines: no line holds a whole object.")
    return find_column(list(names), options.text_column, source) if names else options.text_column


def _read(split: Split, options: ReadOptions, skipped: Skipped) -> Iterator[Batch]:
    source = split.source
    fields: list[Any] = [("text", str | None, None)]
    record = msgspec.defstruct("Record", fields, rename={"text": source.header})
    decode = msgspec.json.Decoder(record).decode
    for block in read_lines(split):
        texts = []
        for line in filter(bytes.strip, block.splitlines()):
            try:
                text = decode(line).text  # type: ignore[attr-defined]
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                if not block.endswith(line):
                    start = decoded(line, source)[:60]
                    skipped.add("malformed lines", example=f"{start!r} in {source.name} ({error})")
                    continue
                raise WordgaugeError(f"{source} is cut off in its last line.") from error
            if text is None:
                skipped.add("records without text")
            else:
                texts.append(text)
        yield Batch(options.langs[0], strings(texts))


FORMAT = Format(_recognises, _read, inspect=_inspect)
