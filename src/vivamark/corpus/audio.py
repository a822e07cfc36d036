"""Recordings in any usual format, as mono samples."""

import io
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from vivamark.errors import InputError

MAX_SECONDS = 300
_MOST_BAD_PACKETS = 2 / 3  # ffmpeg's own bound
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
    if not file.read(1):
        return np.zeros(0, np.float32)
    file.seek(0)
    stretches, length = [np.zeros(0, np.float32)], 0
    with av.open(file, "r", container_options={"format_whitelist": _FORMATS}) as container:
        # A resampler takes one kind of frame, and an MP3 may change its kind on the way.
        for _, frames in groupby(
            _frames(container), lambda f: (f.rate, f.layout.name, f.format.name)
        ):
            resampler, pieces = av.AudioResampler(format="flt", rate=rate), []
            for piece in chain.from_iterable(map(resampler.resample, chain(frames, [None]))):
                pieces.append(piece.to_ndarray().reshape(piece.samples, -1))
                if (length := length + piece.samples) > max_seconds * rate:
                    return np.zeros(length, np.float32)
            if pieces:
                stretches.append(_mono(np.concatenate(pieces)))
    return np.concatenate(stretches)


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    """Of the default track. As in the `ffmpeg` program, a few bad packets are passed over."""
    stream = container.streams.best("audio")
    if not isinstance(stream, av.AudioStream):
        raise ValueError("no audio track")
    good = bad = 0
    for packet in container.demux(stream):
        try:
            yield from stream.decode(packet)
            good += bool(packet.size)
        except av.FFmpegError:
            bad += 1
    if bad > _MOST_BAD_PACKETS * (good + bad):
        raise ValueError("mostly damaged")


def _mono(channels: np.ndarray) -> np.ndarray:
    """In FFmpeg's own mix the gain depends on the layout, and an inverted channel cancels."""
    agreement = channels[:, channels.var(axis=0).argmax()] @ channels
    return (channels * np.where(agreement < 0, np.float32(-1), np.float32(1))).mean(axis=1)
