import lightgbm
import numpy as np
import pytest

from vivamark.grading.training.boosting import ROUNDS, SETTINGS, grow_trees


def test_the_arrays_predict_what_lightgbm_does():
    random = np.random.default_rng(0)
    table = random.normal(size=(900, 6)).round(1)
    listed = table[:, 0] > 0
    truth = table[:, 1] * table[:, 2] + listed + random.normal(size=900) > 0.5
    trees = grow_trees(table, listed, truth, np.ones(900), seed=1)
    start = trees.start[listed.astype(int)]
    data = lightgbm.Dataset(table, truth, weight=np.ones(900), init_score=start)
    expected = lightgbm.train(SETTINGS | {"seed": 1}, data, ROUNDS).predict(table, raw_score=True)
    assert expected.std() > 0.1
    assert trees.log_odds(table, listed) == pytest.approx(start + expected)
