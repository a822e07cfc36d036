"""Piper's neural voices, for training and measuring the recogniser."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import piper

from vivamark.base.networks.onnx_session import open_session
from vivamark.base.pretrained import fetch_files, pinned


def fetch_voice(voice: str, folder: Path) -> None:
    """`voice` is a name such as en_US-john-medium."""
    model = "/".join([voice.partition("_")[0], *voice.split("-"), f"{voice}.onnx"])
    fetch_files(pinned("rhasspy/piper-voices"), [model, f"{model}.json"], folder)


class PiperVoice:
    """Loads the folder that `fetch_voice` makes."""

    def __init__(self, folder: Path, threads: int | None = None, seed: int = 0) -> None:
        (model,) = folder.rglob("*.onnx")
        config = piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        onnxruntime.set_seed(seed)  # a session takes it when it is opened
        self._voice = piper.PiperVoice(open_session(model, threads), config)
        self.rate: int = config.sample_rate

    def speak(self, text: str, pace: float = 1.0) -> np.ndarray:
        """Float32 samples at `rate`."""
        settings = piper.SynthesisConfig(length_scale=1 / pace, volume=0.7)
        chunks = self._voice.synthesize(f"{text}.", settings)
        return np.concatenate([chunk.audio_float_array for chunk in chunks])
