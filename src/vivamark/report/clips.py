"""A bounded sample of recordings, small enough to embed in the page."""

import base64
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

import av

from vivamark.corpus.audio import read_audio
from vivamark.errors import InputError
from vivamark.report.charts import grouped

RATE = 16000
BIT_RATE = 32000
MAX_SECONDS = 15


@dataclass(frozen=True)
class Clip:
    """`note` says why there is no audio, or not all of it."""

    address: str = ""
    note: str = ""


def sample_clips(
    mistakes: Sequence[Mapping[str, str]], recordings: Mapping[str, Path], count: int
) -> dict[str, Clip]:
    """Clips by Id for the first `count` mistakes, taking each outcome in turn."""
    audible = (row for row in mistakes if row["Id"] in recordings and row["Score"])
    in_turn = chain.from_iterable(zip_longest(*grouped(audible, "outcome").values()))
    ids = [row["Id"] for row in in_turn if row is not None][:count]
    return {id: make_clip(recordings[id]) for id in ids}


def make_clip(recording: Path) -> Clip:
    """MP3, which every browser plays."""
    try:
        samples = read_audio(recording, RATE)
    except InputError as error:
        return Clip(note=f"No audio: {error}")
    if not len(samples):
        return Clip(note="The recording is empty.")
    kept = samples[: MAX_SECONDS * RATE]
    frame = av.AudioFrame.from_ndarray(kept[None], format="fltp", layout="mono")
    frame.sample_rate = RATE
    mp3 = io.BytesIO()
    with av.open(mp3, "w", format="mp3") as container:
        stream = container.add_stream("mp3", rate=RATE, layout="mono", bit_rate=BIT_RATE)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    address = "data:audio/mpeg;base64," + base64.b64encode(mp3.getvalue()).decode()
    return Clip(address, f"The first {MAX_SECONDS} seconds." if len(kept) < len(samples) else "")
