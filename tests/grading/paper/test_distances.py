from functools import cache

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from vivamark.corpus.records import Exercise
from vivamark.grading.paper.distances import DISTANCES, lowest_distances
from vivamark.grading.paper.embeddings import Embedding

WORDS = list("abcdefg")
EMBEDDING = Embedding(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 4)))
GENSIM = KeyedVectors(4)
GENSIM.add_vectors(WORDS, EMBEDDING.vectors)

texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join)
grammars = st.lists(texts, min_size=1, max_size=14, unique=True).map(tuple)


def lowest(name, text, responses, count):
    values, _ = lowest_distances(EMBEDDING, [Exercise("", responses)], [text], [name], count)
    return values[0, 0]


def padded(distances, count):
    return np.sort(distances).take(range(count), mode="clip")


def plain_warp(first, second):
    vectors = EMBEDDING.vectors.astype(float)

    @cache
    def best(i, j):
        if i < 0 or j < 0:
            return (0.0 if i == j else np.inf), 0
        cost, steps = min(best(i - 1, j - 1), best(i - 1, j), best(i, j - 1))
        return cost + np.linalg.norm(vectors[first[i]] - vectors[second[j]]), steps + 1

    return best(len(first) - 1, len(second) - 1)


@given(texts, grammars, st.integers(1, 10))
def test_the_lowest_wmds_are_gensims(text, responses, count):
    expected = [GENSIM.wmdistance(f"{text} unknown".split(), one.split()) for one in responses]
    found = lowest("wmd", f"{text} unknown", responses, count)
    assert found == pytest.approx(padded(expected, count), abs=1e-5)


@given(texts, grammars)
def test_dp_distances_follow_their_definitions(text, responses):
    paths = [plain_warp(EMBEDDING.encode(text), EMBEDDING.encode(one)) for one in responses]
    dp0, lengths = np.array(paths).T
    dp1 = dp0 / lengths
    dp2, dp3 = (one / one.std() if one.std() > 1e-6 else one for one in (dp0, dp1))
    for name, expected in {"dp0": dp0, "dp1": dp1, "dp2": dp2, "dp3": dp3}.items():
        assert lowest(name, text, responses, 10) == pytest.approx(padded(expected, 10))


def test_only_dp_minds_word_order():
    assert lowest("wmd", "a b c", ("c b a",), 1) == 0
    assert lowest("dp0", "a b c", ("c b a",), 1) > 0


@pytest.mark.parametrize("responses", [("a b",), ("a b", "b a", "c"), ("zz",)])
def test_unknown_words_and_few_references_give_finite_features(responses):
    exercises = [Exercise("", responses)] * 3
    values, compared = lowest_distances(EMBEDDING, exercises, ["a c", "zz", ""], [*DISTANCES], 10)
    assert values.shape == (5, 3, 10) and np.isfinite(values).all()
    assert compared.tolist() == [responses != ("zz",), False, False]
