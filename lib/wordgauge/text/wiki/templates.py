"""Templates that carry prose. ``data/common.toml`` explains how their patterns are written.

A template's patterns are compiled to rows of one table. The rows of a pattern end with
``ACCEPT``, and a template's patterns with ``GIVE_UP``.
"""

import re

import numpy as np

from wordgauge.arrays import Array
from wordgauge.kernels import helper
from wordgauge.text.wiki import names as kinds
from wordgauge.text.wiki.names import ABSENT, hash_of, look_up, name_hash
from wordgauge.text.wiki.pairing import find_outside
from wordgauge.text.wiki.symbols import (
    BREAK,
    COLON,
    DASH,
    EQUALS,
    HASH,
    NEWLINE,
    NOTHING,
    PIPE,
    PLAIN_APOSTROPHE,
    STAR,
    byte_set,
    find,
    is_digit,
    trimmed,
)

LITERAL, POSITIONAL, NAMED, EVERY, NUMBER, ACCEPT, GIVE_UP = range(7)
# The literals start with one NOTHING.
NOTHING_SPAN = (0, 1)
MAX_ARGUMENTS = 64
MAX_PARTS = 4 * MAX_ARGUMENTS
_MAX_ARGUMENT_NAME_BYTES = 40
_LAST, _ANY_NUMBER, _ZERO = -1, -1, ord("0")
_NUMERALS = byte_set(b"0123456789IVX")
_PLACEHOLDER = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")
_MARKS = str.maketrans({"¦": BREAK, "'": PLAIN_APOSTROPHE})


class PatternCompiler:
    """Collects rows, the literal text that they point into, and names to look up."""

    def __init__(self, maps: dict[str, dict[str, str]]) -> None:
        self.literals = bytearray([NOTHING])
        self.rows: list[tuple[int, int, int]] = []
        self.names: dict[tuple[int, str], int] = {}
        self._map_kinds = {name: kinds.FIRST_MAP + index for index, name in enumerate(maps)}
        self._map_kinds["number"] = _ANY_NUMBER
        for name, entries in maps.items():
            for key, text in entries.items():
                self.names[self._map_kinds[name], key] = len(self.rows)
                self._add_literal(text)

    def add(self, names: list[str], patterns: list[str]) -> None:
        for name in names:
            if name.endswith("-*"):
                key = kinds.TEMPLATE_FAMILY, name[:-2]
            elif name.startswith("<n>"):
                key = kinds.NUMBERED_TEMPLATE, name[3:]
            else:
                key = kinds.TEMPLATE, name
            self.names[key] = len(self.rows)
        for pattern in patterns:
            parts = _PLACEHOLDER.split(pattern)
            for index in range(0, len(parts), 3):
                if parts[index]:
                    self._add_literal(parts[index])
                if index + 1 < len(parts):
                    self._add_placeholder(parts[index + 1], parts[index + 2])
            self.rows.append((ACCEPT, 0, 0))
        self.rows.append((GIVE_UP, 0, 0))

    def _add_literal(self, text: str, kind: int = LITERAL) -> None:
        start = len(self.literals)
        self.literals += text.translate(_MARKS).encode()
        self.rows.append((kind, start, len(self.literals)))

    def _add_placeholder(self, name: str, map_name: str | None) -> None:
        map_kind = self._map_kinds[map_name] if map_name else 0
        if name.startswith("*"):
            self._add_literal(name[1:], EVERY)
        elif name == "n":
            self.rows.append((NUMBER, 0, 0))
        elif name.lstrip("-").isdigit():
            self.rows.append((POSITIONAL, int(name), map_kind))
        else:
            self.rows.append((NAMED, hash_of(name, kinds.ARGUMENT), map_kind))


def new_scratch() -> tuple[Array, Array]:
    """Room for one template's arguments (key, start, end) and parts (start, end)."""
    return np.zeros((MAX_ARGUMENTS, 3), np.int64), np.zeros((MAX_PARTS, 2), np.int64)


