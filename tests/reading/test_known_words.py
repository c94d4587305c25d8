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
