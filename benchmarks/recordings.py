"""The recordings that the speech benchmarks use, and the word error rate on them."""

from collections.abc import Sequence
from pathlib import Path

import jiwer

from vivamark.corpus.records import Response
from vivamark.corpus.responses import read_responses
from vivamark.corpus.text import normalise


def read_aloud_test(data: Path) -> list[Response]:
    return read_responses(data / "read_aloud/test.csv", data / "read_aloud/audio")


def percent_word_errors(responses: Sequence[Response], texts: Sequence[str]) -> float:
    said = [response.transcription for response in responses]
    return 100 * jiwer.wer(said, [normalise(text) for text in texts])
