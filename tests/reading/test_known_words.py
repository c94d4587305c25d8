import csv
import io

import openpyxl
import pytest

from wordgauge.errors import WordgaugeError
from wordgauge.reading.known_words import read_known_words


@pytest.mark.parametrize(
    "content",
    [
        "Hund\n\nlaufen\n",
        "Hund, laufen",
        "Hund - dog\nlaufen - to run\n",
        "My words\nNo;Word;Meaning\n1;Hund;dog\n2;laufen;run\n",
        "Morph-Lemma\nHund\nlaufen\n",
        "Morph-Lemma,Morph-Inflection,Occurrences\nHund,Hund,3\nlaufen,laufen,1\n",
        "3\tHund\tHund\tHund\tHund\tUNKNOWN\tUNKNOWN\n1\tlaufen\tlaufen\tlaufen\tlaufen\tUNKNOWN\tUNKNOWN\n",
        "Hund, -e\tdog, hound\nlaufen\trun\n",
        '#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n"a#b"\tBasic\tA::B\t"<b class=""x"">Hund</b>&nbsp;(m.)[sound:h.mp3]<br>Der Hund bellt"\tdog\tt\ncd\tCloze\tA\tWir {{c1::laufen::run}} weg\t\t\n',
    ],
)
def test_lists_as_people_have_them(tmp_path, content):
    (tmp_path / "known.txt").write_text(content, encoding="utf-8")
    assert read_known_words(tmp_path / "known.txt") == ["Hund", "laufen"]


@pytest.mark.parametrize(("name", "message"), [("a.txt", "no words"), ("a.apkg", "Plain Text")])
def test_unusable_lists(tmp_path, name, message):
    (tmp_path / name).touch()
    with pytest.raises(WordgaugeError, match=message):
        read_known_words(tmp_path / name)


def known_in(tmp_path, content):
    (tmp_path / "known.csv").write_text(content, encoding="utf-8")
    return read_known_words(tmp_path / "known.csv")


@pytest.mark.parametrize(
    "body",
    [
        "Hund\nlaufen\n",
        "Word\nHund\nlaufen\n",
        "Hund;dog\nlaufen;run\n",
        "German;English\nHund;dog\nlaufen;run\n",
        "Word;Meaning\nWort;Bedeutung\nHund;dog\nWord;Meaning\nlaufen;run\n",
        "No;Word;Meaning\n;(German);(English)\n1;Hund;dog\n2;laufen;run\n",
    ],
)
@pytest.mark.parametrize("title", ["", "My German words\n", "Vocabulary\nExported 2024-03-01\n\n"])
@pytest.mark.parametrize("total", ["", "Total: 2\n", "\nGesamt;2\n", "2 words\n"])
def test_titles_headers_and_totals_are_no_entries(tmp_path, title, body, total):
    assert known_in(tmp_path, title + body + total) == ["Hund", "laufen"]


@pytest.mark.parametrize("words", [["word", "total", "back"], ["Guten Tag", "Summe", "der Hund"]])
def test_entries_that_look_like_titles_or_totals_stay(tmp_path, words):
    assert known_in(tmp_path, "\n".join(words)) == words


def test_a_phrase_that_may_be_a_title_is_asked_about(tmp_path):
    with pytest.raises(WordgaugeError, match="row 1: is 'Things I know' a title"):
        known_in(tmp_path, "Things I know\nHund\nlaufen\n")


ANKI = [["#separator:tab"], ["#html:true"], ["#deck column:1"]]
ANKI += [["German", "Hund&nbsp;(m.)", "dog, hound"], ["German", "laufen", "run"]]


@pytest.mark.parametrize("separator", "\t;,|")
@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_an_anki_export_saved_again(tmp_path, separator, padded, quoting):
    saved = io.StringIO()
    rows = [row + [""] * (3 - len(row)) * padded for row in ANKI]
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(rows)
    assert known_in(tmp_path, saved.getvalue()) == ["Hund", "laufen"]


def test_an_anki_export_saved_as_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ANKI:
        book.active.append(row)
    book.save(tmp_path / "known.xlsx")
    assert read_known_words(tmp_path / "known.xlsx") == ["Hund", "laufen"]


def test_an_anki_export_with_two_possible_separators(tmp_path):
    with pytest.raises(WordgaugeError, match="separator"):
        known_in(tmp_path, "#separator:tab\nHund;dog, hound\nlaufen;run, walk\n")


def test_titles_and_headers_added_to_an_anki_export(tmp_path):
    notes = "Front\tBack\nHund\tdog\nlaufen\t\nHund\thound\nTotal\t3\n"
    content = f"Deck one\n#separator:tab\nTerm report\n# Source: me\n{notes}"
    assert known_in(tmp_path, content) == ["Hund", "laufen"]
