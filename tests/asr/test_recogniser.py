from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from vivamark import Assessor
from vivamark.asr.frontend.activity import RATE
from vivamark.asr.lang import graph
from vivamark.asr.recogniser import Recogniser
from vivamark.asr.training.data.noises import hiss
from vivamark.base.phonetics.pronunciation import dictionary
from vivamark.corpus.audio import read_audio
from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Exercise
from vivamark.grading import reasons


@pytest.fixture(scope="module")
def recogniser(asr):
    return Recogniser(asr / "recogniser", threads=1)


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


def test_hypotheses_differ_and_each_word_has_its_place_in_time(recogniser, spoken):
    samples = spoken("can i rent two bikes")
    found = recogniser.transcribe(samples, 5)
    assert len({each.text for each in found}) == len(found)
    for each in found:
        edges = [edge for span in each.times for edge in span]
        assert len(each.times) == len(each.confidences) == len(each.text.split())
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(samples) / RATE for edge in edges)


def test_words_that_training_never_met_are_told_apart(recogniser, asr, spoken):
    things = ("pelican", "dinosaur", "flimbot")
    assert not set(things) & set((asr / "graphs/final/words").read_text().split())
    exercise = Exercise("new", tuple(f"i have lost my {thing}" for thing in things))
    for response in exercise.responses:
        found = recogniser.recognise(spoken(response), exercise)
        assert next(each.text for each in found if each.text in exercise.responses) == response


@pytest.fixture(scope="module")
def assessor(tiny_model, tmp_path_factory):
    grammar = tmp_path_factory.mktemp("grammar") / "grammar.csv"
    grammar.write_text("Prompt,Response\nrent,can i rent two bikes\n")
    return Assessor(tiny_model, grammar, threads=1)


def test_the_sentence_is_heard_and_scores_above_its_errors(assessor, spoken):
    said = ("can i rent two bikes", "can rent two bikes", "can i not rent two bikes")
    right, *wrong = (assessor.grade("rent", recording=spoken(each)) for each in said)
    assert right.hypothesis == said[0]
    assert right.score > max(each.score for each in wrong)


@pytest.mark.parametrize("around", ["noise throughout", "room noise", "digital silence"])
def test_noise_and_silence_around_the_sentence_do_not_change_its_words(assessor, spoken, around):
    speech, chance = spoken("can i rent two bikes"), np.random.default_rng(0)
    samples = speech if around == "noise throughout" else np.pad(speech, 3 * RATE)
    decibels = {"noise throughout": 10, "room noise": 25, "digital silence": np.inf}[around]
    samples = samples + speech.std() * 10 ** (-decibels / 20) * hiss(len(samples), chance)
    assert assessor.grade("rent", recording=samples).hypothesis == "can i rent two bikes"


def test_word_times_count_from_the_start_of_the_recording(recogniser, spoken):
    speech = spoken("can i rent two bikes")
    early, late = (recogniser.transcribe(np.pad(speech, n * RATE))[0].times for n in (1, 4))
    assert np.subtract(late, early) == pytest.approx(3, abs=0.05)


def noises():
    chance, time = np.random.default_rng(0), np.arange(3 * RATE) / RATE
    white = chance.normal(scale=0.1, size=len(time))
    swell = np.sin(np.pi * time / 1.5) ** 4
    return {
        "silence": np.zeros(len(time)),
        "nothing": np.zeros(0),
        "20 ms": white[: RATE // 50],
        "hiss": white,
        "hum": 0.3 * np.sin(2 * np.pi * 50 * time),
        "bursts": white * (np.sin(2 * np.pi * 2 * time) > 0),
        "beeps": 0.3 * np.sin(2 * np.pi * 880 * time) * (np.sin(2 * np.pi * time) > 0),
        "breathing": np.convolve(white, np.hanning(9), "same") * (swell + 0.01),
        "typing": white * (np.exp(-(time % 0.17) * 300) + 0.003),
    }


@pytest.mark.parametrize("kind", noises())
def test_a_sound_that_is_not_speech_has_no_words(kind, assessor):
    decision = assessor.grade("rent", recording=noises()[kind].astype(np.float32))
    assert (decision.judgement, decision.hypothesis) == ("reject", "")
    assert decision.reason == reasons.NO_SPEECH


@pytest.mark.parametrize(
    ("said", "voice"),
    [
        ("Kann ich zwei Velos mieten", "de"),
        ("when does the library open", "en-us"),
        ("can rent two bikes", "en-us"),
        ("can i not rent two bikes", "en-us"),
        ("can i rent a car and two bikes", "en-us"),
    ],
)
def test_other_words_are_neither_accepted_nor_repaired(said, voice, assessor, spoken):
    decision = assessor.grade("rent", recording=spoken(said, voice))
    assert decision.judgement == "reject"
    assert decision.hypothesis != "can i rent two bikes"


def test_the_response_is_found_among_twenty_thousand(recogniser, spoken):
    words = [word for word in sorted(dictionary()) if word.isalpha()][::30]
    chance = np.random.default_rng(0)
    others = (" ".join(row) for row in chance.choice(words, size=(19_999, 5)))
    exercise = Exercise("many", (*others, "can i rent two bikes"))
    found = recogniser.recognise(spoken("can i rent two bikes"), exercise)
    assert found[0].text == "can i rent two bikes"


def test_a_passage_is_heard_across_its_windows(recogniser, spoken):
    sentences = ["can i rent two bikes", "i have lost my umbrella"] * 6
    samples = np.concatenate([spoken(each) for each in sentences])
    assert len(samples) > 19 * RATE
    passage = " ".join(sentences)
    assert recogniser.recognise(samples, Exercise("long", (passage,)))[0].text == passage


def test_threads_that_share_a_recogniser_each_hear_their_own_recording(recogniser, asr):
    grammar = read_grammar(asr.parent / "corpus/grammar.tsv")
    responses = load_responses(asr.parent / "corpus/st3.tsv")[:12]

    def hear(response):
        samples = read_audio(response.recording)
        return recogniser.recognise(samples, grammar[response.prompt]), recogniser.transcribe(
            samples
        )

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(hear, responses))
    assert together == list(map(hear, responses))
    assert len({prompted[0].text for prompted, _ in together}) > 6


def test_the_folders_own_pronunciations_hold_if_the_installed_ones_change(asr, spoken, monkeypatch):
    samples = spoken("can i rent two bikes")
    before = Recogniser(asr / "recogniser", threads=1).transcribe(samples)[0]
    monkeypatch.setattr(graph, "pronunciations", lambda word: ((5, 6),))
    after = Recogniser(asr / "recogniser", threads=1).transcribe(samples)[0]
    assert (after.text, after.times) == (before.text, before.times)


def test_words_that_the_graph_lacks_become_candidates(recogniser, asr, spoken_naturally):
    assert "elephant" not in (asr / "graphs/final/words").read_text().split()
    found = recogniser.transcribe(spoken_naturally("i would like an elephant"), 20)
    assert any("elephant" in each.text.split() for each in found)
