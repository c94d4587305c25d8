"""Where things are in a store, and how its Parquet files are written."""

import re

import pyarrow as pa
import pyarrow.parquet as pq

from wordgauge.errors import WordgaugeError
from wordgauge.storage import Location
from wordgauge.store.manifest import Part

SNAPSHOTS = "snapshots"
PHRASES_FILE = "phrases.parquet"
# A look-up decodes one row group, so they are small.
ROW_GROUP_ROWS = 1 << 15


def corpus_name(text: str) -> str:
    """Names are folder names, and some file systems ignore letter case."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", text):
        raise WordgaugeError(f"'{text}' cannot name a corpus: use letters, digits, - and _.")
    return text.lower()


def part_path(order: int, index: int) -> str:
    return f"order={order}/part-{index:05d}.parquet"


def write_part(snapshot: Location, path: str, columns: dict[str, pa.Array]) -> Part:
    """Write rows that are sorted by ``ngram``."""
    required = [
        pa.field(name, values.type, name == "documents") for name, values in columns.items()
    ]
    table = pa.Table.from_arrays(list(columns.values()), schema=pa.schema(required))
    numbers = [name for name in columns if name != "ngram"]
    with (snapshot / path).writing() as file:
        pq.write_table(
            table,
            file,
            row_group_size=ROW_GROUP_ROWS,
            # Sorted strings share their starts; storing only the rest is as small as Snappy.
            column_encoding={"ngram": "DELTA_BYTE_ARRAY"},
            compression={"ngram": "none", **dict.fromkeys(numbers, "snappy")},
            use_dictionary=numbers,
            write_statistics=["ngram", "count"],
            sorting_columns=[pq.SortingColumn(0)],
            write_batch_size=ROW_GROUP_ROWS,
            store_schema=False,
        )
    return Part(path, table["ngram"][0].as_py() if len(table) else "", len(table))
