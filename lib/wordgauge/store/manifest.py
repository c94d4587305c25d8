"""The record of one snapshot of counts. docs/store.md describes each field."""

from typing import Any

import msgspec

from wordgauge.errors import WordgaugeError, refuse_newer_format
from wordgauge.storage import Location
from wordgauge.text.normaliser import Chain

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"


class InputFile(msgspec.Struct, frozen=True):
    path: str
    format: str
    size: int
    sha256: str


class Part(msgspec.Struct, frozen=True):
    """One Parquet file, relative to the snapshot's folder, and the first n-gram in it."""

    path: str
    first: str
    rows: int


class Order(msgspec.Struct, frozen=True):
    order: int
    # Occurrences and distinct n-grams, both before pruning.
    total: int
    distinct: int
    min_count: int
    parts: list[Part]

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.parts)


class Totals(msgspec.Struct, frozen=True):
    pages: int
    sentences: int
    tokens: int
    distinct_ngrams: int


class NormaliserRecord(msgspec.Struct, frozen=True):
    chain: Chain
    version: int


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    lang: str
    corpus: str
    snapshot: str
    created: str
    normaliser: NormaliserRecord
    inputs: list[InputFile]
    settings: dict[str, Any]
    totals: Totals
    skipped: dict[str, int]
    skipped_examples: list[str]
    orders: list[Order]
    phrases: Part | None = None
    # Imported from a frequency list, whose entries are kept as they were spelt.
    imported: bool = False
    # Whatever the caller wants to recognise this snapshot by, such as a dump's date.
    labels: dict[str, str] = {}

    @property
    def max_order(self) -> int:
        return len(self.orders)

    @property
    def parts(self) -> list[Part]:
        listed = [self.phrases] if self.phrases else []
        return [part for order in self.orders for part in order.parts] + listed


class _Versioned(msgspec.Struct):
    format_version: int


def read_manifest(folder: Location) -> Manifest:
    location = folder / FILE_NAME
    data = location.read_bytes()
    try:
        version = msgspec.json.decode(data, type=_Versioned).format_version
        refuse_newer_format(location, version, FORMAT_VERSION)
        return msgspec.json.decode(data, type=Manifest)
    except msgspec.DecodeError as error:
        raise WordgaugeError(f"{location} is damaged: {error}.") from error


def write_manifest(folder: Location, manifest: Manifest) -> None:
    (folder / FILE_NAME).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
