"""Plain text. A document is a line, or a whole file where the file was found in a folder."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from wordgauge.arrays import strings, strings_from_buffers
from wordgauge.corpora.formats import Format
from wordgauge.corpora.records import Batch, ReadOptions, Skipped, Source, Split
from wordgauge.corpora.streams import MAX_RECORD_BYTES, decoded, read_lines

# Counting these as they stand would count their markup or their other columns.
_NOT_PROSE = re.compile(r"\.(csv|tsv|json|xml|html?|rtf|pdf|docx?|xlsx?|odt|epub)(\.\w{2,4})?$")


def _recognises(name: str, head: bytes) -> bool:
    return b"\0" not in head and not _NOT_PROSE.search(name)


def _is_one_document(source: Source, options: ReadOptions) -> bool:
    return options.documents == "file" or (options.documents == "auto" and source.listed)


def _splittable(source: Source, options: ReadOptions) -> bool:
    return not options.unwrap and not _is_one_document(source, options)


def _read(split: Split, options: ReadOptions, skipped: Skipped) -> Iterator[Batch]:
    lang, whole_file = options.langs[0], _is_one_document(split.source, options)
    blocks = (block.replace(b"\r", b"\n") for block in read_lines(split))
    previous = None
    for block in _unwrapped(blocks) if options.unwrap else blocks:
        if previous is not None:
            yield Batch(lang, previous, unfinished=whole_file)
        ends = np.array([len(block)]) if whole_file else _line_ends(block)
        previous = strings_from_buffers(np.concatenate(([0], ends)), block)
        try:
            previous.validate(full=True)
        except pa.ArrowInvalid:
            decoded(block, split.source)
    yield Batch(lang, strings([]) if previous is None else previous)


def _line_ends(block: bytes) -> np.ndarray:
    """The end of each line that is not blank; blank lines go with the line after them."""
    data = np.frombuffer(block.rstrip() + b"\n", np.uint8)
    ends = np.flatnonzero(data == ord("\n"))
    filled = np.maximum.reduceat(data, np.concatenate(([0], ends[:-1] + 1))) > ord(" ")
    return ends[filled]


def _unwrapped(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Blocks with a line for each paragraph."""
    rest = b""
    for block in blocks:
        *paragraphs, rest = re.split(rb"\n[ \t]*\n", rest + block)
        if len(rest) > MAX_RECORD_BYTES // 4:
            paragraphs, rest = [*paragraphs, rest], b""
        yield b"\n".join(paragraph.replace(b"\n", b" ") for paragraph in paragraphs)
    yield rest.replace(b"\n", b" ")


FORMAT = Format(_recognises, _read, rank=9, splittable=_splittable)
