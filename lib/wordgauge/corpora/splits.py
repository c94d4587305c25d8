"""Sharing sources out among tasks, and reading a task's share."""

import math
from collections.abc import Iterator, Sequence

from wordgauge.corpora.formats import formats
from wordgauge.corpora.records import Batch, ReadOptions, Skipped, Source, Split
from wordgauge.corpora.streams import is_seekable

# Roughly how much larger text is than its compressed file.
_EXPANSION = 4


def content_size(source: Source) -> int:
    packed = source.compression or source.format == "parquet"
    return source.size * (_EXPANSION if packed else 1)


def plan_splits(sources: Sequence[Source], options: ReadOptions, tasks: int) -> list[list[Split]]:
    """About ``tasks`` lists of splits, of about equal size, in the order of the input."""
    share = max(1, math.ceil(sum(map(content_size, sources)) / tasks))
    planned: list[list[Split]] = [[]]
    room = share
    for source in sources:
        splittable = is_seekable(source) and formats()[source.format].splittable(source, options)
        scale = content_size(source) // source.size
        start = 0
        while start < source.size:
            if room <= 0:
                planned.append([])
                room = share
            end = min(source.size, start + math.ceil(room / scale)) if splittable else source.size
            planned[-1].append(Split(source, start, end))
            room -= (end - start) * scale
            start = end
    return planned


def read_splits(splits: Sequence[Split], options: ReadOptions, skipped: Skipped) -> Iterator[Batch]:
    for split in splits:
        yield from formats()[split.source.format].read(split, options, skipped)
