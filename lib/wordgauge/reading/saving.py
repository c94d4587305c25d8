"""Writing a report's files without losing anything that a person made."""

from collections.abc import Iterable
from pathlib import Path

from wordgauge.errors import WordgaugeError
from wordgauge.reading.report import Report
from wordgauge.vocabulary.folders import write_files

_OWN_PAGE = b'<meta name="generator" content="wordgauge read">'


def check_outputs(page: Path | None, anki: Path | None, inputs: Iterable[str]) -> None:
    """Before the work, so that a refusal comes at once."""
    taken = {Path(path).resolve() for path in inputs}
    for path in filter(None, (page, anki)):
        if path.is_dir():
            raise WordgaugeError(f"{path} is a folder. Name a file to write.")
        if path.resolve() in taken:
            raise WordgaugeError(f"{path} is named twice. Write to another file.")
        taken.add(path.resolve())
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise WordgaugeError(f"The report is a web page: name it {page.stem}.html.")
    if page and page.is_file() and page.stat().st_size:
        with page.open("rb") as file:
            if _OWN_PAGE not in file.read(400):
                raise WordgaugeError(f"{page} exists and is not a report. Choose another --out.")


def save(report: Report, page: Path | None, anki: Path | None) -> None:
    if page:
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_bytes(report.to_html().encode())
    if anki:  # Teachers type translations into these, so a changed one is kept.
        write_files(anki.parent, anki.name, {anki.name: report.to_anki()})
