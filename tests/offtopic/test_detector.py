"""The default detector, with its real encoders."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from pydantic import TypeAdapter
from safetensors.numpy import load_file
from transformers import AutoModel

from vivamark.base.pretrained import fetch_model
from vivamark.corpus.records import Exercise
from vivamark.evaluation.offtopic.scoring import score_default
from vivamark.offtopic import detector as detector_module
from vivamark.offtopic.cohort import sentence_vector, unit
from vivamark.offtopic.detector import Detector
from vivamark.offtopic.encoder import MAX_WINDOWS, WINDOW_TOKENS, Encoder
from vivamark.offtopic.training.corpus import GENERAL_ANSWERS
from vivamark.offtopic.training.export import export_encoder
from vivamark.offtopic.training.fitting import DetectorSettings, train_detector
from vivamark.offtopic.training.records import load_trials

ANSWERS = {
    "How do you get to the office?": "usually by underground but when it is sunny i walk there",
    "Which dessert do you like most?": "er chocolate cake with cream my mother bakes it for me",
    "Why do leaves turn yellow in autumn?": "the tree stops making green chlorophyll in the cold",
    "What should a firm do when its profits fall?": "cut the costs and find some new customers",
}
PROMPTS = [prompt for prompt in ANSWERS for _ in ANSWERS]
RESPONSES = [*ANSWERS.values()] * len(ANSWERS)


@pytest.fixture(scope="module")
def folder(settings, prepared, tmp_path_factory):
    work = tmp_path_factory.mktemp("default")
    exported = []
    for number, entry in enumerate(settings["default"]["encoders"]):
        fetch_model(entry["model"], work / f"model-{number}")
        exported.append(work / f"exported-{number}")
        export_encoder(work / f"model-{number}", exported[-1])
    chosen = TypeAdapter(DetectorSettings).validate_python(
        settings["default"] | {"misheard_share": 0.5}
    )
    train_detector(
        prepared / "training.tsv", exported, GENERAL_ANSWERS, work / "detector", chosen, 1, 1
    )
    return work / "detector"


@pytest.fixture(scope="module")
def detector(folder):
    return Detector(folder, threads=2)


def test_eight_bit_vectors_are_close_to_the_models_own(folder):
    [ours] = Encoder(folder / "encoder-0").encode([RESPONSES[0]])
    exact = AutoModel.from_pretrained(folder.parent / "model-0")(torch.tensor(ours.tokens)[None])
    assert sentence_vector(ours) @ unit(exact[0][0].mean(dim=0).numpy(force=True)) > 0.99


def test_a_long_text_is_read_in_windows_up_to_the_limit(folder):
    texts = ["one " * 300 + "zebra", "one " * 300 + "apple", "one " * 9000]
    zebra, apple, endless = Encoder(folder / "encoder-0").encode(texts)
    assert zebra.states.shape == (301 + 2 * 2, 384)
    assert not np.array_equal(zebra.states, apple.states)
    assert len(endless.states) == MAX_WINDOWS * WINDOW_TOKENS


def test_unseen_prompts_of_the_corpus_are_judged_rightly(folder, prepared, tmp_path):
    score_default(folder, prepared / "test.json", tmp_path / "scores", 1)
    truth = [trial.off_topic for trial in load_trials(prepared / "test.json")]
    assert (load_file(tmp_path / "scores")["default"][0] > 0.5).tolist() == truth


def test_prompts_unlike_the_corpus_are_judged_rightly(detector):
    scores = detector.score(PROMPTS, RESPONSES).reshape(4, 4)
    assert (scores.diagonal() < 0.5).all()
    assert (scores[~np.eye(4, dtype=bool)] > 0.5).all()


def test_a_score_depends_on_its_pair_alone(folder, detector, monkeypatch):
    prompts = PROMPTS + PROMPTS[:3]
    responses = [*RESPONSES, "i take the bus", "i take the train", "i like the cake"]
    together = detector.score(prompts, responses).tolist()
    monkeypatch.setattr(detector_module, "_PROMPT_BYTES_KEPT", 0)
    fresh = Detector(folder, threads=1)
    assert [fresh.score([p], [r])[0] for p, r in zip(prompts, responses, strict=True)] == together


def test_capitals_punctuation_and_digits_change_nothing(detector):
    written, spoken = detector.score(PROMPTS[:2], ["I’d take 2 buses.", "i'd take two buses"])
    assert written == spoken


def test_silence_and_an_echo_are_off_topic(detector):
    assert detector.score(PROMPTS[:3], ["", "umm", PROMPTS[0]]).tolist() == [1, 1, 1]


def test_odd_texts_get_a_probability(detector):
    texts = ["", "?", "is it the", "東京 😀", "qqqzx"]
    scores = detector.score([p for p in texts for _ in texts], texts * len(texts))
    assert ((scores >= 0) & (scores <= 1)).all()
    assert len(detector.score([], [])) == 0


def test_an_exercise_is_judged_by_its_english(detector):
    exercise = Exercise("Frag: ein Stadtplan", ("a map please",), "Ask for: a (map | plan)")
    said = [
        "A map, please.",
        "can i have map of the town",
        "my brother is nine",
        "frag ein stadtplan",
    ]
    listed, close, other, echo = detector.score_exercises([exercise] * 4, said)
    assert listed == 0 < close < 0.5 < other < echo == 1


def test_the_folder_holds_no_pickle_and_loads_without_torch(folder):
    kinds = {Path(file).suffix for file in folder.rglob("*") if file.is_file()}
    assert kinds == {".json", ".onnx", ".safetensors"}
    script = (
        "import sys; from vivamark.offtopic.detector import Detector;"
        "Detector(sys.argv[1]).score(['Why?'], ['it rained']);"
        "sys.exit(bool({'torch', 'transformers', 'sklearn'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script, folder], check=True)
