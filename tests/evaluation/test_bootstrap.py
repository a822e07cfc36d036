import numpy as np
import pytest

from vivamark.base.metrics.outcomes import Outcomes, dfull
from vivamark.evaluation.bootstrap import Bootstrap, interval, number_speakers, p_value

RATES = np.array([0.65, 0.1, 0.18, 0.05, 0.02])


def random_masks(random, size):
    return random.multinomial(1, RATES, size).T


def test_interval_agrees_with_drawing_speakers_one_by_one():
    random = np.random.default_rng(0)
    masks, speakers = random_masks(random, 900), random.integers(0, 40, 900)
    by_speaker = np.array([masks[:, speakers == one].sum(axis=1) for one in range(40)])
    plain = [dfull(Outcomes(*random.choice(by_speaker, 40).sum(axis=0))) for _ in range(4000)]
    ours = interval(dfull(Outcomes(*Bootstrap(4000).totals(masks, speakers))))
    assert ours == pytest.approx(np.quantile(plain, [0.025, 0.975]), rel=0.02)


def test_intervals_hold_the_true_value_95_times_in_100():
    random = np.random.default_rng(1)
    held = 0
    for seed in range(300):
        totals = Bootstrap(400, seed).totals(random_masks(random, 600), np.arange(600))
        low, high = interval(dfull(Outcomes(*totals)))
        held += low <= dfull(Outcomes(*RATES)) <= high
    assert 0.91 < held / 300 < 0.98


def test_a_speaker_who_repeats_the_same_outcome_adds_no_certainty():
    masks = random_masks(np.random.default_rng(2), 200)
    once = Bootstrap().totals(masks, np.arange(200))
    five_times = Bootstrap().totals(np.tile(masks, 5), np.tile(np.arange(200), 5))
    np.testing.assert_array_equal(five_times, 5 * once)


def test_the_order_of_rows_changes_nothing():
    random = np.random.default_rng(3)
    masks, speakers = random_masks(random, 300), random.choice(list("abcdefgh"), 300)
    order = random.permutation(300)
    np.testing.assert_array_equal(
        Bootstrap().totals(masks, number_speakers(speakers)),
        Bootstrap().totals(masks[:, order], number_speakers(speakers[order])),
    )


def test_many_speakers_are_drawn_in_blocks_to_the_full_number():
    counts = np.array([np.arange(3000), np.ones(3000)])
    totals = Bootstrap(1000).totals(counts, np.arange(3000))
    assert totals[1].tolist() == [3000] * 1000
    assert len(set(totals[0])) > 990


def test_unknown_speakers_and_a_lone_speaker_are_resampled_by_response():
    assert number_speakers(["a", "", "a", "", "b"]).tolist() == [0, 1, 0, 2, 3]
    assert number_speakers(["a", "a", "a"]).tolist() == [0, 1, 2]


def test_infinite_resamples_give_an_open_interval_and_undefined_ones_widen_it():
    values = np.arange(200.0)
    assert interval(values) == (5, 194)
    assert interval(np.where(values > 150, np.inf, values)) == (5, np.inf)
    assert interval(np.where(values == 100, np.nan, values)) == (4, 195)
    assert np.isnan(interval(np.where(values > 150, np.nan, values))).all()


def test_p_is_two_sided_and_never_zero():
    differences = np.arange(-9.0, 990)
    assert p_value(differences) == p_value(-differences) == pytest.approx(0.022)
    assert p_value(np.ones(999)) == 0.002
    assert p_value(np.zeros(999)) == 1
