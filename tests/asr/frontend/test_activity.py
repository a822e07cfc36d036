import numpy as np
import pytest

from vivamark.asr.frontend.activity import BLOCK, LONGEST_WINDOW, RATE, active_span, window_edges
from vivamark.asr.training.data.noises import hiss


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("snr_db", [3, 10, 40, np.inf])
def test_speech_is_kept_whole_and_the_noise_around_it_goes(spoken, seed, snr_db):
    chance = np.random.default_rng(seed)
    speech = spoken(chance.choice(["six", "she has two fish", "what time is it"]))
    loud = np.flatnonzero(np.abs(speech) > 0.02) + 3 * RATE
    samples = np.pad(speech, 3 * RATE)
    samples = samples + speech.std() * 10 ** (-snr_db / 20) * hiss(len(samples), chance)
    span = active_span(samples)
    assert loud[0] - RATE < span.start <= loud[0]
    assert loud[-1] <= span.stop < loud[-1] + RATE


@pytest.mark.parametrize("seed", range(12))
def test_steady_noise_holds_no_speech_even_between_digital_silence(seed):
    chance = np.random.default_rng(seed)
    noise = 0.1 * hiss(int(chance.integers(RATE, 30 * RATE)), chance)
    assert active_span(noise) is None
    assert active_span(np.pad(noise, RATE)) is None


def test_a_long_recording_is_cut_in_its_pauses(spoken):
    sentence = spoken("the train to the coast leaves at nine in the morning from the old station")
    samples = np.tile(sentence, 15)
    edges = window_edges(samples)
    assert (edges[0], edges[-1]) == (0, len(samples) // BLOCK)
    assert all(LONGEST_WINDOW // 3 <= length <= LONGEST_WINDOW for length in np.diff(edges))
    assert all(np.abs(samples[edge * BLOCK :][:BLOCK]).max() < 0.01 for edge in edges[:-1])
