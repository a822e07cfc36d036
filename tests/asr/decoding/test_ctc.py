import numpy as np
import pytest
import torch

from vivamark.asr.decoding.ctc import ctc_costs


@pytest.mark.parametrize("seed", range(10))
def test_costs_are_those_of_torch(seed):
    chance = np.random.default_rng(seed)
    scores = torch.tensor(chance.normal(scale=2, size=(chance.integers(20, 400), 5))).log_softmax(1)
    sequences = [chance.integers(1, 5, size=length).tolist() for length in (0, 1, 4, 9, 0)]
    expected = [
        torch.nn.functional.ctc_loss(
            scores, torch.tensor(labels, dtype=int), [len(scores)], [len(labels)], reduction="sum"
        ).item()
        for labels in sequences
    ]
    assert ctc_costs(scores.numpy(), sequences) == pytest.approx(expected, rel=1e-4)
