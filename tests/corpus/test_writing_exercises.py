"""Exercise tables as teachers write them."""

import csv
import datetime
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from vivamark.corpus.answer_cells import Pattern, escape, split_answers
from vivamark.corpus.check import check_tables
from vivamark.corpus.grammar import read_grammar, write_grammar
from vivamark.corpus.tables import read_table
from vivamark.errors import InputError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "exercises.csv"


def written(path):
    grammar = read_grammar(path)
    write_grammar(path.with_name("model.tsv"), grammar)
    assert read_grammar(path.with_name("model.tsv")) == grammar
    return {prompt: list(exercise.written) for prompt, exercise in grammar.items()}


def save(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Prompt", "Response"], *rows])
    return path


@pytest.mark.parametrize(
    ("cell", "answers"),
    [
        ("Yes, I do.\nYes, of course.", ["Yes, I do.", "Yes, of course."]),
        ("1. Tea, please\r\n\r\n2. A tea", ["Tea, please", "A tea"]),
        ("- a cat\n- a kitten", ["a cat", "a kitten"]),
        ("I'm ten / I am ten years old", ["I'm ten", "I am ten years old"]),
        ("Is it far?/How far is it?", ["Is it far?", "How far is it?"]),
        ("Where is it? OR How far is it?", ["Where is it?", "How far is it?"]),
        ("Well... £2/kg", ["Well... £2/kg"]),
        ("sofa; couch;settee;", ["sofa", "couch", "settee"]),
        ("Thanks / Thank you very much", ["Thanks", "Thank you very much"]),
        ("My name is Ann / Ann", ["My name is Ann", "Ann"]),
        ("1/2 kg / 50 km/h", ["1/2 kg", "50 km/h"]),
        ("(can | may) i go ?now", ["can i go now", "can i go", "may i go now", "may i go"]),
        ("?(a | one) tea | a brew", ["a tea", "one tea", "tea", "a brew"]),
        ("Is it far, ?please?", ["Is it far, please?", "Is it far?"]),
        ("Is it far ? Is it near ?", ["Is it far ? Is it near ?"]),
        ("A tea (please).", ["A tea please.", "A tea."]),
        (
            "[Sorry,] no ticket(s)",
            ["no tickets", "no ticket", "Sorry, no tickets", "Sorry, no ticket"],
        ),
        ("by (bus/(fast | slow) train)", ["by bus", "by fast train", "by slow train"]),
        (r"It rained\; we left \(sadly\).", ["It rained; we left (sadly)."]),
    ],
)
def test_a_cell_may_hold_several_answers(path, cell, answers):
    assert written(save(path, ["P", cell])) == {"P": answers}


@pytest.mark.parametrize(
    "cell",
    [
        "I go by bus / train",
        "I go by bus/train",
        "I live in Rome / Milan",
        "He / She is tall",
        "I am / I'm from Peru",
        "It rained; we stayed at home.",
        "i like tea; but she likes milk",
        "When it rains,\nI stay at home",
        "My name is ...",
        "I am ___ years old",
        "I live in [city].",
        "Can I have the bill? (polite)",
        "(can | may i go",
        "can | may) i go",
        "(" * 5000,
    ],
    ids=lambda cell: cell[:30],
)
def test_check_names_each_ambiguous_cell(path, cell):
    problems = check_tables([], save(path, ["A", "fine"], ["B", cell], ["C", "a/b"]))
    assert [problem.kind for problem in problems] == ["ambiguous cell"] * 2
    assert problems[0].row == 3 and f'{cell.split()[-1][:80]}" in column 2' in problems[0].cause
    with pytest.raises(InputError, match="row 3"):
        read_grammar(path)


def test_a_dictated_text_keeps_its_punctuation(path):
    text = "It rained; we (all three) stayed in,\nand played."
    assert list(written(save(path, [f"Read: {text}", text])).values()) == [
        [text.replace("\n", " ")]
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Prompt,Response,Response 2,Notes,response_3\nP,a,b,easy,c\nQ,d",
        "Prompt,Answer 1,Answer 2,Answer 3\nP,a,b,c\nQ,,,d",
        "Prompt,Response,Response,Response\nP,a,b,c\nQ,d,,",
        "Prompt,Response,,\nP,a,b,c\nQ,d,,",
        "Prompt,Response\nP,a,b,c\nQ,d",
        "\tPrompt\tResponse\n1\tP\ta\tb\tc\n2\tQ\td",
        "Prompt;Response\nP;a\n;b\n\n;c\nQ;\n;d",
    ],
)
def test_further_columns_and_rows_without_a_prompt_are_answers(path, content):
    path.write_text(content)
    assert written(path) == {"P": ["a", "b", "c"], "Q": ["d"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Prompt,Response\nGreet,Hello, how are you", "row 2: .* one cell or two"),
        ("Prompt,Response,Translation\nGreet,Hello, how are you", "row 2: .* one cell or two"),
        ("Prompt;Response\nKnock; then greet;Hello", "row 2: .* one cell or two"),
        ("Prompt,Response,Notes,\nP,a,easy,for Monday", 'column 4 has no name, so "for Monday"'),
        ("Prompt,Response,\nP,a,2", 'column 3 has no name, so "2"'),
        ("Prompt,Response,Exact\nP,a,maybe", 'row 2: Exact is "maybe"'),
        ("Prompt,Response,Exact\nP,a,yes\nP,b,no", "row 3: .* both yes and no"),
    ],
)
def test_an_unclear_column_is_named(path, content, message):
    path.write_text(content)
    with pytest.raises(InputError, match=message):
        read_grammar(path)


