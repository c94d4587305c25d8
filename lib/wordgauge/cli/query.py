"""``lookup``, ``top`` and ``export``."""

import argparse
import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from wordgauge.cli.parsing import Commands, add_command, positive_int
from wordgauge.errors import WordgaugeError

if TYPE_CHECKING:
    from wordgauge.store import Corpus


def register(commands: Commands) -> None:
    lookup = add_command(
        commands,
        "lookup",
        "show how often phrases occur in each corpus of a language",
        'wordgauge lookup river "the river" --store counts --lang en',
        _lookup,
    )
    lookup.add_argument("phrases", nargs="*", metavar="PHRASE")
    lookup.add_argument("--file", help="also look up the phrases in this list")
    lookup.add_argument("--json", action="store_true", help="print a JSON array")
    _add_store_options(lookup, "default: every corpus")

    top = add_command(
        commands,
        "top",
        "list the commonest n-grams",
        "wordgauge top --store counts --lang en --corpus wikipedia --order 2",
        _top,
    )
    top.add_argument("-n", "--limit", type=positive_int, default=20, help="default: %(default)s")
    export = add_command(
        commands,
        "export",
        "print every n-gram of one order as TSV",
        "wordgauge export --store counts --lang en --corpus wikipedia --order 1 > words.tsv",
        _export,
    )
    for parser in (top, export):
        _add_store_options(parser, "may be left out if the language has just one")
        parser.add_argument("--order", type=positive_int, default=1, help="default: %(default)s")


def _add_store_options(parser: argparse.ArgumentParser, corpus_help: str) -> None:
    parser.add_argument("--store", required=True, metavar="DIR")
    parser.add_argument("--lang", required=True)
    parser.add_argument("--corpus", metavar="NAME", help=corpus_help)


def _corpora(arguments: argparse.Namespace) -> dict[str, "Corpus"]:
    from wordgauge.store import Store

    store = Store(arguments.store)
    if not arguments.corpus:
        return store.all_corpora(arguments.lang)
    corpus = store.corpus(arguments.lang, arguments.corpus)
    return {corpus.manifest.corpus: corpus}


def _one_corpus(arguments: argparse.Namespace) -> "Corpus":
    corpora = _corpora(arguments)
    if len(corpora) > 1:
        raise WordgaugeError(f"Choose one with --corpus: {', '.join(corpora)}.")
    corpus = corpora.popitem()[1]
    corpus.order(arguments.order)
    return corpus


def _lookup(arguments: argparse.Namespace) -> None:
    phrases = arguments.phrases
    if arguments.file:
        from wordgauge.counting.phrases import read_phrases

        phrases += read_phrases([arguments.file])
    if not any(phrase.strip() for phrase in phrases):
        raise WordgaugeError("lookup needs a PHRASE or --file.")
    print_lookups(_corpora(arguments), phrases, arguments.json)


def print_lookups(corpora: dict[str, "Corpus"], phrases: list[str], as_json: bool) -> None:
    answers = {name: corpus.lookup(phrases).records() for name, corpus in corpora.items()}
    rows = [
        {"phrase": " ".join(phrase.split()), "corpus": name, **records[index]}
        for index, phrase in enumerate(phrases)
        for name, records in answers.items()
    ]
    if as_json:
        print("[\n" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]")
    else:
        print_tsv(rows[0], rows)


def print_tsv(names: Iterable[str], rows: list[dict[str, Any]]) -> None:
    lines = (names, *(row.values() for row in rows))
    print("\n".join("\t".join(map(_cell, line)) for line in lines))


def _cell(value: Any) -> str:
    return "" if value is None else f"{value:.7g}" if isinstance(value, float) else str(value)


def _top(arguments: argparse.Namespace) -> None:
    from wordgauge.store.export import as_tsv

    table = _one_corpus(arguments).top(arguments.order, arguments.limit)
    sys.stdout.buffer.writelines(as_tsv(table.to_batches(), arguments.order))


def _export(arguments: argparse.Namespace) -> None:
    from wordgauge.store.export import as_tsv

    batches = _one_corpus(arguments).batches(arguments.order)
    sys.stdout.buffer.writelines(as_tsv(batches, arguments.order))
