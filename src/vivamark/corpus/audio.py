"""Recordings in any usual format, as mono samples."""

import io
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from vivamark.errors import InputError

MAX_SECONDS = 300
# Playlists are left out: FFmpeg would open the files and addresses that they list.
_FORMATS = "wav,w64,flac,mp3,ogg,matroska,webm,mov,mp4,m4a,aac,aiff,au,caf,amr,asf,nistsphere"


def read_audio(
    source: Path | bytes, rate: int = 16000, max_seconds: int = MAX_SECONDS
) -> np.ndarray:
    """Float32 samples with full scale at 1. An empty file has none."""
    name = "the recording" if isinstance(source, bytes) else f'the recording "{source}"'
    try:
        # FFmpeg gets an open file, since it would take some names for protocols.
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            samples = _decode(file, rate, max_seconds)
    except (av.FFmpegError, IndexError, ValueError):
        raise InputError(f"{name} is damaged or is not audio. Export it again as WAV.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read ({error.strerror}).") from None
    if len(samples) > max_seconds * rate:
        raise InputError(f"{name} is longer than the limit of {max_seconds} seconds. Cut it.")
    if not np.isfinite(samples).all():
        raise InputError(f"{name} is damaged: some samples are not numbers.")
    return samples


def _decode(file: BinaryIO, rate: int, max_seconds: int) -> np.ndarray:
    """Stops as soon as the length limit is passed."""
    pieces = [np.zeros(0, np.float32)]
    if not file.read(1):
        return pieces[0]
    file.seek(0)
    length = 0
    # Channels are averaged here: FFmpeg's own mix has a gain that depends on the layout.
    resampler = av.AudioResampler(format="flt", rate=rate)
    options = {"format_whitelist": _FORMATS}
    with av.open(file, "r", container_options=options) as container:
        for frame in chain(container.decode(container.streams.audio[0]), [None]):
            for piece in resampler.resample(frame):
                pieces.append(piece.to_ndarray().reshape(piece.samples, -1).mean(axis=1))
                length += piece.samples
            if length > max_seconds * rate:
                break
    return np.concatenate(pieces)
