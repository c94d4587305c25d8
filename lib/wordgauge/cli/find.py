"""``find`` and ``collocates``."""

import argparse
from typing import TYPE_CHECKING

from wordgauge.cli import store_options as shared
from wordgauge.cli.parsing import Commands, add_command, positive_int

if TYPE_CHECKING:
    from wordgauge.store.corpus import Corpus, Matches


def register(commands: Commands) -> None:
    find = add_command(
        commands,
        "find",
        "list the commonest n-grams that match a pattern",
        'wordgauge find "strong *" --store counts --lang en\n'
        'wordgauge find "* of the *" --store counts --lang en --no-punctuation',
        _find,
    )
    find.add_argument(
        "pattern", metavar="PATTERN", help=r"* is any token, or any letters in a word; \* is itself"
    )
    find.add_argument("-n", "--limit", type=positive_int, default=20, help="default: %(default)s")
    collocates = add_command(
        commands,
        "collocates",
        "list the words that go with a word, to its left and right",
        "wordgauge collocates river --store counts --lang en",
        _collocates,
    )
    collocates.add_argument("word", metavar="WORD", help="a word or a phrase")
    collocates.add_argument(
        "-n", "--limit", type=positive_int, default=20, help="on each side; default: %(default)s"
    )
    collocates.add_argument(
        "--by",
        type=lambda text: text.replace("-", "_"),
        choices=("log_dice", "pmi", "log_likelihood", "count"),
        default="log_dice",
        help="what to rank by; default: %(default)s",
    )
    collocates.add_argument(
        "--min-count", type=positive_int, metavar="N", help="of a pair; default: 1, or 5 by pmi"
    )
    for parser in (find, collocates):
        shared.add_query_options(parser)
        shared.add_selection_options(parser, lemmas=False)
        shared.add_output_options(parser, "print an object with the rows and a note on pruning")


def _find(arguments: argparse.Namespace) -> None:
    corpus, selection = shared.corpus_of(arguments), shared.selection_of(arguments)
    matches = corpus.find(arguments.pattern, arguments.limit, selection)
    _print(matches, corpus, f"matches '{arguments.pattern}'", arguments)


def _collocates(arguments: argparse.Namespace) -> None:
    corpus, selection = shared.corpus_of(arguments), shared.selection_of(arguments)
    matches = corpus.collocates(
        arguments.word, arguments.limit, arguments.by, arguments.min_count, selection
    )
    enough = " often enough (--min-count)" if arguments.min_count or arguments.by == "pmi" else ""
    _print(matches, corpus, f"goes with '{arguments.word}'{enough}", arguments)


def _print(matches: "Matches", corpus: "Corpus", asked: str, arguments: argparse.Namespace) -> None:
    table, note = matches
    if arguments.json:
        shared.print_json({"rows": table.to_pylist(), "note": note})
    else:
        shared.print_tsv(table.column_names, table.to_pylist(), arguments.raw)
    if not len(table) and not note:
        shared.print_note(f"Nothing in {corpus.manifest.lang}/{corpus.manifest.corpus} {asked}.")
    shared.print_note(note)
