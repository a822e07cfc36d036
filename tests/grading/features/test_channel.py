import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vivamark.grading.features.channel import NOTHING, Channel, Sentences, Transmission
from vivamark.grading.features.trigrams import EDGE, Trigrams

CHANNEL = Channel.learn({("a b c", "a b c"): 30, ("a b c", "a d c"): 9, ("a c", "c c b"): 2})
texts = st.lists(st.sampled_from("abcde"), min_size=1, max_size=6).map(" ".join)


def plain_cost(received, sent):
    def cost(out, symbol):
        return -math.log(CHANNEL.chances(out, {symbol: 0})[0])

    @cache
    def best(i, j):
        ways = [] if i or j else [0]
        if i:
            ways.append(best(i - 1, j) - math.log(CHANNEL.addition(received[i - 1])))
        if j:
            ways.append(best(i, j - 1) + cost(NOTHING, sent[j - 1]))
        if i and j:
            ways.append(best(i - 1, j - 1) + cost(received[i - 1], sent[j - 1]))
        return min(ways)

    return best(len(received), len(sent))


@given(texts, st.lists(texts, min_size=1, max_size=5))
def test_costs_are_those_of_a_plain_recursion(received, sources):
    among = np.arange(0, len(sources), 2)
    found = Transmission(CHANNEL, Sentences(sources)).costs(received, among)
    assert found == pytest.approx([plain_cost(received.split(), sources[n].split()) for n in among])


def test_a_confusion_seen_in_training_is_cheaper_than_a_new_one():
    transmission = Transmission(CHANNEL, Sentences(["a b c"]))
    same, seen, new = (transmission.costs(t, np.array([0])) for t in ("a b c", "a d c", "a e c"))
    assert same < seen < new
    assert CHANNEL.doubt("d") > 0.5 > CHANNEL.doubt("a")
    assert CHANNEL.loss("b") > CHANNEL.loss("c")


@pytest.mark.parametrize("history", ["", "a", "a b", "c a", "z z"])
def test_trigram_chances_sum_to_one_less_the_unseen_words(history):
    model = Trigrams.learn({"a b c": 30, "a b": 20, "b a": 10})
    place = len(history.split())
    costs = [model.costs(f"{history} {word}")[place] for word in ("a", "b", "c", EDGE)]
    assert 0.97 < np.exp(-np.array(costs)).sum() < 1
