import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vivamark.corpus.text import normalise, tidy


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("We’d rent 2 bikes, please.", "we'd rent two bikes please"),
        ("  Two\u00a0BIKES\u200b ", "two bikes"),
        ("57, fifty-seven", "fifty seven fifty seven"),
        ("the 3rd at 7:05 p.m.", "the third at seven oh five pm"),
        ("at 9:00 or 9.30am", "at nine or nine thirty am"),
        ("£1, $5.50 & 10%", "one pound five dollars fifty and ten percent"),
        ("1,200 or 2.5", "one thousand two hundred or two point five"),
        ("room 007", "room zero zero seven"),
        ("'the girls' map'", "the girls map"),
        ("nan null None", "nan null none"),
        ("Fa\u0308hre", "fähre"),
        ("*silence", ""),
        ("the ferry*z fähre*v lea*a go*x xxx -xxx ggg", "the ferry fähre lea go"),
        ("<unk> a [noise] map [BLANK_AUDIO]", "a map"),
    ],
)
def test_writes_what_was_said(written, said):
    assert normalise(written) == said


def test_spells_a_number_of_any_length():
    assert normalise("9" * 5000).split() == ["nine"] * 5000


@settings(max_examples=500)
@given(st.text() | st.text("axgz*.:,'’-<>[] 019£İßſ²\u0301", max_size=20))
def test_a_second_pass_changes_nothing(text):
    once = normalise(text)
    assert normalise(once) == once
    assert not any(character.isdigit() for character in once)
    assert tidy(tidy(text)) == tidy(text)
