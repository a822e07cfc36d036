import numpy as np
import onnxruntime
import pytest

from vivamark.asr.decoding.rescoring import Rescorer
from vivamark.asr.decoding.token_tree import DecoderModel
from vivamark.asr.frontend.front_end import FrontEnd
from vivamark.base.networks.onnx_session import in_floating_point

SAID = ("can", "i", "have", "a", "glass", "of", "water")


@pytest.fixture(scope="module")
def model(asr):
    return DecoderModel(asr / "rescorers/final", threads=1)


@pytest.fixture(scope="module")
def speech(asr, spoken_naturally):
    samples = spoken_naturally(" ".join(SAID))
    return FrontEnd(asr / "front_end", threads=1).for_network(samples, slice(0, len(samples)))


@pytest.mark.parametrize("draft", [SAID, (), ("two", "bikes"), ("can", "we", *SAID[2:], "now")])
def test_the_decoder_proposes_what_was_said_whatever_the_draft(model, speech, draft):
    assert Rescorer(model, speech).propose(0, [draft]) == SAID


def test_a_right_draft_takes_one_pass(model, speech, monkeypatch):
    passes, run = [], model.step.run
    monkeypatch.setattr(model.step, "run", lambda *inputs: passes.append(1) or run(*inputs))
    Rescorer(model, speech).propose(0, [SAID])
    assert len(passes) == 1


def test_a_texts_cost_does_not_depend_on_what_else_was_read(model, speech):
    texts = [SAID, SAID[:-1], ("can", "we", *SAID[2:]), ()]
    alone = [Rescorer(model, speech).costs(0, [text], [np.inf])[0] for text in texts]
    rescorer = Rescorer(model, speech)
    rescorer.propose(0, [("can", "i", "rent", "a", "bike")])
    assert rescorer.costs(0, texts, [np.inf] * 4) == pytest.approx(alone, rel=0.05, abs=0.1)
    assert np.argmin(alone) == 0


def test_the_form_for_a_gpu_computes_the_same_without_integer_operators(asr, speech):
    path, inputs = (
        asr / "rescorers/final/listen.onnx",
        {"speech": speech.frames[:, -1].astype("float32")},
    )
    content = in_floating_point(path)
    assert b"MatMulInteger" not in content
    exact, rounded = (onnxruntime.InferenceSession(m).run(None, inputs)[0] for m in (content, path))
    assert np.linalg.norm(exact - rounded) < 0.05 * np.linalg.norm(exact)
