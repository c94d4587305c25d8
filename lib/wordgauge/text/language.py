"""Language traits, read from ``languages/``: ``default.toml``, overlaid with ``<code>.toml``."""

import importlib.util
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from wordgauge.errors import WordgaugeError

FOLDER = Path(__file__).parent / "languages"
UNSPACED_SCRIPTS = {"Hans", "Hant", "Jpan", "Khmr", "Laoo", "Mymr", "Thai", "Tibt"}


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The fields are explained in ``languages/default.toml``."""

    code: str
    apostrophe: Literal["apart", "right", "left", "inside"]
    clitics: tuple[str, ...]
    suffixes: tuple[str, ...]
    inner_marks: str
    lower_case: dict[str, str]
    closers: str
    abbreviations: frozenset[str]
    sentence_starters: frozenset[str]
    segmenter: Literal["", "mecab", "jieba"]


@cache
def read_data(name: str) -> dict[str, Any]:
    path = FOLDER / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


def language_code(text: str) -> str:
    """The code as Wikipedia's host names spell it, or an error that names an unknown one."""
    code = text.strip().lower().replace("_", "-")
    if code not in wikipedia_codes():
        import langcodes

        if not (len(code.split("-")[0]) <= 3 and langcodes.tag_is_valid(code)):
            raise WordgaugeError(
                f"Unknown language '{text}'. Use a code as Wikipedia does: en, es, de, fr, ..."
            )
    return code


@cache
def wikipedia_codes() -> frozenset[str]:
    return frozenset(read_data("codes")["wikipedias"].split())


def base_code(code: str) -> str:
    """The language whose data serves ``code``: ``simple`` is English, ``pt-br`` Portuguese."""
    return read_data("codes")["same_as"].get(code) or code.split("-")[0]


@cache
def get_language(text: str) -> Language:
    code = language_code(text)
    own = read_data(base_code(code))
    if not own and script_of(base_code(code)) in UNSPACED_SCRIPTS:
        raise WordgaugeError(
            f"'{code}' is written without spaces and wordgauge has no segmenter for it. "
            "Segment the text yourself and count it with --chain spaces."
        )
    return _overlaid(code, own)


def default_language(text: str) -> Language:
    """Traits for text that is already split into words, where any script will do."""
    code = language_code(text)
    return _overlaid(code, read_data(base_code(code)))


def _overlaid(code: str, own: dict[str, Any]) -> Language:
    traits = {**read_data("default"), **own, "code": code}
    for name in ("clitics", "suffixes", "abbreviations", "sentence_starters"):
        traits[name] = traits[name].split()
    return msgspec.convert(traits, Language)


def script_of(code: str) -> str:
    """The ISO 15924 code of the script that the language is usually written in."""
    import langcodes

    return langcodes.get(code).maximize().script or "Latn"


@cache
def moses_prefixes(code: str) -> dict[str, bool]:
    """Moses's non-breaking prefixes; true for those that only hold before a number."""
    # sacremoses keeps the lists in a module of plain data. Loading that alone skips the
    # package's imports, which take longer than a look-up may.
    package: Any = importlib.util.find_spec("sacremoses")
    path = Path(package.origin).with_name("_data_nonbreaking_prefixes.py")
    spec: Any = importlib.util.spec_from_file_location("moses_prefixes", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    lists = module.NONBREAKING_PREFIXES
    text = lists.get(f"nonbreaking_prefix.{base_code(code)}") or lists["nonbreaking_prefix.en"]
    lines = (line.strip() for line in text.splitlines())
    return {line.split()[0]: "#NUMERIC_ONLY#" in line for line in lines if line and line[0] != "#"}
