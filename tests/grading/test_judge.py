"""The shipped judge, under a grader that learned from a narrow corpus."""

from dataclasses import replace

import pytest

from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.corpus.text import normalise
from vivamark.grading import reasons
from vivamark.grading.grader import Grader
from vivamark.grading.judge.judge import Judge


def exercise(prompt, *written):
    return Exercise(prompt, tuple(map(normalise, written)), written=written)


FOOTBALL = exercise("What does he do after school?", "He plays football")
BLANKET = exercise("Demande: une couverture", "Can I have a blanket?", "I would like a blanket")
HOLIDAY = exercise("What did you do on Sunday?", "I went riding", "I washed my car", "I saw a play")


@pytest.fixture(scope="module")
def grade(grader):
    def grade(exercise, text, typed=False):
        return grader.judge([exercise], [[Hypothesis(text)]], typed=typed)[0]

    return grade


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    ("asked", "text"),
    [
        (BLANKET, "could you bring me a blanket"),
        (BLANKET, "i need a blanket"),
        (FOOTBALL, "he plays football after school"),
        (HOLIDAY, "i painted the garage with my uncle"),
    ],
)
def test_a_right_answer_in_other_words_is_accepted(grade, asked, text, typed):
    verdict = grade(asked, text, typed)
    assert verdict.accept and min(verdict.language, verdict.meaning) > 0.5


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    ("asked", "text", "reason"),
    [
        (FOOTBALL, "he does not play football", "other meaning"),
        (FOOTBALL, "he can plays football", ""),
        (FOOTBALL, "he plays football you stupid teacher", 'other meaning: leave out "you stupid'),
        (BLANKET, "could you bring me blanket", 'article: "a" is missing'),
        (BLANKET, "i needs a blanket", 'agreement: "need", not "needs"'),
        (BLANKET, "could you bring me a", "incomplete"),
        (BLANKET, "can i have a pillow", 'other meaning: "blanket", not "pillow"'),
        (BLANKET, "my cousin works in a large factory", reasons.OFF_TOPIC),
        (HOLIDAY, "i buyed a new tent", 'tense: "bought", not "buyed"'),
    ],
)
def test_a_rejection_corrects_the_learners_own_sentence(grade, asked, text, reason, typed):
    verdict = grade(asked, text, typed)
    assert not verdict.accept and verdict.reason.startswith(reason)


def test_good_english_that_is_near_a_listed_answer_is_not_called_wrong(grade):
    verdict = grade(exercise("What do you like?", "I like theatre"), "i like the theatre", True)
    assert verdict.accept or verdict.reason.startswith(reasons.UNEXPECTED)


def test_a_correction_does_not_strike_out_the_meaning(grade):
    parcel = exercise("Ask its weight", "How heavy is the parcel?", "How much does it weigh?")
    verdict = grade(parcel, "how much the parcel weighs")
    assert not verdict.accept and 'leave out "weighs"' not in verdict.reason


def test_a_half_finished_answer_is_not_lent_the_teachers_please(grade):
    polite = exercise("Ask for a blanket", "I would like a blanket, please")
    assert grade(polite, "i would like a").reason.startswith('incomplete: "blanket')


def test_language_and_meaning_are_told_apart(grade):
    faulty, other = grade(BLANKET, "i needs a blanket"), grade(BLANKET, "i need a pillow")
    assert faulty.language < 0.5 < faulty.meaning and other.meaning < 0.5 < other.language
    assert faulty.language * faulty.meaning == pytest.approx(faulty.score, abs=1e-6)


def test_an_exercise_of_the_corpus_cannot_be_negated(corpus, grade):
    assert not grade(corpus.asking_for("kite"), "i don't want a red kite").accept


def test_typed_text_is_neither_misheard_nor_stammered(corpus, grade):
    kite, brothers = corpus.asking_for("kite"), exercise("Say it", "She has two brothers")
    for asked, text in [(kite, "i want a bread kite"), (brothers, "she has has two brothers")]:
        assert grade(asked, text).accept and not grade(asked, text, typed=True).accept
    assert not grade(exercise("How old are you?", "I am thirteen"), "i am thirty", True).accept
    theatre = replace(exercise("Say it", "I like theatre"), exact=True)
    assert grade(theatre, "i like the theatre", typed=True).reason == 'article: leave out "the"'


def test_an_exact_exercise_takes_no_paraphrase(grade):
    exact = replace(BLANKET, exact=True)
    assert not grade(exact, "i need a blanket").accept
    swimming = replace(exercise("Read: I can swim", "I can swim"), exact=True)
    verdict = grade(swimming, "i can't swim")
    assert verdict.meaning < 0.5 < verdict.language


def test_a_paraphrase_that_the_sound_leaves_in_doubt_is_unclear(grader):
    posteriors = {"i need a blanket": 0.1} | {f"i knead {n} planks": 0.09 for n in "abcdefghij"}
    nbest = [Hypothesis(text, 0, 0, posterior) for text, posterior in posteriors.items()]
    assert grader.judge([BLANKET], [nbest])[0].reason == reasons.UNCLEAR


def test_what_needs_no_judge_never_loads_it(grader_folder, tmp_path):
    without = Grader(grader_folder, Judge(tmp_path / "absent"))
    unlikely = [Hypothesis("he plays football", 0, 0, 0.99), Hypothesis("he play", 9, 0, 0.01)]
    verdicts = without.judge(
        [FOOTBALL, replace(FOOTBALL, exact=True), FOOTBALL],
        [[Hypothesis("um he plays football")], [Hypothesis("he plays golf")], unlikely],
    )
    assert [verdict.accept for verdict in verdicts] == [True, False, True]


def test_an_answer_too_long_for_the_judge_is_right_only_if_listed(grade):
    passage = " ".join(f"the {word} sat on the mat and then" for word in "abcdefghijklmnopqr")
    long = Exercise("Tell the story", (passage,))
    assert grade(long, passage).accept and not grade(long, f"{passage} it was not so").accept
