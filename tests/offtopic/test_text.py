import pytest

from vivamark.corpus.records import Exercise
from vivamark.offtopic.text import exercise_prompt, is_no_answer, spoken_words

HOLIDAY = "Think of last summer. Where did you go on holiday?"


def test_hesitations_and_stutters_are_not_words():
    assert " ".join(spoken_words("Errm, I I went, uhh, to my 2 aunts")) == "i went to my two aunts"


@pytest.mark.parametrize(
    ("prompt", "response", "expected"),
    [
        (HOLIDAY, "", True),
        (HOLIDAY, "er umm", True),
        (HOLIDAY, HOLIDAY, True),
        (HOLIDAY, "er where did i go on holiday", True),
        (HOLIDAY, "where did you go on holiday where did you go on holiday", True),
        (HOLIDAY, "where did i go on holiday to spain", False),
        (HOLIDAY, "think of last drummer where did you go on holiday", True),
        ("Do you like tea?", "yes i do like tea", False),
        ("Will the ice melt or stay hard in the sun?", "the ice will melt", False),
        ("Read: the cat is black", "the cat is black", False),
    ],
)
def test_silence_and_echoes_are_no_answers(prompt, response, expected):
    assert is_no_answer(prompt, spoken_words(response)) is expected


@pytest.mark.parametrize(
    ("translation", "english"),
    [
        ("Ask for: ?some ((red | blue) pens | ink)", "Ask for: some red pens"),
        ("is it (far | near)?", "Say: is it far ?"),
        ("", "Say: one pen please"),
    ],
)
def test_an_exercise_is_read_in_english(translation, english):
    found = exercise_prompt(Exercise("Frag: Stift", ("one pen please",), translation))
    assert found.replace(" ", "") == english.replace(" ", "")
