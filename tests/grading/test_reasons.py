import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from vivamark.base.edits import word_differences
from vivamark.grading import reasons

texts = st.lists(st.sampled_from(["a", "an", "kite", "kites", "red"]), max_size=7)


@given(texts, texts)
def test_an_alignment_spells_both_texts_with_the_fewest_edits(heard, expected):
    steps = word_differences(" ".join(heard), " ".join(expected))
    assert [step.heard for step in steps if step.kind != "missing"] == heard
    assert [step.expected for step in steps if step.kind != "extra"] == expected
    assert sum(step.kind != "same" for step in steps) == Levenshtein.distance(heard, expected)


@pytest.mark.parametrize(
    ("heard", "reason"),
    [
        ("i want a red kites", '"kite", not "kites"'),
        ("i want red kite", '"a" is missing'),
        ("i want to a red kite", 'leave out "to"'),
        ("i wants a red kites", '"want", not "wants"; "kite", not "kites"'),
        ("kite", '"i want a red" is missing'),
        ("where is the station", reasons.OFF_TOPIC),
        ("i want a red kite", reasons.UNCLEAR),
    ],
)
def test_a_reason_names_the_words(heard, reason):
    assert reasons.explain(heard, "i want a red kite") == reason


def test_one_wrong_word_is_named_even_if_the_detector_calls_it_off_topic():
    assert reasons.explain("a red bike", "a red kite", off_topic=True) == '"kite", not "bike"'
