import pytest
from safetensors.torch import load_file

from vivamark.asr.training.cross_entropy import train_cross_entropy
from vivamark.asr.training.network import NetworkShape
from vivamark.base.networks import fitting


def test_training_that_was_cut_off_resumes_to_the_same_weights(asr, tmp_path, monkeypatch):
    def train(name, checkpoint=None):
        train_cross_entropy(
            utterances=asr / "train/utterances.jsonl",
            held_out=None,
            features=[asr / "train/features/0"],
            alignments=[asr / "train/alignments/0.ark"],
            gmm=asr / "gmm/lda_mllt",
            start=None,
            folder=tmp_path / name,
            shape=NetworkShape(width=16, dilations=(1,), dropout=0.2, ctc_weight=1),
            epochs=3,
            learning_rate=0.01,
            seed=1,
            checkpoint=checkpoint,
        )
        return {
            k: v.tolist() for k, v in load_file(tmp_path / name / "weights.safetensors").items()
        }

    saved, save = [], fitting.save_checkpoint

    def save_then_stop(path, state):
        save(path, state)
        saved.append(state["epochs"])
        if saved == [1, 2]:
            raise KeyboardInterrupt

    whole = train("whole")
    monkeypatch.setattr(fitting, "save_checkpoint", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        train("resumed", tmp_path / "checkpoint")
    assert train("resumed", tmp_path / "checkpoint") == whole
    assert saved == [1, 2, 3]
