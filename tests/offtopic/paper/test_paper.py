"""The paper's networks, their training loop and their ensembles."""

import random

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file
from torch.nn import functional

from vivamark.base.networks import fitting
from vivamark.corpus.tables import read_table
from vivamark.errors import InputError
from vivamark.evaluation.offtopic.metrics import curve
from vivamark.offtopic.paper.attention import BiLSTM, drop_prompts
from vivamark.offtopic.paper.augmentation import easy_variant, wordnet_synonyms
from vivamark.offtopic.paper.ensemble import TrialBatches, score_systems
from vivamark.offtopic.paper.grid import resizing
from vivamark.offtopic.paper.systems import build_network
from vivamark.offtopic.paper.training import Examples, fit, train_system
from vivamark.offtopic.paper.vocabulary import Vocabulary
from vivamark.offtopic.training.records import Trial, load_trials
from vivamark.workflow.topic_systems import chosen_systems


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def system(settings):
    def entry(name, preset="small", **changes):
        return chosen_systems(settings["paper"] | {"run": [name], "preset": preset})[name] | changes

    return entry


def built(entry, answers):
    torch.manual_seed(0)
    words = Vocabulary(answers)
    network = build_network(entry, words, answers)
    return network, Examples(answers, words, network.content_only)


def parts_changed(network, train):
    before = {name: value.clone() for name, value in network.named_parameters()}
    train()
    assert all(value.isfinite().all() for value in network.parameters())
    return {
        n.split(".")[0] for n, value in network.named_parameters() if not value.equal(before[n])
    }


READERS = {"embedding", "prompt_encoder", "response_encoder", "response_attention"}


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("atm", {*READERS, "classifier"}),
        ("hatm", {*READERS, "classifier", "prompt_attention"}),
        ("sgm", {"embedding", "resnet", "output"}),
        ("sgm-idf", {"embedding", "resnet", "output"}),
        ("msgm", {"embedding", "resnet", "output"}),
    ],
)
def test_each_model_of_the_paper_preset_takes_an_optimiser_step(system, answers, name, parts):
    network, examples = built(
        system(name, "paper"), answers[::22] if "atm" in name else answers[::33]
    )
    if "resnet" in parts:
        assert 58e6 < sum(each.numel() for each in network.resnet.parameters()) < 59e6
        assert network.images(next(examples.batches(1, [0]))[0]).shape[2:] == (180, 180)
    else:
        assert network.response_encoder.forwards.hidden_size == 200
    assert parts_changed(network, lambda: fit(network, examples, 3, seed=0)) == parts


@pytest.mark.parametrize(
    ("stage", "parts"),
    [
        ("prompt_attention_epochs", {"prompt_attention"}),
        ("joint_epochs", {*READERS, "prompt_attention"}),
    ],
)
def test_each_stage_of_the_hatm_trains_its_own_parts(system, answers, stage, parts):
    epochs = {"atm_epochs": 0, "prompt_attention_epochs": 0, "joint_epochs": 0, stage: 1}
    network, examples = built(system("hatm", **epochs), answers)
    assert parts_changed(network, lambda: fit(network, examples, 64, seed=0)) == parts


def test_prompt_attention_omits_the_own_prompt_and_renormalises_after_dropout(system, answers):
    network, _ = built(system("hatm"), answers)
    memory = network.embed_prompts(network.memory_words)
    weights = network.recall(memory, memory, network.memory_groups)
    assert not weights.diagonal().any()
    assert torch.allclose(weights.sum(dim=1), torch.tensor(1.0))
    assert 0.4 < (weights > 0).float().mean() < 0.56
    assert network.recall(memory, memory, None).all()
    assert drop_prompts(torch.eye(50, dtype=torch.bool)).diagonal().all()


def test_the_bilstm_agrees_with_torchs_on_padded_rows():
    ours, theirs = BiLSTM(3, 4), torch.nn.LSTM(3, 4, bidirectional=True)
    reverse = {f"{name}_reverse": value for name, value in ours.backwards.state_dict().items()}
    theirs.load_state_dict(ours.forwards.state_dict() | reverse)
    words = torch.randn(2, 6, 3)
    states, final = ours(words, torch.tensor([6, 4]))
    expected, (last, _) = theirs(words[1, :4])
    assert torch.allclose(states[1, :4], expected, atol=1e-6)
    assert torch.allclose(final[1], last.flatten(), atol=1e-6)


@pytest.mark.parametrize("shape", [(1, 1), (3, 7), (20, 11)])
def test_resizing_is_bilinear(shape):
    grid = torch.randn(20, 20)
    down, across = resizing(torch.tensor(shape), 20, 8)
    expected = functional.interpolate(grid[None, None, : shape[0], : shape[1]], 8, mode="bilinear")
    assert torch.allclose(down @ grid @ across.T, expected[0, 0], atol=1e-5)


