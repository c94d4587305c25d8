"""cLang-8: a tokenised learner sentence, a tab, and a model's correction, with no quoting."""

from collections.abc import Iterator

from wordgauge.corpora.formats import Format
from wordgauge.corpora.learner import learner_batch, rejoined
from wordgauge.corpora.records import Batch, ReadOptions, Skipped, Split
from wordgauge.corpora.streams import decoded, read_lines


def _read(split: Split, options: ReadOptions, skipped: Skipped) -> Iterator[Batch]:
    lang = options.langs[0]
    for block in read_lines(split):
        entries = []
        for line in filter(str.strip, rejoined(decoded(block, split.source), lang).split("\n")):
            columns = line.split("\t")
            if len(columns) < 2:
                skipped.add("malformed lines", example=f"{line[:40]!r} in {split.source.name}")
            else:
                entries.append([columns[options.corrected]])
        yield learner_batch(lang, entries, options, skipped)


FORMAT = Format(lambda name, head: "clang8" in name.replace("-", "") and b"\t" in head, _read)
