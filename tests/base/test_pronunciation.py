import random

import pytest
from rapidfuzz.distance import Levenshtein

from vivamark.base.phonetics.pronunciation import (
    PHONES,
    SILENCE,
    dictionary,
    letter_to_sound,
    pronunciations,
)


def phones(names):
    return tuple(PHONES[name] for name in names.split())


def test_a_listed_word_has_all_its_pronunciations():
    assert set(pronunciations("read")) == {phones("R EH D"), phones("R IY D")}


def test_an_unlisted_word_is_sounded_out():
    assert "blick" + "ish" not in dictionary()
    assert pronunciations("blickish") == (phones("B L IH K IH SH"),)


@pytest.mark.parametrize("word", ["zürich", "'", "東京", "x" * 200])
def test_any_word_has_phones_and_none_is_silence(word):
    (spoken,) = pronunciations(word)
    assert spoken
    assert SILENCE not in spoken


def test_letter_to_sound_mostly_agrees_with_the_dictionary():
    words = random.Random(0).sample(sorted(filter(str.isalpha, dictionary())), 200)
    errors = sum(
        min(Levenshtein.distance(letter_to_sound(word), listed) for listed in pronunciations(word))
        for word in words
    )
    assert errors / sum(len(pronunciations(word)[0]) for word in words) < 0.15
