import pytest
from hypothesis import given
from hypothesis import strategies as st

from vivamark.corpus.records import Exercise
from vivamark.grading.postprocess import postprocess

EXERCISE = Exercise("", ("i want a red kite", "yes i do", "my code is two two six", "a red kite"))
texts = st.lists(
    st.sampled_from(["i", "want", "a", "red", "kite", "kit", "um", "yes", "ok", "do", "two"]),
    max_size=10,
).map(" ".join)


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("um i want uh a red kite", "i want a red kite"),
        ("hello i want a red kite", "i want a red kite"),
        ("i want i want a a red kite", "i want a red kite"),
        ("a red kite a red kite", "a red kite"),
        ("i want a red kit kite", "i want a red kite"),
        ("i would i want a red kite", "i want a red kite"),
        ("um my code is two two six", "my code is two two six"),
        ("um yes i do", "yes i do"),
        ("i want red kites", "i want red kites"),
        ("um", ""),
    ],
)
def test_disfluencies_go_and_errors_stay(text, cleaned):
    assert postprocess(text, EXERCISE) == cleaned


@given(texts)
def test_cleaning_twice_changes_nothing(text):
    once = postprocess(text, EXERCISE)
    assert postprocess(once, EXERCISE) == once


@given(texts)
def test_words_are_only_ever_removed(text):
    remaining = iter(text.split())
    assert all(word in remaining for word in postprocess(text, EXERCISE).split())


@given(texts)
def test_a_correct_response_is_left_alone(text):
    assert postprocess(text, Exercise("", (text, "a red kite"))) == text
