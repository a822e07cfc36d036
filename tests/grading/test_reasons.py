import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from vivamark.base.edits import word_differences
from vivamark.grading import reasons
from vivamark.grading.error_kinds import Kind
from vivamark.grading.judge.opinion import Opinion

texts = st.lists(st.sampled_from(["a", "an", "kite", "kites", "red"]), max_size=7)


@given(texts, texts)
def test_an_alignment_spells_both_texts_with_the_fewest_edits(heard, expected):
    steps = word_differences(" ".join(heard), " ".join(expected))
    assert [step.heard for step in steps if step.kind != "missing"] == heard
    assert [step.expected for step in steps if step.kind != "extra"] == expected
    assert sum(step.kind != "same" for step in steps) == Levenshtein.distance(heard, expected)


@pytest.mark.parametrize(
    ("heard", "wanted", "reason"),
    [
        ("i want a red kites", "i want a red kite", 'agreement: "kite", not "kites"'),
        ("i want red kite", "i want a red kite", 'article: "a" is missing'),
        ("i have a orange", "i have an orange", 'article: "an", not "a"'),
        ("i buyed a bike", "i bought a bike", 'tense: "bought", not "buyed"'),
        ("they was late", "they were late", 'agreement: "were", not "was"'),
        ("there are two childs", "there are two children", 'agreement: "children", not "childs"'),
        ("he can plays golf", "he can play golf", 'word form: "play", not "plays"'),
        ("i want go home", "i want to go home", 'grammar: "to" is missing'),
        ("she has has a cat", "she has a cat", 'grammar: leave out "has"'),
        ("two white rose", "two white roses", 'agreement: "roses", not "rose"'),
        ("can i to stay", "can i stay", 'grammar: leave out "to"'),
        ("let's to go", "let's go", 'grammar: leave out "to"'),
        ("it has came", "it has come", 'word form: "come", not "came"'),
        ("we met in monday", "we met on monday", 'preposition: "on", not "in"'),
        ("it is a kite red", "it is a red kite", 'word order: "red kite", not "kite red"'),
        ("how many is it", "how much is it", 'word choice: "much", not "many"'),
        ("i can't swim", "i can swim", 'other meaning: "can", not "can\'t"'),
        ("i am not cold", "i am cold", 'other meaning: leave out "not"'),
        ("i am thirty", "i am thirteen", 'other meaning: "thirteen", not "thirty"'),
        ("i want a", "i want a red kite", 'incomplete: "red kite" is missing'),
        (
            "he like a dogs",
            "he likes a dog",
            'agreement: "likes", not "like"; agreement: "dog", not "dogs"',
        ),
        ("where is the station", "i want a red kite", reasons.OFF_TOPIC),
        ("i want a red kite", "i want a red kite", reasons.UNCLEAR),
    ],
)
def test_a_reason_names_the_kind_and_the_words(heard, wanted, reason):
    assert reasons.against_exact_words(heard, wanted) == reason


def test_one_wrong_word_is_named_even_if_the_detector_calls_it_off_topic():
    reason = reasons.against_exact_words("a red bike", "a red kite", off_topic=True)
    assert reason == 'other meaning: "kite", not "bike"'


def test_without_the_judge_a_difference_is_not_called_an_error():
    reason = reasons.against_nearest("i go there by my bike", "i go there on my bike")
    assert reason == f'{reasons.UNEXPECTED}: "on", not "by"'


def test_what_the_judge_doubts_is_not_corrected():
    unsure = Opinion(0.4, (0.9, 0.1, 0, 0, 0))
    assert reasons.by_the_judge("may i take it", "can i have it", unsure) == reasons.UNEXPECTED


@given(texts, texts.filter(bool), st.floats(0.1, 1), st.floats(0, 1), st.booleans())
def test_good_english_is_never_called_wrong(heard, right, language, meaning, corrected):
    heard, right = " ".join(heard), " ".join(right)
    opinion = Opinion(language, (meaning, 1 - meaning, 0, 0, 0), (), right * corrected)
    reason = reasons.by_the_judge(heard, right, opinion)
    assert not any(f"{kind}:" in reason for kind in Kind if not kind.of_meaning)
