"""The default detector: P(off topic) for any prompt and response."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vivamark.corpus.records import Exercise
from vivamark.offtopic.encoder import Encoder
from vivamark.offtopic.text import exercise_prompt, is_no_answer, spoken_words


def cosines(encoder: Encoder, prompts: Sequence[str], responses: Sequence[str]) -> np.ndarray:
    responses = [" ".join(spoken_words(response)) for response in responses]
    means = {text: encoder.encode(text)[1].mean(axis=0) for text in {*prompts, *responses}}
    unit = {text: mean / np.linalg.norm(mean) for text, mean in means.items()}
    return np.array([unit[p] @ unit[r] for p, r in zip(prompts, responses, strict=True)], float)


class Detector:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._encoder = Encoder(Path(folder) / "encoder")
        self._slope, self._bias = json.loads((Path(folder) / "detector.json").read_text())

    def score(self, prompts: Sequence[str], responses: Sequence[str]) -> np.ndarray:
        logits = self._slope * cosines(self._encoder, prompts, responses) + self._bias
        void = [is_no_answer(p, spoken_words(r)) for p, r in zip(prompts, responses, strict=True)]
        return np.where(void, 1.0, 1 / (1 + np.exp(-logits)))

    def score_exercises(
        self, exercises: Sequence[Exercise], responses: Sequence[str]
    ) -> np.ndarray:
        return self.score([exercise_prompt(exercise) for exercise in exercises], responses)
