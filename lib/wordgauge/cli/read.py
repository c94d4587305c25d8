"""``wordgauge read``: which words of these texts will this learner not know?"""

import argparse
import sys
from pathlib import Path

from wordgauge.cli.parsing import Commands, add_command, positive_int


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "read",
        "mark the hard words of texts, rank the texts, and list the words to learn first",
        "wordgauge read story.epub --lang en --size 3000 --out report.html\n"
        "wordgauge read *.pdf --lang es --results results --learner A1 --out report.html",
        _read,
    )
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="text, Markdown, HTML, EPUB, DOCX or PDF")
    add("--lang", required=True, help="the language of the texts, such as en, de, es or fr")
    add("--model", metavar="FILE", help="a model from cwi train, for the built-in one")
    add = parser.add_argument_group("for whom (by default, nobody in particular)").add_argument
    add("--results", metavar="DIR", help="the class in a folder made by vocab score")
    add("--learner", metavar="NAME", action="append", help="only this learner; may be repeated")
    add("--size", type=positive_int, metavar="N", help="a learner who knows N dictionary words")
    add("--known", metavar="FILE", action="append", help="known words: a list or an Anki export")
    add("--only-known", action="store_true", help="take every word not in --known as unknown")
    add = parser.add_argument_group("output (the ranking is always printed)").add_argument
    add("--out", type=Path, metavar="REPORT.html", help="write the page")
    add("--anki", type=Path, metavar="FILE", help="write the word list for Anki")
    add("--json", action="store_true", help="print everything as JSON, in place of the ranking")
    add("--teach", type=positive_int, default=20, metavar="N", help="words to list (default 20)")


def _read(arguments: argparse.Namespace) -> None:
    import msgspec

    from wordgauge.complexity import load_model
    from wordgauge.reading import audience_for, read
    from wordgauge.reading.known_words import read_known_words
    from wordgauge.reading.saving import check_outputs, save

    lists = arguments.known or []
    check_outputs(arguments.out, arguments.anki, [*arguments.files, *lists])
    audience = audience_for(
        arguments.lang,
        results=arguments.results,
        learners=arguments.learner or (),
        size=arguments.size,
        known=[word for path in lists for word in read_known_words(path)] or None,
        only_known=arguments.only_known,
    )
    model = load_model(arguments.model)
    report = read(arguments.files, arguments.lang, audience, list_size=arguments.teach, model=model)
    save(report, arguments.out, arguments.anki)
    if arguments.json:
        print(msgspec.json.encode(report.to_dict()).decode())
    else:
        print("rank", "file", "words", "coverage", "verdict", "learn_first", sep="\t")
        for rank, (reading, words) in enumerate(report.texts, 1):
            figures = len(reading.words), f"{reading.coverage:.6f}", reading.verdict
            first = " ".join(word.lemma for word in words)
            print(rank, reading.document.source, *figures, first, sep="\t")
    if arguments.out:
        print(f"Open {arguments.out}.", file=sys.stderr)