@pytest.mark.parametrize(
    "rows",
    [
        [["P", "(a | b) " * 400]],
        [[f"P{number}", "(a | b) " * 14 + "word " * 40] for number in range(100)],
        [["P", f"{number} " + "(a | b) " * 12] for number in range(1000)],
    ],
    ids=["many", "many-prompts", "many-rows"],
)
def test_a_pattern_past_the_limit_is_refused_quickly(path, rows):
    save(path, *rows)
    start = time.process_time()
    with pytest.raises(InputError, match="limit"):
        read_grammar(path)
    assert time.process_time() - start < 3


SIGNS = st.sampled_from([*"a1 ,.?;/|()[]\\-_£…", " ...", ". OR ", "[name]", "<name>", "£1/a"])


@given(st.lists(SIGNS, min_size=1, max_size=8).map(lambda signs: " ".join("".join(signs).split())))
def test_an_escaped_answer_reads_as_itself(answer):
    patterns = split_answers(escape(answer))
    assert [one for pattern in patterns for one in Pattern(pattern).sentences()] == [answer][
        : len(answer)
    ]


def test_reads_every_visible_sheet_of_a_workbook_as_it_shows(tmp_path):
    book = Workbook()
    book.active.append(["How to fill this in"])
    first, second, hidden = (book.create_sheet(name) for name in ("Unit 1", "Unit 2", "Old"))
    for row in [["Week 1"], [], ["Prompt", "Response"], ["Greet", "Hello\nHi"], [None, "Hey"]]:
        first.append(row)
    first.merge_cells("A4:A5")
    second.append(["Response", "Prompt"])
    shown = {
        "7:00": (datetime.time(7), "h:mm"),
        "3 May": (datetime.datetime(2020, 5, 3), "d-mmm"),
        "£5.50": (5.5, "[$£-809]#,##0.00"),
        "15%": (0.15, "0%"),
        "007": (7, "000"),
        "1998": (1998, "General"),
    }
    for text, (value, style) in shown.items():
        second.append([value, f"Say {text}"])
        second.cell(second.max_row, 1).number_format = style
    hidden.append(["Prompt", "Response"])
    hidden.append(["Gone", "gone"])
    hidden.sheet_state = "hidden"
    book.save(path := tmp_path / "exercises.xlsx")
    expected = {"Greet": ["Hello", "Hi", "Hey"]} | {f"Say {text}": [text] for text in shown}
    assert written(path) == expected
    with pytest.raises(InputError, match='"Unit 1" and "Unit 2" both hold a table'):
        read_table(path, ["Prompt"])
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match=r"no readable \.xlsx workbook"):
        read_grammar(path)