@helper
def expand_template(
    text: Array,
    partner: Array,
    start: int,
    end: int,
    names: Array,
    rows: Array,
    arguments: Array,
    parts: Array,
) -> int:
    """Write the spans that the template shows to ``parts``. Returns how many, or ``ABSENT``."""
    limit = min(end, start + kinds.MAX_NAME_BYTES)
    name_end = find(text, start, limit, PIPE)
    start = trimmed(text, start, name_end)[0]
    colon = find(text, start, name_end, COLON)
    if colon < name_end:
        if look_up(names, text, start, colon, kinds.NAMESPACE) != ABSENT:
            start = colon + 1  # {{Template:Name}}
        else:
            name_end = colon  # {{formatnum:1000}}
    number_end = start
    while number_end < name_end and _NUMERALS[text[number_end]]:
        number_end += 1

    row = look_up(names, text, start, name_end, kinds.TEMPLATE)
    dash = find(text, start, name_end, DASH)
    if row == ABSENT and dash < name_end:
        row = look_up(names, text, start, dash, kinds.TEMPLATE_FAMILY)
    if row == ABSENT and number_end > start:
        row = look_up(names, text, number_end, name_end, kinds.NUMBERED_TEMPLATE)
    if row == ABSENT:
        return ABSENT
    if rows[row, 0] == ACCEPT:
        return 0
    count = _split_arguments(text, partner, name_end, end, arguments)
    if count == ABSENT:
        return ABSENT

    size = 0
    while rows[row, 0] != GIVE_UP:
        kind, first, second = rows[row, 0], rows[row, 1], rows[row, 2]
        row += 1
        if kind == ACCEPT:
            if size != ABSENT:
                return size
            size = 0
        elif size == ABSENT:
            continue
        elif kind == LITERAL:
            size = _add_part(parts, size, first, second)
        elif kind == NUMBER:
            size = _add_part(parts, size, start, number_end)
        elif kind == EVERY:
            size = _add_every(parts, size, arguments, count, first, second)
        else:
            left, right = _argument(arguments, count, first)
            if second == _ANY_NUMBER:
                right = right if left < right and is_digit(text[left]) else left
            if second > 0 and left < right:
                entry = look_up(names, text, left, right, second)
                size = size if entry != ABSENT else ABSENT
                size = _add_part(parts, size, rows[entry, 1], rows[entry, 2])
            else:
                size = _add_part(parts, size, left, right) if left < right else ABSENT
    return ABSENT


@helper
def _split_arguments(text: Array, partner: Array, at: int, end: int, arguments: Array) -> int:
    count = position = 0
    while at < end:
        if count == MAX_ARGUMENTS:
            return ABSENT
        start = at + 1
        at = find_outside(text, partner, start, end, PIPE)
        limit = min(at, start + _MAX_ARGUMENT_NAME_BYTES)
        equals = find_outside(text, partner, start, limit, EQUALS)
        if equals == limit:
            position += 1
            key = position
        else:
            left, right = trimmed(text, start, equals)
            if right - left == 1 and is_digit(text[left]):
                key = text[left] - _ZERO
            else:
                key = name_hash(text, left, right, kinds.ARGUMENT)
            start = equals + 1
        left, right = trimmed(text, start, at)
        if left < right:
            # A wrapper such as {{nowrap| km}} shows the blanks around its only argument.
            wrapped = key == 1 and at == end and count == 0
            listed = text[left - 1] == NEWLINE  # The newline shows that a `*` starts a list.
            arguments[count, 0] = key
            arguments[count, 1] = start if wrapped else left - (listed and _is_bullet(text[left]))
            arguments[count, 2] = at if wrapped else right
            count += 1
    return count


@helper
def _is_bullet(byte: int) -> bool:
    return byte in (STAR, HASH, COLON)


@helper
def _is_positional(key: int) -> bool:
    return 0 < key <= 2 * MAX_ARGUMENTS


@helper
def _argument(arguments: Array, count: int, key: int) -> tuple[int, int]:
    for index in range(count - 1, -1, -1):
        if arguments[index, 0] == key or (key == _LAST and _is_positional(arguments[index, 0])):
            return arguments[index, 1], arguments[index, 2]
    return 0, 0


@helper
def _add_part(parts: Array, size: int, start: int, end: int) -> int:
    if size == ABSENT:
        return ABSENT
    parts[size, 0], parts[size, 1] = start, end
    return size + 1


@helper
def _add_every(
    parts: Array, size: int, arguments: Array, count: int, glue_start: int, glue_end: int
) -> int:
    before = size
    for index in range(count):
        if _is_positional(arguments[index, 0]):
            if size > before:
                size = _add_part(parts, size, glue_start, glue_end)
            size = _add_part(parts, size, arguments[index, 1], arguments[index, 2])
    return size if size > before else ABSENT
