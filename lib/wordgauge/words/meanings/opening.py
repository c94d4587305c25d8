"""From the files that a user names, and a first language, to open dictionaries."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path

from wordgauge.errors import WordgaugeError
from wordgauge.text.language import base_code, language_code
from wordgauge.words import lexicon
from wordgauge.words.meanings import freedict
from wordgauge.words.meanings.backwards import Backwards
from wordgauge.words.meanings.dictd import Dictd
from wordgauge.words.meanings.glossary import Glossary
from wordgauge.words.meanings.lookup import Bilingual, Meanings
from wordgauge.words.meanings.stardict import StarDict

_PACKED = (".tar", ".xz", ".bz2", ".tgz", ".zip", ".7z")
_OTHER_FORMATS = (".mdx", ".bgl", ".dsl", ".slob", ".tei", ".xdxf", ".apkg", ".pdf", ".docx")
# FreeDict's older, rougher dictionaries have under 10,000 entries, and the others over 20,000.
SMALL = 15_000
LARGEST_BACKWARDS = 100_000  # It has to be read whole.
log = logging.getLogger(__name__)


def open_meanings(
    lang: str,
    first_language: str | None = None,
    files: Iterable[str | os.PathLike[str]] = (),
    level: str | None = None,
) -> Meanings:
    """``files`` are asked in order, and then FreeDict's dictionary into ``first_language``.

    Where that is small or missing, the one out of ``first_language`` is read backwards.

    ``level`` is the reader's, to keep WordNet's harder definitions from a beginner.
    """
    lang = base_code(lang)
    target = base_code(language_code(first_language)) if first_language else None
    paths = [_main_file(Path(file)) for file in files]
    opposite = None
    if target and target != lang:
        pair = freedict.pair_name(lang, target)
        paths += filter(None, [freedict.find_freedict(pair)])
        opposite = freedict.find_freedict(freedict.pair_name(target, lang))
        if not (paths or opposite):
            log.warning(
                "For meanings, run 'wordgauge fetch freedict-%s' or give --dictionary.", pair
            )
    found = [_open(path, lang, target) for path in dict.fromkeys(paths)]
    if target and opposite and all(x.rough or x.in_order for x in found):
        found += _backwards(opposite, target)
    return Meanings(lang, found, level)


def _backwards(path: Path, target: str) -> list[Bilingual]:
    if len(dictionary := Dictd(path)) > LARGEST_BACKWARDS or not lexicon.has_frequencies(target):
        return []
    return [Bilingual(Backwards(dictionary), target, rough=len(dictionary) < SMALL)]


def _open(path: Path, lang: str, target: str | None) -> Bilingual:
    if path.suffix not in (".ifo", ".index"):
        return Bilingual(Glossary(path, lang), None, in_order=True)
    named = freedict.languages_named(path)
    source, target = named or (lang, target)
    if source != lang:
        raise WordgaugeError(f"{path} explains words of the language '{source}', not of '{lang}'.")
    target = target if target and lexicon.has_frequencies(target) else None
    if path.suffix == ".ifo":
        return Bilingual(StarDict(path), target)
    dictionary = Dictd(path)
    return Bilingual(dictionary, target, rough=bool(named) and len(dictionary) < SMALL)


def _main_file(path: Path) -> Path:
    """A dictionary is several files. Any of them names it, and so does their folder."""
    if path.is_dir():
        found = [*path.rglob("*.ifo"), *path.rglob("*.index")]
        if len(found) != 1:
            raise WordgaugeError(f"{path} holds {len(found)} dictionaries: name a file in it.")
        return found[0]
    if not path.exists():
        raise WordgaugeError(f"{path} does not exist.")
    part = path.with_suffix("") if path.suffix in (".dz", ".gz") else path
    if part.suffix in (".dict", ".idx", ".syn"):
        for main in filter(Path.is_file, map(part.with_suffix, (".ifo", ".index"))):
            return main
        raise WordgaugeError(f"{path} needs its .ifo or .index file in the same folder.")
    if part.suffix in _PACKED:
        raise WordgaugeError(f"Unpack {path}, and name the .ifo or .index file in it.")
    if part.suffix in _OTHER_FORMATS:
        raise WordgaugeError(f"Cannot read {path}: give StarDict, dictd or a table of two columns.")
    return path
