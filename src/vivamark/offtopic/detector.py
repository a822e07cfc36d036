"""The default detector: P(off topic) for any prompt and response."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from vivamark.corpus.records import Exercise
from vivamark.corpus.text import normalise
from vivamark.offtopic.cohort import sentence_vector
from vivamark.offtopic.features import Profile, pair_features, profile
from vivamark.offtopic.reading import Reader
from vivamark.offtopic.text import exercise_prompt, is_no_answer, spoken_words

DESCRIPTION_FILE = "detector.json"
_PROMPTS_KEPT = 2048


def expert_file(detector: Path, name: str) -> Path:
    return detector / f"{name}.safetensors"


class _Opinion(NamedTuple):
    """An expert's view of a prompt, and its share of the verdicts on that prompt."""

    expert: dict[str, np.ndarray]
    share: float
    prompt: Profile


class Detector:
    """Loads a detector's folder. Thread-safe; a pair's score depends on that pair alone.

    An expert is a cohort and a logistic model of the features. The `corpus` expert judges prompts
    that resemble the training corpus's, and hands over to the `general` one as they cease to.
    """

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        folder = Path(folder)
        description = json.loads((folder / DESCRIPTION_FILE).read_text(encoding="utf-8"))
        self.encoders: list[str] = [encoder["model"] for encoder in description["encoders"]]
        self._reader = Reader(folder, description["encoders"])
        self._experts = {n: load_file(expert_file(folder, n)) for n in description["experts"]}
        self._threads = threads or len(os.sched_getaffinity(0))
        self._opinions = lru_cache(_PROMPTS_KEPT)(self._read_prompt)

    def score(self, prompts: Sequence[str], responses: Sequence[str]) -> np.ndarray:
        """P(off topic) of each pair, if on-topic and off-topic responses are equally common."""
        asked: dict[str, dict[str, float]] = defaultdict(dict)
        for prompt, response in sorted(zip(prompts, responses, strict=True)):
            asked[response][prompt] = 1.0
        if len(asked) > 1 and self._threads > 1:
            with ThreadPoolExecutor(self._threads) as pool:
                list(pool.map(self._fill_scores, asked, asked.values()))
        else:
            for response, scores in asked.items():
                self._fill_scores(response, scores)
        return np.array([asked[r][p] for p, r in zip(prompts, responses, strict=True)])

    def score_exercises(
        self, exercises: Sequence[Exercise], responses: Sequence[str]
    ) -> np.ndarray:
        """As `score`, on the exercise's English. A response that it lists is on topic."""
        scores = np.zeros(len(responses))
        open_rows = []
        for row, (exercise, response) in enumerate(zip(exercises, responses, strict=True)):
            if normalise(response) in exercise.responses:
                continue
            shown = normalise(exercise.prompt)
            to_read = any(answer in shown for answer in exercise.responses[:1])
            if not to_read and is_no_answer(exercise.prompt, spoken_words(response)):
                scores[row] = 1.0
            else:
                open_rows.append(row)
        scores[open_rows] = self.score(
            [exercise_prompt(exercises[row]) for row in open_rows],
            [responses[row] for row in open_rows],
        )
        return scores

    def _fill_scores(self, response: str, scores: dict[str, float]) -> None:
        """Replace the score of each prompt that the response may be an answer to."""
        words = spoken_words(response)
        prompts = [prompt for prompt in scores if not is_no_answer(prompt, words)]
        if not prompts:
            return
        reading = self._reader.read(response, "response")
        profiles: dict[str, Profile] = {}
        for prompt in prompts:
            logit = 0.0
            for name, (expert, share, asked) in self._opinions(prompt).items():
                if name not in profiles:
                    profiles[name] = profile(reading, "response", expert)
                features = pair_features(asked, profiles[name])
                logit += share * (features @ expert["weights"] + expert["bias"][0])
            scores[prompt] = 0.5 + 0.5 * np.tanh(logit / 2)

    def _read_prompt(self, prompt: str) -> dict[str, _Opinion]:
        reading = self._reader.read(prompt, "prompt")
        familiar = 0.0
        if corpus := self._experts.get("corpus"):
            likeness = sentence_vector(reading.encodings[0]) @ corpus["familiar_direction"]
            familiar = float(np.interp(likeness, corpus["familiar_range"], [0, 1]))
        return {
            name: _Opinion(
                self._experts[name], share, profile(reading, "prompt", self._experts[name])
            )
            for name, share in (("corpus", familiar), ("general", 1 - familiar))
            if share > 0
        }
