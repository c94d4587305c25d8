"""Small files that people save or type, and the folder for fetched data."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordgauge.errors import WordgaugeError

MAX_SAVED_FILE_BYTES = 256 << 20


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file as an editor or spreadsheet saves it, with ``\\n`` line ends."""
    from bs4.dammit import UnicodeDammit

    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_SAVED_FILE_BYTES + 1)
    except OSError as error:
        raise WordgaugeError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_SAVED_FILE_BYTES:
        raise WordgaugeError(f"{path} is over the limit of {MAX_SAVED_FILE_BYTES >> 20} MiB.")
    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise WordgaugeError(f"{path} is not a text file.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write. It becomes ``path`` whole or not at all, also with several writers."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def data_folder() -> Path:
    """Where ``wordgauge fetch`` keeps data sets: ``$WORDGAUGE_DATA`` or the user's data folder."""
    from platformdirs import user_data_path

    return Path(os.environ.get("WORDGAUGE_DATA") or user_data_path("wordgauge"))
