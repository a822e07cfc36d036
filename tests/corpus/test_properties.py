"""Whatever a table or grammar holds, every way of saving it reads back the same."""

import csv
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vivamark.corpus.grammar import read_grammar, write_grammar
from vivamark.corpus.nbest import read_nbest, write_nbest
from vivamark.corpus.records import Hypothesis
from vivamark.corpus.tables import read_table
from vivamark.errors import InputError

CELLS = st.text('ab7ü ,;\t"&<', max_size=8).map(str.strip)
WORDS = st.lists(st.sampled_from(["i'd", "nan", "Two", "2", "none,"]), min_size=1).map(" ".join)
COSTS = st.none() | st.floats(allow_nan=False)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "file"


@given(
    cells=st.lists(st.tuples(CELLS, CELLS), max_size=4),
    delimiter=st.sampled_from("\t,;"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_any_dialect_reads_as_python_wrote_it(path, cells, delimiter, quoting, ending, encoding):
    rows = [[f"0{number}", *pair] for number, pair in enumerate(cells)]
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator=ending)
        writer.writerows([["Id", "A", "B"], *rows])
    assert [list(row.values()) for row in read_table(path, ["Id", "A"])] == rows


@given(st.binary(max_size=20) | st.text('Id,;\t"\r\n\0 a', max_size=30).map(str.encode))
def test_any_bytes_give_rows_or_a_message_that_names_the_file(path, content):
    path.write_bytes(b"Id,A\n" + content)
    try:
        assert all(list(row) == ["Id", "A"] for row in read_table(path, ["Id", "A"]))
    except InputError as error:
        assert str(error).startswith(f"{path}, row ")


@given(st.lists(st.tuples(CELLS.filter(bool), WORDS), min_size=1, max_size=5))
def test_a_grammar_is_the_same_as_xml_and_as_a_table(path, listings):
    units = (
        f"<prompt_unit><prompt>{escape(prompt)}</prompt><response>{text}</response></prompt_unit>"
        for prompt, text in listings
    )
    path.write_text(f"<grammar>{''.join(units)}</grammar>", encoding="utf-8")
    grammar = read_grammar(path)
    assert list(grammar) == list(dict.fromkeys(" ".join(prompt.split()) for prompt, _ in listings))
    write_grammar(path, grammar)
    assert read_grammar(path) == grammar


@given(
    st.dictionaries(
        CELLS.filter(bool),
        st.lists(st.builds(Hypothesis, WORDS | st.just(""), COSTS, COSTS), min_size=1, max_size=12),
        max_size=3,
    )
)
def test_nbest_lists_keep_their_order_and_every_digit(path, nbest):
    write_nbest(path, nbest)
    assert list(read_nbest(path).items()) == list(nbest.items())
