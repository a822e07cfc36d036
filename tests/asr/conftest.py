import numpy as np
import pytest
from scipy.signal import resample_poly

from vivamark.asr.frontend.activity import RATE
from vivamark.base.phonetics.espeak import SAMPLE_RATE, speak
from vivamark.base.phonetics.piper import PiperVoice, fetch_voice


@pytest.fixture(scope="session")
def asr(tiny_run):
    """The recogniser's working files after the tiny run."""
    return tiny_run / "work/demo/asr"


@pytest.fixture(scope="session")
def spoken():
    def spoken(text, voice="en-us"):
        samples = resample_poly(np.pad(speak(text, voice), 5000), RATE, SAMPLE_RATE)
        hiss = np.random.default_rng(0).normal(scale=1e-3, size=len(samples))
        return (samples + hiss).astype(np.float32)

    return spoken


@pytest.fixture(scope="session")
def piper_voice(tmp_path_factory):
    folder = tmp_path_factory.mktemp("piper") / "voice"
    fetch_voice("en_US-john-medium", folder)
    return folder


@pytest.fixture(scope="session")
def spoken_naturally(piper_voice):
    """The smallest Whisper makes little of eSpeak NG's voices."""

    def spoken(text):
        voice = PiperVoice(piper_voice, threads=1)
        return resample_poly(np.pad(voice.speak(text), 5000), RATE, voice.rate).astype(np.float32)

    return spoken
