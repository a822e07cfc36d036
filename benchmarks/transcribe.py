"""Open decoding beside faster-whisper: from audio file to words, with the models loaded."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel

from benchmarks.recordings import percent_word_errors, read_aloud_test
from benchmarks.timing import Timing
from vivamark import Assessor
from vivamark.base.machine import available_cores
from vivamark.corpus.audio import read_audio

RECORDINGS = 42
PEER = "faster-whisper small, int8, greedy"
_CONVERTED = Path("work/_pretrained/faster-whisper-small")


def measure(data: Path | None, model: Path) -> list[Timing]:
    """`transcribe` gives each core a recording of its own; `transcribe-one` gives one them all."""
    if not (data and (model / "asr").is_dir()):
        return []
    everything = read_aloud_test(data)
    responses = everything[:: len(everything) // RECORDINGS]
    files = [response.recording for response in responses]
    cores = available_cores()
    timings = []
    for name, workers in {"transcribe": cores, "transcribe-one": 1}.items():
        ours_s, ours = _timed(_vivamark(model, workers), files)
        peer_s, theirs = _timed(_faster_whisper(cores // workers, workers), files)
        note = (
            f"{len(files)} read_aloud test recordings, {workers} at a time on {cores} cores; "
            f"WER {percent_word_errors(responses, ours):.1f}% with the model in {model}, "
            f"{percent_word_errors(responses, theirs):.1f}% for the peer"
        )
        timings.append(Timing(name, PEER, ours_s, peer_s, note))
    return timings


Transcriber = Callable[[list[Path]], list[str]]


def _timed(transcribe: Transcriber, files: list[Path]) -> tuple[float, list[str]]:
    transcribe(files[:2])
    start = time.perf_counter()
    texts = transcribe(files)
    return time.perf_counter() - start, texts


def _vivamark(model: Path, workers: int) -> Transcriber:
    assessor = Assessor(model, workers=workers)
    return lambda files: [hypotheses[0].text for hypotheses in assessor.transcribe_all(files)]


def _faster_whisper(threads: int, workers: int) -> Transcriber:
    if not _CONVERTED.is_dir():
        converter = TransformersConverter("openai/whisper-small", copy_files=["tokenizer.json"])
        converter.convert(str(_CONVERTED), quantization="int8")
    whisper = WhisperModel(
        str(_CONVERTED), "cpu", compute_type="int8", cpu_threads=threads, num_workers=workers
    )

    def one(file: Path) -> str:
        # The peer's quickest setting: no language detection, timestamps or second attempts.
        segments, _ = whisper.transcribe(
            read_audio(file), "en", beam_size=1, temperature=0, without_timestamps=True
        )
        return " ".join(segment.text for segment in segments)

    def transcribe(files: list[Path]) -> list[str]:
        with ThreadPoolExecutor(workers) as pool:
            return list(pool.map(one, files))

    return transcribe
