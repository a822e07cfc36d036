import re
from html import unescape

from vivamark.corpus.tables import read_table
from vivamark.report.build import ReportSettings


def visible(page):
    html = re.sub(r"<(style|script)>.*?</\1>", "", page.read_text(encoding="utf-8"), flags=re.S)
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def test_the_page_refers_only_to_itself_and_to_tables_beside_it(report):
    html = report.read_text(encoding="utf-8")
    targets = set(re.findall(r'(?:src|href)="([^"]*)"', html))
    anchors = {f"#{id}" for id in re.findall(r' id="([^"]*)"', html)}
    files = {target for target in targets - anchors if not target.startswith("data:")}
    assert files == {path.name for path in report.parent.glob("*_*.tsv")}
    assert not re.search(r"url\(|@import|https?:", html)


def test_every_figure_in_a_table_of_the_page_is_in_the_file_that_it_names(report):
    html = report.read_text(encoding="utf-8").replace(
        "st2_dfull.tsv", "st2_dfull.tsv st2_paired.tsv"
    )
    checked = 0
    for table, names in re.findall(r'<tbody>(.*?)</tbody>.*?href="([^"]*)"', html, flags=re.S):
        text = " ".join(
            (report.parent / name).read_text(encoding="utf-8") for name in names.split()
        )
        stored = [float(number) for number in re.findall(r"-?\d+\.?\d*", text)]
        shown = " ".join(re.findall('<td class="number">(.*?)</td>', table))
        for number, decimals, percent in re.findall(r"(-?\d+\.?(\d*))(%?)", shown):
            gap = min(abs(value * (100 if percent else 1) - float(number)) for value in stored)
            assert gap <= 0.501 * 10 ** -len(decimals), (names, number)
        checked += table.count('<td class="number">')
    assert checked == html.count('<td class="number">') > 100


def test_the_headline_is_the_default_systems_row(report):
    default, _, paper = read_table(report.with_name("st2_dfull.tsv"))
    assert [default[name] for name in ("CA", "FR", "CR", "PFA", "GFA")] == [
        "12",
        "2",
        "8",
        "1",
        "1",
    ]
    assert (default["published_Dfull"], paper["published_Dfull"]) == ("", "7.25")
    assert "Dfull 3.46" in visible(report)


def test_rows_left_out_are_listed_with_their_cause(report, markup):
    text = visible(report)
    assert "counted as rejected: 1." in text
    assert f"lost Sag: Tee all {markup} is damaged" in text
    assert "train/4 does not align" in text


def test_differing_words_are_marked_on_both_sides(report):
    html = report.read_text(encoding="utf-8")
    assert "two <mark>egg</mark>" in html
    assert "two <mark>eggs</mark>" in html


def test_a_faultless_text_run_with_an_absent_set(make_report):
    page = make_report(speech=False, faultless=True, absent_sets=["st3"])
    text = visible(page)
    assert "Dfull ∞" in text
    assert "absent: st3." in text
    assert "Every system judged every response." in text
    assert not re.search(r"\b(nan|inf|Published|Off-topic|synthetic)\b", text)
    assert "<audio" not in page.read_text(encoding="utf-8")


def test_an_off_topic_corpus_has_no_grading_sections(make_report):
    text = visible(make_report(graded=False))
    assert "default 0.910 0.720 0.864 0.877 –" in text
    assert "Offtopic robustness" in text
    assert "Dfull" not in text


def test_the_demo_says_that_it_is_synthetic_and_the_limits_hold(make_report):
    page = make_report(
        corpus="demo", corpus_tables=[], settings=ReportSettings(mistakes=2, recordings=0)
    )
    html = page.read_text(encoding="utf-8")
    assert "synthetic" in visible(page)
    assert "More rows in st2_mistakes.tsv" in visible(page)
    assert (html.count("<li "), html.count("data:audio")) == (2, 0)
