import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vivamark.corpus import tables
from vivamark.corpus.tables import read_table, write_table
from vivamark.errors import InputError

ROWS = [{"Id": "007", "Prompt": "Sag: Ja, gern"}, {"Id": "7", "Prompt": "null"}]


@pytest.fixture
def read(tmp_path):
    def read(content, required=("Id", "Prompt")):
        path = tmp_path / "answers.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, required)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "Id\tPrompt\n007\tSag: Ja, gern\n7\tnull",
        '\ufeff"Id"\t"Prompt"\r\n"007"\t"Sag: Ja, gern"\r\n"7"\t"null"\r\n',
        'Id,Prompt\r007,"Sag: Ja, gern"\r7,null\r',
        'Id , Prompt\n007 , "Sag: Ja, gern" \n7 , null\n',
        "sep=;\nID;prompt;;\n007;Sag: Ja, gern;;\n;;;\n7;null;;\n",
        "Class 3b, spring\n\nid\tPROMPT\u00a0\n\n007\tSag:\u00a0Ja, gern\n7\tnull\n\n",
        "Id\tPrompt\n007\tSag: Ja, gern\nId\tPrompt\n7\tnull\n",
    ],
)
def test_any_way_of_saving_gives_the_same_rows(read, content):
    assert read(content) == ROWS


def test_rows_are_numbered_as_in_the_file(read):
    assert [row.number for row in read('Title\nId,Prompt\n\n1,"a\nb"\n2,c\n')] == [4, 6]


def test_a_stray_quotation_mark_swallows_no_rows(read):
    rows = read('Id\tPrompt\n1\t"Hallo\n2\tb\n3\tTschüss"\n4\t"Ja" sagen\n')
    assert [row["Prompt"] for row in rows] == ['"Hallo', "b", 'Tschüss"', '"Ja" sagen']


@pytest.mark.parametrize("between", ["", "\n", "2\n"])
def test_stray_marks_merge_no_rows_that_lack_their_last_cells(read, between):
    rows = read(f'Id\tPrompt\tNote\n1\t"Hallo\n{between}3\tTschüss"\n"4\tJa"\n')
    assert [row["Prompt"] for row in rows if row["Prompt"]] == ['"Hallo', 'Tschüss"', 'Ja"']


@pytest.mark.parametrize("cell", ["Ja, gern\nNein, danke", "a,b\nc,d", "Sag:\nJa, gern"])
def test_a_quoted_cell_may_hold_line_breaks_and_commas(read, cell):
    assert read(f'Id,Prompt\n1,"{cell}"\n') == [{"Id": "1", "Prompt": cell}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Id,Promt\n1,a\n", "row 1: there is no column Prompt"),
        ("Id,Prompt,prompt\n1,a,b\n", "two columns stand for Prompt"),
        ("Id,Prompt\n1,Ja, gern\n", "row 2: the row has 3 cells"),
        ('Id,Prompt\n1,"a\n2,b\n3,c"\n', "row 2: a quotation mark is not closed"),
        ("Id,Prompt\n1,Fähre\n".encode("cp1252"), "row 2: the file is not UTF-8"),
        ("Id,Prompt\n1,a\n".encode("utf-16"), "not UTF-8"),
        pytest.param("Id,Prompt\n1," + "a " * 100_000, "row 2: .* limit of", id="long"),
    ],
)
def test_names_what_is_wrong(read, content, message):
    with pytest.raises(InputError, match=f"answers.csv.*{message}"):
        read(content)


def test_refuses_a_file_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(tables, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        read("Id,Prompt\n1,a\n")


def test_formulas_are_written_as_text_and_numbers_as_numbers():
    stream = io.StringIO()
    cells = ["=1+1", "@SUM(A1)", "-2+3", "+cmd", -1.5, "-1e-05", float("-inf"), None, "007"]
    write_table(stream, ["Cell"], ({"Cell": cell} for cell in cells))
    written = ["'=1+1", "'@SUM(A1)", "'-2+3", "'+cmd", "-1.5", "-1e-05", "-inf", "", "007"]
    assert stream.getvalue().splitlines()[1:] == written


# A cell with both tabs and line breaks can look like rows after a stray quotation mark.
CELLS = st.one_of(st.text("a1 ,;'\"=+-@\\ü" + gap, max_size=8) for gap in "\t\n").map(str.strip)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=5))
def test_reads_back_what_was_written(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "round-trip.tsv"
    rows = [{"Id": str(index), "A": a, "B": b} for index, (a, b) in enumerate(cells)]
    write_table(path, ["Id", "A", "B"], rows)
    assert read_table(path, ["Id"]) == rows
