"""Features from a pretrained Whisper encoder, fifty frames a second."""

from pathlib import Path

import numpy as np

from vivamark.base.networks.onnx_session import open_session

_WINDOW, _HOP = 400, 160
FRAMES_A_SECOND = 50


class SpeechEncoder:
    """Reads up to 30 seconds, without the padding to that length that Whisper was trained on."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._session = open_session(folder / "encoder.onnx", threads, gpu=True)
        self._filters = np.load(folder / "mel_filters.npy")
        self._window = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)

    def __call__(self, samples: np.ndarray) -> np.ndarray:
        """Frames x layers x width, in half precision, as the training archives store them."""
        return self._session.run(None, {"mel": self.log_mel(samples).T})[0].astype(np.float16)

    def log_mel(self, samples: np.ndarray) -> np.ndarray:
        """Whisper's input, cut to an even number of frames."""
        padded = np.pad(samples, _WINDOW // 2, mode="reflect")
        frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP]
        frames = frames[: len(samples) // (2 * _HOP) * 2]
        power = np.abs(np.fft.rfft(frames * self._window)) ** 2
        mel = np.log10(np.maximum(power @ self._filters, 1e-10))
        return (np.maximum(mel, mel.max() - 8) + 4) / 4
