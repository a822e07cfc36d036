"""The figures, against their definitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file
from sklearn.metrics import fbeta_score

from vivamark.corpus.tables import read_table
from vivamark.evaluation.offtopic.metrics import calibration_error, curve
from vivamark.evaluation.offtopic.tables import write_tables
from vivamark.offtopic.training.records import Trial, save_trials


@given(st.lists(st.sampled_from([0.1, 0.3, 0.6, 0.9]), min_size=11, max_size=11))
def test_f05_is_that_of_repeating_each_on_topic_pair_ten_times(scores):
    repeated = np.array([scores[0]] * 9 + scores)
    expected = max(fbeta_score(np.arange(20) >= 10, repeated >= cut, beta=0.5) for cut in {*scores})
    assert curve(np.array(scores), np.arange(11) > 0).f05.max() == pytest.approx(expected)


def test_calibration_error_is_the_gap_between_score_and_share():
    truth = np.array([True, False])
    assert calibration_error(np.array([0.5, 0.5]), truth) == 0
    assert calibration_error(np.array([0.9, 0.9]), truth) == pytest.approx(0.4)


def test_the_threshold_comes_from_development_and_combinations_average(tmp_path):
    labels = {"dev_unseen": [0, 1], "test_unseen": [0, 1, 1], "one_class": [0]}
    trials = [Trial("c", s, "p", "g", "r", bool(y)) for s, each in labels.items() for y in each]
    save_trials(tmp_path / "trials", trials)
    save_file({"default": np.array([[0.2, 0.8, 0.1, 0.3, 0.9, 0.5]])}, tmp_path / "default")
    paper = {"a": [[0, 1, 0.4, 0.3, 1, 0]], "b": [[0, 1, 0.4, 1, 0.3, 0]]}
    save_file({name: np.array(each) for name, each in paper.items()}, tmp_path / "paper")
    inputs = ([tmp_path / name] for name in ("trials", "default", "paper"))
    write_tables(*inputs, [], *(tmp_path / name for name in ("f05", "curves", "prompts")), ["a+b"])

    rows = {(row["split"], row["system"]): row for row in read_table(tmp_path / "f05")}
    figures = [rows["test_unseen", "default"][key] for key in ("threshold", "recall", "F05")]
    assert figures == ["0.5", "0.5", "0.8333"]
    best = [rows["test_unseen", name]["F05_best"] for name in ("default", "a", "b", "a+b")]
    assert best == ["1.0", "0.8333", "0.8333", "1.0"]
    assert rows["one_class", "default"]["F05"] == ""
    assert {row["system"] for row in read_table(tmp_path / "curves")} == {"default", *paper, "a+b"}
