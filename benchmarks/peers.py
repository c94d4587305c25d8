"""Other tools' ways to the same counts. `uv sync --group peers` installs them.

    python benchmarks/peers.py STEP ARGUMENT...

WikiExtractor is AGPL, and is only ever run as a program of its own.
"""

import html
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import CORES


def run_wikiextractor(dump: Path, folder: Path) -> list[Path]:
    # Without templates it reads the dump once, which is its fastest setting.
    options = ["--no-templates", "--quiet", "--processes", str(CORES), "--bytes", "8M"]
    command = [sys.executable, "-m", "wikiextractor.WikiExtractor", *options, "-o", folder, dump]
    subprocess.run(command, check=True, capture_output=True)
    return sorted(folder.glob("*/wiki_*"))


def tokenise(prose: str, out: str) -> None:
    """sentencex and the C++ port of Moses, a process a core."""
    files = sorted(Path(prose).glob("*/wiki_*"))
    Path(out).mkdir()
    targets = [Path(out, f"{index}.txt") for index in range(len(files))]
    with ProcessPoolExecutor(CORES) as pool:
        list(pool.map(_tokenise_file, files, targets))


def _tokenise_file(source: Path, target: Path) -> None:
    import sentencex
    from mosestokenizer import MosesTokenizer

    moses = MosesTokenizer("en")
    with target.open("w", encoding="utf-8") as out:
        for line in source.read_text("utf-8").split("\n"):
            if line and not line.startswith(("<doc ", "</doc>")):
                for sentence in sentencex.segment("en", html.unescape(line)):
                    if tokens := moses.tokenize(sentence):
                        out.write(" ".join(tokens).lower() + "\n")


def duckdb_count(tokens: str, out: str, max_order: str) -> None:
    """Sorted Parquet with count and probability. It is spared the other two columns."""
    import duckdb

    Path(out).mkdir()
    database = duckdb.connect(config={"threads": CORES, "temp_directory": f"{out}/spill"})
    database.execute(
        "CREATE TABLE s AS SELECT string_split(line, ' ') AS t FROM read_csv(?, header = false, "
        "columns = {'line': 'VARCHAR'}, delim = '\x01', quote = '', escape = '', "
        "auto_detect = false)",
        [f"{tokens}/*.txt"],
    )
    # Flat columns with the following words are quicker than slicing each list.
    for order in range(1, int(max_order) + 1):
        words = ", ".join(
            f"unnest(t[{at + 1}:len(t) - {order - 1 - at}]) AS w{at}" for at in range(order)
        )
        ngram = ", ".join(f"w{at}" for at in range(order))
        total = database.sql(f"SELECT sum(greatest(len(t) - {order - 1}, 0)) FROM s").fetchall()[0][
            0
        ]
        database.execute(
            f"COPY (SELECT ngram, count(*) AS count, count(*) / {total} AS probability "
            f"FROM (SELECT concat_ws(' ', {ngram}) AS ngram FROM (SELECT {words} FROM s "
            f"WHERE len(t) >= {order})) GROUP BY ngram ORDER BY ngram) TO '{out}/{order}.parquet'"
        )


def pyspark_count(prose: str, out: str, max_order: str) -> None:
    """The usual job: NLTK and sacremoses in a UDF, then NGram and groupBy, unsorted."""
    import os

    from pyspark.ml.feature import NGram
    from pyspark.sql import SparkSession
    from pyspark.sql import functions as sql

    os.environ["PYSPARK_PYTHON"] = sys.executable
    builder = SparkSession.builder.master(f"local[{CORES}]").config("spark.driver.memory", "6g")
    spark = builder.config("spark.sql.shuffle.partitions", 4 * CORES).getOrCreate()
    tools = {}

    @sql.udf("array<array<string>>")
    def sentences(line: str) -> list[list[str]]:
        from nltk import sent_tokenize
        from sacremoses import MosesTokenizer

        moses = tools.get("moses") or tools.setdefault("moses", MosesTokenizer("en"))
        tokenised = (moses.tokenize(text, escape=False) for text in sent_tokenize(line))
        return [[token.lower() for token in tokens] for tokens in tokenised]

    lines = spark.read.text(f"{prose}/*/wiki_*").where("value != '' AND value NOT RLIKE '^</?doc'")
    tokens = lines.select(sql.explode(sentences("value")).alias("tokens")).cache()
    for order in range(1, int(max_order) + 1):
        ngrams = NGram(n=order, inputCol="tokens", outputCol="ngrams").transform(tokens)
        counts = ngrams.select(sql.explode("ngrams").alias("ngram")).groupBy("ngram").count()
        counts.write.parquet(f"{out}/{order}")


if __name__ == "__main__":
    steps = {
        "extract": lambda dump, folder: run_wikiextractor(Path(dump), Path(folder)),
        "tokenise": tokenise,
        "duckdb": duckdb_count,
        "pyspark": pyspark_count,
    }
    steps[sys.argv[1]](*sys.argv[2:])
