import numpy as np
from scipy.special import expit

from vivamark.grading.training.folds import fold_numbers
from vivamark.grading.training.thresholds import OperatingPoint, choose_threshold


def test_the_threshold_meets_the_operating_point():
    random = np.random.default_rng(0)
    scores = expit(random.normal(1.5, 3, 4000))
    correct = random.random(4000) < scores
    for accepted, rejected in [(0.92, 0.5), (0.6, 0.9)]:
        point = OperatingPoint(accepted, rejected)
        accept = scores >= choose_threshold(scores, correct, correct, point)[0]
        assert accept[correct].mean() >= accepted and (~accept[~correct]).mean() >= rejected


def test_without_any_mistake_the_threshold_is_a_half():
    correct = np.arange(100) < 70
    scores = np.where(correct, 0.999, 0.001)
    assert choose_threshold(scores, correct, correct, OperatingPoint(0.8, 0.7))[0] == 0.5


def test_a_speaker_stays_in_one_fold():
    speakers = [f"s{number % 11}" for number in range(200)]
    folds = fold_numbers(speakers, 4, seed=1)
    assert len(set(zip(speakers, folds, strict=True))) == 11
    assert set(folds) == {0, 1, 2, 3}