def test_negatives_are_one_for_one_and_fresh_each_epoch(answers):
    words = Vocabulary(answers)
    examples = Examples(answers, words, False, paraphrases={answers[0].prompt: ["guitar"]})
    epochs = []
    for epoch in range(3):
        [(batch, off_topic)] = examples.batches(len(answers), [0, epoch])
        own, other = batch.groups.chunk(2)
        assert off_topic.sum() == len(answers) == len(off_topic) / 2
        assert (own != other).all()
        epochs.append(sorted(zip(own.tolist(), other.tolist(), strict=True)))
        paraphrased = (batch.prompts != 0).sum(dim=1) == 1
        assert set(batch.groups[paraphrased].tolist()) == {0}
    assert epochs[0] != epochs[1] != epochs[2]


def test_eda_uses_four_operations_on_a_tenth_of_the_words():
    synonyms = wordnet_synonyms(["car", "the", "zzyzx"])
    assert list(synonyms) == ["car"]
    assert "automobile" in synonyms["car"]
    words, chance = [*"bcdefghij", "car"], random.Random(0)
    variants = [easy_variant(words, synonyms, 0.1, chance) for _ in range(50)]
    changes = {(len(each) - 10, len(set(each) - set(words))) for each in variants}
    assert changes == {(0, 1), (1, 1), (0, 0), (-1, 0)}  # replace, insert, swap, delete
    assert words not in variants


@pytest.mark.parametrize("name", ["hatm-pd", "msgm"])
def test_interrupted_training_resumes_to_the_same_weights(
    system, prepared, tmp_path, monkeypatch, name
):
    def train(weights):
        entry, table = system(name, atm_epochs=1, epochs=3), prepared / "training.tsv"
        train_system(
            table, [], tmp_path / weights, entry, 1, "1", 1, tmp_path / f"{weights}.resume"
        )
        return (tmp_path / weights).read_bytes()

    whole, save, saved = train("whole"), fitting.save_checkpoint, []

    def stop_after_two(path, state):
        save(path, state)
        saved.append(state["epochs"])
        if state["epochs"] == 2:
            raise InterruptedError

    monkeypatch.setattr(fitting, "save_checkpoint", stop_after_two)
    with pytest.raises(InterruptedError):
        train("resumed")
    assert train("resumed") == whole
    assert saved[:3] == [1, 2, 3]


def test_ensembles_are_scored_and_the_grid_model_learns(system, prepared, tmp_path):
    systems = {"hatm": system("hatm-pd", atm_epochs=1), "msgm": system("msgm", epochs=8, batch=16)}
    members = [tmp_path / name / member for name in systems for member in "12"]
    table, test = prepared / "training.tsv", prepared / "test.json"
    for weights in members:
        weights.parent.mkdir(exist_ok=True)
        train_system(table, [], weights, systems[weights.parent.name], 1, weights.name, 1)
    outputs = [tmp_path / name for name in ("scores", "distances", "grid", "attention")]
    score_systems(table, members, [test], *outputs, systems, 1)

    scores = load_file(outputs[0])
    assert all(not np.allclose(*each) for each in scores.values())
    off_topic = np.array([trial.off_topic for trial in load_trials(test)])
    assert curve(scores["msgm"].mean(axis=0), off_topic).f05.max() > 0.9
    distances, grid, attention = map(read_table, outputs[1:])
    assert {row["system"] for row in distances} == {"hatm", "hatm+msgm"}
    assert max(float(row["similarity"]) for row in grid) == 1
    assert sum(float(row["weight"]) for row in attention) == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize("name", ["hatm", "sgm-idf"])
def test_scores_are_finite_and_do_not_depend_on_the_batch(system, answers, name):
    network, words = built(system(name), answers)[0].eval(), Vocabulary(answers)
    texts = ["", "what is it", "guitar " * 400, answers[0].response]
    trials = [Trial("", "", prompt, "", said, False) for prompt in texts for said in texts]
    together = TrialBatches(trials, words, network.content_only).score(network)
    alone = [TrialBatches([one], words, network.content_only).score(network)[0] for one in trials]
    assert np.isfinite(together).all()
    assert together == pytest.approx(alone, abs=1e-5)


def test_an_unknown_system_or_network_is_named(settings):
    with pytest.raises(InputError, match="no system htam"):
        chosen_systems(settings["paper"] | {"run": ["htam"]})
    own = {"run": ["own"], "systems": {"own": {"network": "absent:build", "sizes": "grid"}}}
    with pytest.raises(InputError, match="absent:build"):
        chosen_systems(settings["paper"] | own)
