import json

import pytest

from wordgauge.cli.main import main
from wordgauge.reading import audience_for, read
from wordgauge.reading.known_words import read_known_words


def run(*arguments):
    return main(["read", "--lang", "en", *map(str, arguments)])


def test_json_is_the_api_and_ranks_easiest_first(tmp_path, story, results, capsys):
    easy, deck = tmp_path / "easy.md", tmp_path / "deck.txt"
    easy.write_text("I like my house. It is big.")
    capsys.readouterr()
    assert (
        run(story("en"), easy, "--learner", "A1", "--results", results, "--json", "--anki", deck)
        == 0
    )
    printed = json.loads(capsys.readouterr().out)
    audience = audience_for("en", results=results, learners="A1")
    assert printed == read([story("en"), easy], "en", audience).to_dict()
    first, second = printed["texts"]
    assert first["source"] == str(easy)
    assert all(second["text"][x["start"] : x["end"]] == x["word"] for x in second["hard_words"])
    assert read_known_words(deck) == [word["lemma"] for word in second["word_list"]] != []


def test_only_its_own_files_are_replaced(tmp_path, story):
    page, deck = tmp_path / "new" / "report.html", tmp_path / "deck.txt"
    assert run(story("en"), "--out", page, "--anki", deck) == 0
    deck.write_text("my translations")
    assert run(story("en"), "--out", page, "--anki", deck) == 0
    assert (tmp_path / "deck-kept-1.txt").read_text() == "my translations"
    page.write_text("<p>My own page</p>")
    assert run(story("en"), "--out", page) == run(page, "--anki", page) == 1
    assert page.read_text() == "<p>My own page</p>"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--learner A1", "needs --results"),
        ("--results {} --learner Z9", "A1, C1"),
        ("--results {} --lang fr", "are for 'en'"),
        ("--results {} --size 9", "not both"),
        ("--only-known", "needs --known"),
        ("--lang zz", "language 'zz'"),
    ],
)
def test_mistakes_are_named(story, results, capsys, options, message):
    assert run(story("en"), *(word.format(results) for word in options.split())) == 1
    assert message in capsys.readouterr().err
