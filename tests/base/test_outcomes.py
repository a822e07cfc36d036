import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vivamark.base.metrics.outcomes import (
    Outcomes,
    correct_accepted,
    count_outcomes,
    d,
    da,
    dfull,
    incorrect_rejected,
)


@pytest.mark.parametrize(
    ("counts", "published"),
    [
        (Outcomes(CA=688, FR=62, CR=194, PFA=48, GFA=8), (8.822, 3.389, 5.468)),
        (Outcomes(CA=697, FR=53, CR=191, PFA=49, GFA=10), (10.010, 3.176, 5.639)),
        (Outcomes(CA=669, FR=71, CR=210, PFA=37, GFA=13), (7.653, 3.402, 5.103)),
        (Outcomes(CA=680, FR=60, CR=209, PFA=37, GFA=14), (8.950, 3.350, 5.476)),
    ],
)
def test_counts_of_the_papers_table_1_give_its_scores(counts, published):
    assert (d(counts), da(counts), dfull(counts)) == pytest.approx(published, abs=0.0006)


def test_each_kind_of_response_has_its_outcome():
    accepted, correct, meaningful = np.repeat(
        [[1, 1, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0], [1, 0, 1], [1, 0, 0]], [6, 2, 4, 1, 3, 7], 0
    ).T
    counts = count_outcomes(accepted, correct, meaningful)
    assert counts == (6, 2, 5, 3, 7)
    assert correct_accepted(counts) == 6 / 8
    assert incorrect_rejected(counts) == 5 / 15


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        (Outcomes(8, 0, 3, 1, 0), (math.inf, 4, math.inf)),
        (Outcomes(8, 2, 3, 0, 0), (5, math.inf, math.inf)),
        (Outcomes(8, 0, 0, 3, 0), (math.nan, 1, math.nan)),
        (Outcomes(0, 8, 3, 0, 0), (1, math.nan, math.nan)),
        (Outcomes(8, 2, 0, 0, 0), (math.nan,) * 3),
        (Outcomes(0, 0, 0, 0, 0), (math.nan,) * 3),
    ],
    ids=["no FR", "no FA", "all accepted", "all rejected", "all correct", "empty"],
)
def test_a_division_by_zero_is_infinite_or_undefined(counts, expected):
    np.testing.assert_equal((d(counts), da(counts), dfull(counts)), expected)


@given(st.builds(Outcomes, *[st.integers(1, 10_000)] * 5), st.integers(2, 50))
def test_dfull_ignores_the_balance_of_classes_and_falls_with_each_mistake(counts, times):
    more_correct = counts._replace(CA=times * counts.CA, FR=times * counts.FR)
    assert dfull(more_correct) == pytest.approx(dfull(counts))
    gross, plain = counts._replace(GFA=counts.GFA + 1), counts._replace(PFA=counts.PFA + 1)
    assert dfull(gross) < dfull(plain) < dfull(counts) > dfull(counts._replace(FR=counts.FR + 1))


def test_dfull_is_the_geometric_mean_on_random_counts():
    counts = Outcomes(*np.random.default_rng(0).integers(0, 5, (5, 2000)))
    np.testing.assert_allclose(dfull(counts), np.sqrt(d(counts) * da(counts)))
