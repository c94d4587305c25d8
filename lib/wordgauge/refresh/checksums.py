"""Checksums of big files, worked out once and then remembered until the file changes."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from wordgauge.storage import Location, checksum

# Object stores give times to the second, so a younger file could still change unnoticed.
_SETTLED_SECONDS = 2


def digest_of(value: object) -> str:
    """A short name for any JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


class Checksums:
    """Only a cache: losing its file costs time and nothing else."""

    def __init__(self, file: Location) -> None:
        self._file = file
        self._saved: dict[str, str] = {}
        self._used: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self._saved = dict(json.loads(file.read_bytes()))

    def of(self, file: Location, algorithm: str = "sha256") -> str:
        key, settled = _stamp(file, algorithm)
        value = self._saved.get(key) or checksum(file, algorithm)
        if settled or key in self._saved:
            self._used[key] = value
        return value

    def remember(self, file: Location, algorithm: str, value: str) -> None:
        self._used[_stamp(file, algorithm)[0]] = value

    def save(self) -> None:
        if self._used != self._saved:
            with suppress(OSError):
                self._file.write_bytes(json.dumps(self._used, indent=0).encode())


def _stamp(file: Location, algorithm: str) -> tuple[str, bool]:
    info = file.info()
    if not info.is_file:
        raise FileNotFoundError(f"No such file: {file}")
    # Tools that copy a file can keep its modification time, but not this one.
    changed = Path(file.path).stat().st_ctime_ns if file.is_local else 0
    settled = file.is_local or time.time() - info.mtime_ns / 1e9 > _SETTLED_SECONDS
    return f"{algorithm} {info.size} {info.mtime_ns} {changed} {file}", settled
