import numpy as np
import pytest

from vivamark.asr.archives import read_matrices, write_matrices
from vivamark.asr.kaldi import KaldiError, run

COPY = ["copy-feats", "ark:-", "ark,t:-"]


def test_a_pipe_passes_its_data_on():
    assert run(COPY, COPY, feed="a [ 1 2 ]\n").split() == ["a", "[", "1", "2", "]"]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_failure_anywhere_in_a_pipe_shows_kaldis_own_message(place, tmp_path):
    commands = [COPY, COPY, COPY]
    commands[place] = ["transform-feats", tmp_path / "absent.mat", "ark:-", "ark,t:-"]
    with pytest.raises(KaldiError, match=r"(?s)transform-feats failed.*Error opening.*absent\.mat"):
        run(*commands, feed="a [ 1 2 ]\n")


def test_matrices_come_back_as_written(tmp_path):
    chance = np.random.default_rng(0)
    matrices = {f"u{n}": chance.normal(size=(n + 1, 3)).astype(np.float32) for n in range(4)}
    write_matrices(tmp_path / "ark", matrices.items())
    found = dict(read_matrices(tmp_path / "ark"))
    assert list(found) == list(matrices)
    assert all(np.array_equal(found[key], matrices[key]) for key in matrices)
