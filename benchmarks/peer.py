"""faster-whisper, the peer of the speech benchmarks, and Whisper's own measure of word errors."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import jiwer
from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel
from transformers.models.whisper.english_normalizer import EnglishTextNormalizer

from vivamark.base.pretrained import fetch_model, locate, pinned, short_name
from vivamark.corpus.audio import read_audio

PEER = "faster-whisper small.en, int8, greedy"
DOWNLOADS = Path("work/_pretrained")
_MODEL = "openai/whisper-small.en"


class FasterWhisper:
    def __init__(self, threads: int, workers: int) -> None:
        converted = DOWNLOADS / f"{short_name(_downloaded())}.ct2"
        if not converted.is_dir():
            converter = TransformersConverter(str(_downloaded()), copy_files=["tokenizer.json"])
            converter.convert(str(converted), quantization="int8")
        self._workers = workers
        self._whisper = WhisperModel(
            str(converted), "cpu", compute_type="int8", cpu_threads=threads, num_workers=workers
        )

    def __call__(self, files: Sequence[Path]) -> list[str]:
        with ThreadPoolExecutor(self._workers) as pool:
            return list(pool.map(self._transcribe, files))

    def _transcribe(self, file: Path) -> str:
        # The peer's quickest setting: no timestamps or second attempts.
        segments, _ = self._whisper.transcribe(
            read_audio(file), "en", beam_size=1, temperature=0, without_timestamps=True
        )
        return " ".join(segment.text for segment in segments)


@cache
def standardised(text: str) -> str:
    """By Whisper's normaliser, for both systems and for the transcriptions."""
    return _normaliser()(text).strip()


def percent_word_errors(said: Sequence[str], heard: Sequence[str]) -> float:
    return 100 * jiwer.wer(*([standardised(text) for text in each] for each in (said, heard)))


@cache
def _normaliser() -> EnglishTextNormalizer:
    return EnglishTextNormalizer(json.loads((_downloaded() / "normalizer.json").read_bytes()))


def _downloaded() -> Path:
    folder = locate(_MODEL, DOWNLOADS)
    if not folder.is_dir():
        fetch_model(pinned(_MODEL), folder)
    return folder
