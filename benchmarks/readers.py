"""Each reader's speed from file to token numbers on one core, at two sizes.

    python benchmarks/readers.py DUMP.xml.bz2

The dump's own sentences are written out again in each format.
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from harness import print_table
from wordgauge.corpora.extract import extract
from wordgauge.corpora.records import ReadOptions, Skipped
from wordgauge.corpora.sources import find_sources
from wordgauge.corpora.splits import plan_splits, read_splits
from wordgauge.text.encoder import DOCUMENT_END, Encoder
from wordgauge.text.normaliser import Normaliser

OPTIONS = ReadOptions(("en",))
SENTENCES = (50_000, 500_000)
PER_DOCUMENT = 20


def speed(path: Path, limit: float = float("inf")) -> float:
    """Million tokens a second, with an encoder that has met no word yet."""
    started, tokens, encoder = time.process_time(), 0, Encoder(Normaliser("en"))
    splits = plan_splits(find_sources([str(path)], OPTIONS, Skipped()), OPTIONS, 1)[0]
    for batch in read_splits(splits, OPTIONS, Skipped()):
        tokens += int((encoder.encode(batch.documents) > DOCUMENT_END).sum())
        if tokens > limit:
            break
    return tokens / 1e6 / (time.process_time() - started)


def write_formats(lines: list[str], folder: Path) -> dict[str, Path]:
    documents = [lines[at : at + PER_DOCUMENT] for at in range(0, len(lines), PER_DOCUMENT)]
    texts = ["\n".join(document) for document in documents]
    entry = "0\t1\thttp://example.org/{}\t{}\t{}"
    files = {
        "a.txt": lines,
        "a.jsonl": [json.dumps({"text": text}) for text in texts],
        "lang-8.dat": [json.dumps(["1", "2", "English", "x", d, [[]] * len(d)]) for d in documents],
        "entries.train": [entry.format(*divmod(n, PER_DOCUMENT), s) for n, s in enumerate(lines)],
        "a.m2": [f"S {line}\nA 0 1|||R|||x|||REQUIRED|||-NONE-|||0\n" for line in lines],
        "clang8.tsv": [f"{line}\t{line}" for line in lines],
    }
    (folder / "folder").mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_text("\n".join(content) + "\n", "utf-8")
    for at in range(0, len(texts), 5):
        (folder / "folder" / f"{at}.txt").write_text("\n".join(texts[at : at + 5]), "utf-8")
    pq.write_table(pa.table({"text": texts}), folder / "a.parquet")
    return {name: folder / name for name in [*files, "a.parquet", "folder"]}


def rows(dump: Path, work: Path) -> Iterator[list[str]]:
    blocks = extract([str(dump)], Normaliser("en"), OPTIONS, Skipped())
    lines = list(islice((line for block in blocks for line in block.splitlines()), SENTENCES[-1]))
    sizes = [write_formats(lines[:size], work / str(size)) for size in SENTENCES]
    speed(sizes[0]["a.m2"])  # Loads the word lists that learner corpora are filtered with.
    yield ["bzip2 dump", *(f"{speed(dump, 20 * size):.1f}" for size in SENTENCES)]
    for name in sizes[0]:
        yield [name, *(f"{speed(paths[name]):.1f}" for paths in sizes)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        header = ["Input", *(f"M tokens/s, {size:,} sentences" for size in SENTENCES)]
        print_table(header, rows(Path(sys.argv[1]), Path(folder)))
