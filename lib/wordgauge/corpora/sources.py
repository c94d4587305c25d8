"""From paths, globs and folders to the sources to read, each with its format."""

import codecs
import re
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fnmatch import fnmatchcase

from pyarrow.fs import FileType

from wordgauge.corpora.formats import formats
from wordgauge.corpora.records import ReadOptions, Skipped, Source
from wordgauge.corpora.streams import COMPRESSIONS, open_source, reporting_damage
from wordgauge.errors import WordgaugeError
from wordgauge.storage import Location

HEAD_BYTES = 1 << 16
_REMOTE_READS = 16
_DUMP_INDEX = re.compile(r"multistream-index\d*\.txt|-(md5|sha1)sums\.txt|^sha256sums$")
_DUMP_NAME = re.compile(r"(\w+-\w+)-pages-articles(-multistream)?(\d*)\.xml")


def find_sources(
    inputs: Sequence[str], options: ReadOptions, skipped: Skipped, format_name: str | None = None
) -> list[Source]:
    if format_name and format_name not in formats():
        raise WordgaugeError(f"Unknown format '{format_name}'. Known: {', '.join(formats())}.")
    named = {str(source): source for pattern in inputs for source in _files(pattern)}
    is_local = all(source.location.is_local for source in named.values())
    with ThreadPoolExecutor(1 if is_local else _REMOTE_READS) as pool:
        files = pool.map(lambda file: _identify(file, options, format_name), named.values())
        found = [source for members in files for source in members]

    # In a folder of prose, a file of words and numbers is more prose.
    if any(source.format == "text" for source in found):
        found = [
            replace(source, format="text")
            if source.listed and source.format == "frequencies"
            else source
            for source in found
        ]
    # A README beside a dump, or in Lang-8's archive, is not part of the corpus.
    main = {"mediawiki", "lang8", "entries", "m2", "clang8"} & {source.format for source in found}
    sources = []
    for source in found:
        if source.format and not (main and source.listed and source.format not in main):
            sources.append(source)
        elif source.size or len(found) > 1:
            skipped.add("files that hold no corpus", example=str(source))
    if not sources:
        empty = all(source.size == 0 for source in found)
        raise WordgaugeError(f"{', '.join(inputs)} {'is empty' if empty else 'holds no corpus'}.")
    _refuse_repeated_dumps(sources)
    for source in sources:
        if len(options.langs) > 1 and not formats()[source.format].multilingual:
            raise WordgaugeError(f"{source} holds one language: give a single --lang.")
    return sources


def _files(pattern: str) -> Iterator[Source]:
    location = Location.parse(pattern)
    matches = [location] if location.exists() else _glob(location)
    if not matches:
        raise WordgaugeError(f"No such file: {location}")
    for match in matches:
        info = match.info()
        if info.type == FileType.File:
            yield Source(match, info.size)
        elif info.type != FileType.Directory:
            raise WordgaugeError(f"{match} is not a regular file. Save it to a file first.")
        for child, details in match.children(recursive=True) if not info.is_file else []:
            if details.is_file and not _is_hidden(child.path.removeprefix(match.path)):
                yield Source(child, details.size, listed=True)


def _glob(pattern: Location) -> list[Location]:
    if not re.search(r"[*?\[]", pattern.path):
        return [pattern] if pattern.exists() else []
    parents = _glob(pattern.parent)
    if pattern.name == "**":
        below = (entry for parent in parents for entry in parent.children(recursive=True))
        return parents + [child for child, info in below if not info.is_file]
    children = (child for parent in parents for child, _ in parent.children())
    return [
        child
        for child in children
        if fnmatchcase(child.name, pattern.name) and not child.name.startswith(".")
    ]


def _is_hidden(path: str) -> bool:
    return bool(re.search(r"(^|/)(\.|__MACOSX|_SUCCESS|~\$)", path))


def _identify(source: Source, options: ReadOptions, format_name: str | None) -> list[Source]:
    """The source with its format, which stays empty if it is to be left out; or a zip's members."""
    if _DUMP_INDEX.search(source.name):
        return [source]
    head = _head(source, HEAD_BYTES)
    if head.startswith(b"PK\x03\x04") and source.name.endswith(".zip") and not source.member:
        members = (_identify(member, options, format_name) for member in _members(source))
        return [member for found in members for member in found]
    for compression, (marks, _) in COMPRESSIONS.items():
        if head.startswith(marks):
            source = replace(source, compression=compression)
    if source.compression:
        head = _head(source, HEAD_BYTES)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        source = replace(source, utf16=True)
        head = _head(source, HEAD_BYTES)
    head = head.removeprefix(codecs.BOM_UTF8)
    if not head.strip():
        if source.listed:
            return [replace(source, size=0)]
        raise WordgaugeError(f"{source} is empty.")

    recognised = (name for name, kind in formats().items() if kind.recognises(source.name, head))
    if name := format_name or next(recognised, ""):
        header = formats()[name].inspect(source, head, options)
        return [replace(source, format=name, header=header)]
    if source.listed:
        return [source]
    why = " (it holds NUL bytes, as text does not)" if b"\0" in head else ""
    if re.search(r"\.[ct]sv\b", source.name):
        why = " (it is no frequency list; save a table of texts as JSON Lines or Parquet)"
    raise WordgaugeError(
        f"Cannot tell the format of {source}{why}. Name it with --format: {', '.join(formats())}."
    )


def _head(source: Source, size: int) -> bytes:
    with open_source(source) as stream:
        return stream.read(size)


def _members(archive: Source) -> list[Source]:
    with reporting_damage(archive), archive.location.open() as file:
        entries = zipfile.ZipFile(file).infolist()
    return [
        Source(archive.location, entry.file_size, entry.filename, listed=True)
        for entry in entries
        if not entry.is_dir() and not _is_hidden(entry.filename)
    ]


def _refuse_repeated_dumps(sources: list[Source]) -> None:
    """Wikimedia publishes the same pages up to four ways; a wide glob would count them all."""
    seen: dict[str, tuple[tuple[bool, bool], Source]] = {}
    unpacked: dict[str, Source] = {}
    for source in sources:
        if match := _DUMP_NAME.match(source.name):
            kind = bool(match[2]), bool(match[3])
            first_kind, first = seen.setdefault(match[1], (kind, source))
            twin = unpacked.setdefault(re.sub(r"\.(bz2|gz|xz|zst)$", "", source.name), source)
            if kind != first_kind or twin is not source:
                first = first if twin is source else twin
                raise WordgaugeError(f"{first} and {source} hold the same pages. Give one of them.")
