import numpy as np
import pytest
import torch
from scipy.special import softmax

from vivamark.asr.archives import read_alignments, read_model
from vivamark.asr.kaldi import run
from vivamark.asr.training.data.training_set import TrainingSet
from vivamark.asr.training.network import load_network
from vivamark.asr.training.smbr import Denominators, StateMinimumBayesRisk
from vivamark.base.phonetics.pronunciation import SILENCE

SCALE = 0.15


def by_key(path):
    return {key: rest for key, *rest in map(str.split, path.read_text().splitlines())}


@pytest.fixture(scope="module")
def small_lattice(asr, tmp_path_factory):
    """An utterance's key, its lattice, and its expected right frames summed over every path."""
    tmp_path = tmp_path_factory.mktemp("lattice")
    model = asr / "gmm/lda_mllt/model.mdl"
    small, alignments, costs = (tmp_path / name for name in ("small.ark", "alignments", "costs"))
    shorten = ["lattice-to-nbest", "--n=12", f"ark:{asr}/train/denominators/0.ark", "ark:-"]
    run(shorten, ["nbest-to-lattice", "ark:-", f"ark:{small}"])
    tables = [f"ark,t:{alignments}", f"ark,t:{tmp_path}/words", f"ark,t:{costs}"]
    run(shorten, ["nbest-to-linear", "ark:-", *tables])
    references = read_alignments([asr / "train/alignments/0.ark"])
    listed, graph_costs = by_key(alignments), by_key(costs)
    key = next(key for key in references if f"{key}-6" in listed)
    names = [name for name in listed if name.startswith(f"{key}-")]
    paths = np.array([listed[name] for name in names], dtype=int)
    graph = np.array([graph_costs[name][0] for name in names], dtype=float)

    transitions, _ = read_model(model)
    state_of = np.array(transitions.TransitionIdToPdfArray())
    silent = np.array(
        [n > 0 and transitions.TransitionIdToPhone(n) == SILENCE for n in range(len(state_of))]
    )
    reference, times = references[key], np.arange(paths.shape[1])
    right = (state_of[paths] == state_of[reference]) | (silent[paths] & silent[reference])

    def expected_right_frames(likelihoods):
        scores = SCALE * likelihoods[times, state_of[paths]].sum(axis=1) - graph
        return softmax(scores) @ right.sum(axis=1)

    return key, Denominators([small], model, tmp_path, SCALE), paths, expected_right_frames


@pytest.fixture(scope="module")
def data(asr):
    shard = [asr / "train/features/0"], [asr / "train/alignments/0.ark"]
    return TrainingSet(asr / "train/utterances.jsonl", None, *shard, asr / "gmm/lda_mllt")


def test_gradient_agrees_with_finite_differences_over_every_path(small_lattice, data):
    key, lattices, paths, expected_right_frames = small_lattice
    state_of, references = data.state_of, data.alignments
    likelihoods = np.random.default_rng(0).normal(size=(paths.shape[1], data.state_count))
    expected = np.zeros_like(likelihoods)
    for cell in {(t, state) for path in paths for t, state in enumerate(state_of[path])}:
        step = np.zeros_like(likelihoods)
        step[cell] = 1e-4
        rise = expected_right_frames(likelihoods + step) - expected_right_frames(likelihoods - step)
        expected[cell] = rise / 2e-4

    found = lattices.gradients({key: likelihoods}, references, state_of)[key]
    assert np.abs(expected).max() > 1e-3
    assert found == pytest.approx(expected, abs=1e-3 * np.abs(expected).max())


def test_descending_the_loss_raises_the_expected_right_frames(
    asr, small_lattice, data, monkeypatch
):
    key, lattices, _, expected_right_frames = small_lattice
    monkeypatch.setattr(data, "keys", [key])
    network = load_network(asr / "networks/first-cross-entropy").eval()

    def right_frames():
        frames = torch.from_numpy(data.store.for_network(key).frames).float()
        return expected_right_frames((network(frames)[0] - network.log_priors).detach().numpy())

    before = right_frames()
    criterion = StateMinimumBayesRisk(network, data, lattices, smoothing=0)
    loss, _ = next(criterion.losses(np.random.default_rng(0)))
    loss.backward()
    bias = network.states.bias
    step = 0.3 * bias.grad / bias.grad.abs().max()
    bias.data -= step
    descended = right_frames()
    bias.data += 2 * step
    assert right_frames() < before < descended
