import pytest

from wordgauge.reading import audience_for, read, text_document

MARKUP = '</script><img src=x onerror=alert(1)> {{ 7*7 }} &amp; "gull" <!--'


@pytest.fixture(params=[360, 1280])
def show(request, chromium, tmp_path):
    """Opens a report offline. A script error, a request or sideways scrolling fails the test."""
    size = {"width": request.param, "height": 700}
    with chromium.new_context(
        viewport=size, offline=True, has_touch=request.param < 500
    ) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))

        def open_report(report):
            (tmp_path / "report.html").write_text(report.to_html(), encoding="utf-8")
            page.goto((tmp_path / "report.html").as_uri())
            return page

        yield open_report
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        assert not trouble


def test_a_word_explains_itself_and_shades_need_no_colour(show, story):
    report = read(story("en"), "en", audience_for("en", size=5000))
    page, words = show(report), report.texts[0].reading.hard_words
    assert page.locator("mark").all_text_contents() == [word.word for word in words]
    mark = page.locator("mark").last
    mark.tap() if page.viewport_size["width"] < 500 else mark.hover()
    assert page.is_visible("#tip")
    assert words[-1].reason in page.text_content("#tip")
    assert f"{words[-1].probability:.0%}" in page.text_content("#tip")
    styles = page.eval_on_selector_all(
        "mark", "ms => ms.map(m => getComputedStyle(m).textDecorationStyle)"
    )
    assert set(styles) == {"dotted", "solid", "double"}


def test_text_stays_text_and_one_list_prints_alone(show, story, results):
    awkward = text_document(f"A gale. {MARKUP} {'x' * 300}.", "en", title=MARKUP)
    page = show(read([awkward, story("en")], "en", audience_for("en", results=results)))
    assert page.locator("img").count() == 0
    assert awkward.text in [text.strip() for text in page.locator(".text").all_text_contents()]
    assert MARKUP in page.locator("h1").all_text_contents()
    with page.expect_download() as saved:
        page.click("#list-2 a[download]")
    assert saved.value.path().read_text(encoding="utf-8").startswith("#separator:Tab")
    page.evaluate("window.print = () => {}; 0")
    page.click("#list-2 button")
    page.emulate_media(media="print")
    assert [page.is_visible(x) for x in ("#list-2", "#list-1", "#text-2 .text")] == [
        True,
        False,
        False,
    ]
