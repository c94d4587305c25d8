"""The Spark job against a plain Counter over what `extract --tokens` prints."""

import hashlib
import json
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from counting.oracle import assert_exact, counted
from dumps import dump, extracted, page, plain_counts, random_prose
from wordgauge.counting import sorting
from wordgauge.counting.packing import packed, unpacked
from wordgauge.errors import WordgaugeError
from wordgauge.store import Store


@pytest.mark.parametrize("seed", range(40))
def test_counts_are_exact_for_any_partitioning(in_process, tmp_path, seed):
    rng = random.Random(seed)
    lines = random_prose(seed, rng.choice([1, 5, 300]), words=rng.choice([0, 3, 300]))
    lines += [rng.choice(lines)] * rng.choice([0, 200])
    (tmp_path / "a.txt").write_text("\n".join(lines))
    options = {"max_order": rng.randint(1, 7), "partitions": rng.choice([1, 2, 5, 30])}
    assert_exact(counted(tmp_path, tmp_path / "a.txt", **options), extracted(tmp_path / "a.txt"))


@pytest.mark.parametrize("partitions", [None, 7])
def test_a_dump_on_spark(spark, tmp_path, partitions):
    articles = [random_prose(seed, 20) for seed in range(50)]
    path = tmp_path / "dump.xml"
    path.write_bytes(dump(*(page("\n\n".join(lines)) for lines in articles), page("x", ns=1)))
    corpus, lines = counted(tmp_path, path, max_order=5, partitions=partitions), extracted(path)
    assert_exact(corpus, lines)
    spread = Counter(
        word for lines in articles for word in set(" ".join(lines).split()) if word.isalnum()
    )
    assert corpus.lookup(spread).documents.tolist() == list(spread.values())
    manifest = corpus.manifest
    assert (manifest.totals.pages, manifest.totals.sentences) == (50, len(lines))
    assert manifest.skipped == {"pages that are not articles": 1}
    assert manifest.inputs[0].sha256 == hashlib.sha256(path.read_bytes()).hexdigest()
    assert not (corpus.folder / "_work").exists()


def test_a_real_dump(spark, real_data, tmp_path):
    path = real_data / "wiki" / "frwiki-sample.xml.bz2"
    assert_exact(counted(tmp_path, path, lang="fr", partitions=3), extracted(path, lang="fr"))


def test_pruning_keeps_the_totals(in_process, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(random_prose(0, 300)))
    corpus = counted(tmp_path, tmp_path / "a.txt", max_order=4, min_count="2,1,3", partitions=4)
    assert_exact(corpus, extracted(tmp_path / "a.txt"), (2, 1, 3, 3))


def test_listed_phrases_of_any_length(in_process, tmp_path):
    lines = [line for line in random_prose(0, 300, words=2) if line[-1].isalnum()]
    phrases = [*lines[:30], "the the unknown the", "of " * 40 + "of"]
    (tmp_path / "a.txt").write_text("\n".join(lines))
    (tmp_path / "list.txt").write_text("\r\n\r\n".join(phrases).upper())
    corpus = counted(
        tmp_path, tmp_path / "a.txt", max_order=1, phrases=tmp_path / "list.txt", partitions=3
    )
    for phrase, found in zip(phrases, corpus.lookup(phrases).records(), strict=True):
        expected = plain_counts(lines, len(phrase.split()))
        assert found["count"] == expected[phrase]
        assert found["probability"] == expected[phrase] / max(expected.total(), 1)


def test_documents_are_lines_or_the_files_of_a_folder(in_process, tmp_path, monkeypatch):
    monkeypatch.setattr("wordgauge.corpora.streams.CHUNK_BYTES", 64)
    (tmp_path / "texts").mkdir()
    for name in "ab":
        (tmp_path / "texts" / f"{name}.txt").write_text(f"cat cat {name}\n\n" * 400)
    assert counted(tmp_path, tmp_path / "texts").lookup("cat").documents[0] == 2
    by_line = counted(tmp_path, tmp_path / "texts" / "a.txt")
    assert by_line.lookup("cat").documents[0] == by_line.manifest.totals.pages == 400


def test_one_pass_over_lang8_serves_several_languages(spark, tmp_path):
    entries = [
        ["1", "1", "English", "x", ["My dog."], [[]]],
        ["2", "2", "German", "x", ["Mein Hund."], [[]]],
    ]
    (tmp_path / "a.dat").write_text("\n".join(map(json.dumps, entries)))
    counted(tmp_path, tmp_path / "a.dat", lang="en,de")
    for lang, expected in {"en": [1, 0], "de": [0, 1]}.items():
        assert (
            Store(tmp_path / "store")
            .corpus(lang, "c")
            .lookup(["my dog", "mein Hund"])
            .count.tolist()
            == expected
        )


@pytest.mark.parametrize(
    ("data", "message"),
    [(dump(page("Cut"))[:-5], "cut off"), (dump(page("x", ns=1)), "no text")],
    ids="ab",
)
def test_a_failed_run_leaves_the_earlier_counts(spark, tmp_path, data, message):
    path = tmp_path / "dump.xml"
    path.write_bytes(dump(page("Good words")))
    before = counted(tmp_path, path).manifest
    path.write_bytes(data)
    with pytest.raises(WordgaugeError, match=message) as error:
        counted(tmp_path, path)
    assert "\n" not in str(error.value)
    assert Store(tmp_path / "store").corpus("en", "c").manifest == before
    assert len(list(tmp_path.glob("store/en/c/snapshots/*"))) == 1


@pytest.mark.parametrize("highest", [1, 3, 70_000, 2**32 - 1])
@pytest.mark.parametrize("width", [1, 2, 5, 8, 12])
@pytest.mark.parametrize("block", [7, sorting.BLOCK_ROWS])
def test_rows_are_packed_and_sorted_for_any_size_of_vocabulary(highest, width, block, monkeypatch):
    monkeypatch.setattr(sorting, "BLOCK_ROWS", block)
    random = np.random.default_rng(width)
    values = np.append(random.integers(highest, size=3, endpoint=True), highest).astype(np.uint32)
    # Each row has a twin that differs in one place at most. The last column only comes along.
    rows = np.tile(random.choice(values, (1000, width + 1)), (2, 1))
    rows[np.arange(1000), random.integers(width + 1, size=1000)] = values[0]
    first, *others = (packed(part, highest) for part in np.split(rows, [0, 1, 334]))
    found = sorting.sorted_rows(unpacked([first, np.concatenate(others)]), width + 1, width)
    expected = sorted(rows.tolist(), key=lambda row: row[:width])
    assert found.rows.tolist() == expected
    keys = [row[:width] for row in expected]
    shared = [sum(a[: n + 1] == b[: n + 1] for n in range(width)) for a, b in pairwise(keys)]
    assert found.shared.tolist() == [0, *shared]
    assert found.lengths.tolist() == [len(np.trim_zeros(key, "b")) for key in keys]
