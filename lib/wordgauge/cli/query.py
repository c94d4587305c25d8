"""``lookup``, ``top`` and ``export``."""

import argparse
import json
import shlex
import sys
from typing import TYPE_CHECKING

from wordgauge.cli import find
from wordgauge.cli import store_options as shared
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
    shared.add_query_options(lookup, "default: every corpus")
    shared.add_output_options(lookup, "print a JSON array")
    find.register(commands)

    top = add_command(
        commands,
        "top",
        "list the commonest n-grams",
        "wordgauge top --store counts --lang en --corpus wikipedia --order 2",
        _top,
    )
    top.add_argument("-n", "--limit", type=positive_int, default=20, help="default: %(default)s")
    top.add_argument("--order", type=positive_int, default=1, help="default: %(default)s")
    export = add_command(
        commands,
        "export",
        "print a corpus's n-grams as TSV, Parquet or ARPA",
        "wordgauge export --store counts --lang en --corpus wikipedia --order 1 > words.tsv\n"
        "wordgauge export --store counts --lang en --format parquet > ngrams.parquet",
        _export,
    )
    export.add_argument(
        "--format",
        choices=("tsv", "parquet", "arpa"),
        default="tsv",
        help="arpa is the model of `count --smooth`; default: %(default)s",
    )
    export.add_argument("--order", type=positive_int, help="default: 1 for TSV, else all")
    for parser in (top, export):
        shared.add_query_options(parser)
        shared.add_selection_options(parser)
        shared.add_output_options(parser, None)


def _lookup(arguments: argparse.Namespace) -> None:
    phrases = arguments.phrases
    if arguments.file:
        from wordgauge.userfiles.phrase_lists import read_phrases

        phrases += read_phrases([arguments.file])
    if not any(phrase.strip() for phrase in phrases):
        raise WordgaugeError("lookup needs a PHRASE or --file.")
    print_lookups(shared.corpora_of(arguments), phrases, arguments.json, arguments.raw)


def print_lookups(
    corpora: dict[str, "Corpus"], phrases: list[str], as_json: bool, raw: bool = False
) -> None:
    answers = {name: corpus.lookup(phrases).records() for name, corpus in corpora.items()}
    rows = [
        {"phrase": " ".join(phrase.split()), "corpus": name, **records[index]}
        for index, phrase in enumerate(phrases)
        for name, records in answers.items()
    ]
    if as_json:
        print("[\n" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]")
    else:
        shared.print_tsv(rows[0], rows, raw)
    if starred := next((row for row in rows if "*" in row["phrase"] and not row["count"]), None):
        hint = f"wordgauge find {shlex.quote(starred['phrase'])}"
        shared.print_note(f"lookup takes * as a character. For a pattern, use: {hint}")


def _top(arguments: argparse.Namespace) -> None:
    corpus, selection = shared.corpus_of(arguments), shared.selection_of(arguments)
    table = corpus.top(arguments.order, arguments.limit, selection)
    shared.print_tsv(table.column_names, table.to_pylist(), arguments.raw)
    if selection.lemmas or len(table) < arguments.limit:
        shared.print_note(corpus.pruning_note(arguments.order))


def _export(arguments: argparse.Namespace) -> None:
    from wordgauge.store.export import export_tsv, write_parquet

    corpus, selection = shared.corpus_of(arguments), shared.selection_of(arguments)
    if arguments.format == "arpa":
        if arguments.order or selection.leaves_out or selection.lemmas:
            raise WordgaugeError("ARPA holds the whole model: leave out --order and the filters.")
        from wordgauge.store.smoothed.arpa import as_arpa

        sys.stdout.buffer.writelines(as_arpa(corpus))
        return
    if arguments.format == "tsv":
        orders = [arguments.order or 1]
        sys.stdout.buffer.writelines(export_tsv(corpus, orders[0], selection, arguments.raw))
    elif sys.stdout.isatty():
        raise WordgaugeError("Parquet is not text. Send it to a file: add > ngrams.parquet")
    else:
        every = range(1, 2 if selection.lemmas else corpus.manifest.max_order + 1)
        orders = [arguments.order] if arguments.order else list(every)
        write_parquet(corpus, sys.stdout.buffer, orders, selection)
    for order in orders:
        shared.print_note(corpus.pruning_note(order))
