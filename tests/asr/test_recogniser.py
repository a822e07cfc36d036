import numpy as np
import pytest
from scipy.signal import resample_poly

from vivamark import Assessor
from vivamark.asr.decoding.ranking import Candidate
from vivamark.asr.decoding.rescoring import Rescorer
from vivamark.asr.frontend.front_end import RATE, FrontEnd
from vivamark.asr.recogniser import Recogniser
from vivamark.base.phonetics.espeak import SAMPLE_RATE, speak
from vivamark.corpus.audio import read_audio
from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Exercise


@pytest.fixture(scope="module")
def recogniser(asr):
    return Recogniser(asr / "recogniser", threads=1)


def spoken(text, voice="en-us"):
    samples = resample_poly(np.pad(speak(text, voice), 5000), RATE, SAMPLE_RATE)
    hiss = np.random.default_rng(0).normal(scale=1e-3, size=len(samples))
    return (samples + hiss).astype(np.float32)


def test_it_hears_a_recording_as_the_workflow_did(recogniser, asr):
    grammar = read_grammar(asr.parent / "corpus/grammar.tsv")
    prompted, unprompted = (read_nbest(asr / f"st3{n}.nbest.tsv") for n in ("", "/rescored"))
    for response in load_responses(asr.parent / "corpus/st3.tsv")[:6]:
        samples = read_audio(response.recording)
        for found, expected in [
            (recogniser.recognise(samples, grammar[response.prompt]), prompted[response.id]),
            (recogniser.transcribe(samples, 10), unprompted[response.id]),
        ]:
            assert [each.text for each in found] == [each.text for each in expected]
            assert found[0].posterior == pytest.approx(expected[0].posterior, abs=1e-3)


def test_hypotheses_differ_and_each_word_has_its_place_in_time(recogniser):
    samples = spoken("can i rent two bikes")
    found = recogniser.transcribe(samples, 5)
    assert len({each.text for each in found}) == len(found)
    for each in found:
        edges = [edge for span in each.times for edge in span]
        assert len(each.times) == len(each.confidences) == len(each.text.split())
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(samples) / RATE for edge in edges)


def test_words_that_training_never_met_are_told_apart(recogniser, asr):
    things = ("pelican", "dinosaur", "flimbot")
    assert not set(things) & set((asr / "graphs/final/words").read_text().split())
    exercise = Exercise("new", tuple(f"i have lost my {thing}" for thing in things))
    for response in exercise.responses:
        found = recogniser.recognise(spoken(response), exercise)
        assert next(each.text for each in found if each.text in exercise.responses) == response


@pytest.fixture(scope="module")
def assessor(tiny_model, tmp_path_factory):
    grammar = tmp_path_factory.mktemp("grammar") / "grammar.csv"
    grammar.write_text("Prompt,Response\nlost,i have lost my umbrella\n")
    return Assessor(tiny_model, grammar, threads=1)


def test_the_sentence_is_accepted(assessor):
    assert assessor.grade("lost", recording=spoken("i have lost my umbrella")).judgement == "accept"


def noises():
    chance, time = np.random.default_rng(0), np.arange(3 * RATE) / RATE
    hiss = chance.normal(scale=0.1, size=len(time))
    return {
        "silence": np.zeros(len(time)),
        "nothing": np.zeros(0),
        "20 ms": spoken("two")[RATE // 2 : RATE // 2 + RATE // 50],
        "hiss": hiss,
        "hum": 0.3 * np.sin(2 * np.pi * 50 * time),
        "bursts": hiss * (np.sin(2 * np.pi * 2 * time) > 0),
        "beeps": 0.3 * np.sin(2 * np.pi * 880 * time) * (np.sin(2 * np.pi * time) > 0),
        "german": spoken("Ich habe meinen Schirm verloren", "de"),
        "another sentence": spoken("when does the library open"),
    }


@pytest.mark.parametrize("kind", noises())
def test_nothing_but_the_sentence_is_accepted_or_heard_as_it(kind, assessor):
    decision = assessor.grade("lost", recording=noises()[kind].astype(np.float32))
    assert decision.judgement == "reject"
    assert decision.hypothesis != "i have lost my umbrella"


def test_a_long_recording_is_rescored_as_the_sum_of_its_windows(asr):
    rescorer = Rescorer(asr / "rescorer", threads=1)
    encoder = FrontEnd(asr / "front_end", threads=1)
    window = encoder.for_network(np.resize(spoken("two bikes"), 20 * RATE))[:, -1]

    def said(text, *starts):
        return Candidate(text, [(start, start + 0.5) for start in starts], 0, 0)

    whole = rescorer.costs(np.vstack([window, window]), [said("two bikes ten", 1, 2, 21)])
    parts = [rescorer.costs(window, [part]) for part in (said("two bikes", 1, 2), said("ten", 1))]
    assert whole == pytest.approx(sum(parts))
