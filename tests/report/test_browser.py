import pytest


@pytest.fixture(scope="module")
def page(browser, report):
    """The report in a phone-sized window. `complaints` has its errors and network requests."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.complaints = []
    page.on("console", lambda message: page.complaints.append(message.text))
    page.on("pageerror", lambda error: page.complaints.append(error))
    page.on("request", lambda one: one.url.startswith("http") and page.complaints.append(one.url))
    page.goto(report.as_uri())
    yield page
    page.close()


@pytest.mark.parametrize(
    ("typed", "kind", "shown"),
    [
        ("KASE", "", ["007"]),
        ("eggs  eier", "", ["7"]),
        ("eggs cheese", "", []),
        ("heard", "", []),
        ("(.*", "", []),
        ("sag", "FR", ["007", "lost"]),
        ("", "audible", ["007", "7"]),
        ("sag", "", ["007", "7", "lost"]),
    ],
)
def test_search_shows_the_mistakes_with_every_word_typed(page, typed, kind, shown):
    page.get_by_role("searchbox").fill(typed)
    page.get_by_role("combobox").select_option(kind)
    assert page.locator(".mistakes li:visible small span").all_inner_texts() == shown
    assert page.locator(".mistakes output").inner_text() == f"{len(shown)} of 4"


def test_users_text_stays_text(page, markup):
    assert page.title() == "vivamark report: shop"
    assert page.locator("script").count() == 1
    assert page.locator("img").count() == page.locator("figure").count() == 7
    for place in (".GFA b", ".GFA mark", ".grid th", ".attention span", "#run td"):
        assert markup in page.locator(place).all_text_contents()


def test_plots_and_audio_load_with_no_complaint(page):
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    seconds = page.locator("audio").first.evaluate(
        """(audio) => new Promise((resolve, reject) => {
            audio.onloadedmetadata = () => resolve(audio.duration);
            audio.onerror = reject;
            audio.preload = "metadata";
            audio.load();
        })"""
    )
    assert seconds == pytest.approx(0.5, abs=0.15)
    assert page.complaints == []


def test_the_page_fits_a_phone(page):
    page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
