"""The default detector: P(off topic) for any prompt and response."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from vivamark.corpus.records import Exercise
from vivamark.corpus.text import normalise
from vivamark.corpus.wording.respelling import is_listed
from vivamark.offtopic.cohort import sentence_vector
from vivamark.offtopic.embedding import EmbeddedText, Embedder, EncoderSettings
from vivamark.offtopic.features import Profile, pair_features, profile
from vivamark.offtopic.text import exercise_prompt, is_no_answer, spoken_words

DESCRIPTION_FILE = "detector.json"
_RESPONSES_AT_ONCE = 512
_PROMPT_BYTES_KEPT = 2e9  # room for 5,000 prompts of the paper's length


def expert_file(detector: Path, name: str) -> Path:
    return detector / f"{name}.safetensors"


class _Opinion(NamedTuple):
    """An expert's view of a prompt, and its share of the verdicts on that prompt."""

    expert: str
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
        encoders = [EncoderSettings(**entry) for entry in description["encoders"]]
        self.encoders = [encoder.model for encoder in encoders]
        threads = threads or len(os.sched_getaffinity(0))
        self._embedder = Embedder(folder, encoders, threads)
        self._experts = {n: load_file(expert_file(folder, n)) for n in description["experts"]}
        self._features: list[str] = description["features"]
        self._kept: dict[str, list[_Opinion]] = {}
        self._kept_bytes = 0

    def score(self, prompts: Sequence[str], responses: Sequence[str]) -> np.ndarray:
        """P(off topic) of each pair, if on-topic and off-topic responses are equally common."""
        asked: dict[str, dict[str, float]] = defaultdict(dict)
        for prompt, response in zip(prompts, responses, strict=True):
            asked[response][prompt] = 1.0
        by_length = sorted(asked, key=len)  # which fills the encoders' batches
        for start in range(0, len(asked), _RESPONSES_AT_ONCE):
            self._fill_scores({r: asked[r] for r in by_length[start : start + _RESPONSES_AT_ONCE]})
        return np.array([asked[r][p] for p, r in zip(prompts, responses, strict=True)])

    def score_exercises(
        self, exercises: Sequence[Exercise], responses: Sequence[str]
    ) -> np.ndarray:
        """As `score`, on the exercise's English. A response that it lists is on topic."""
        scores = np.zeros(len(responses))
        open_rows = []
        for row, (exercise, response) in enumerate(zip(exercises, responses, strict=True)):
            if is_listed(normalise(response), exercise):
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

    def _fill_scores(self, scores: dict[str, dict[str, float]]) -> None:
        """For each response, replace the score of each prompt that it may be an answer to."""
        answered = {}
        for response, asked in scores.items():
            words = spoken_words(response)
            if prompts := [prompt for prompt in asked if not is_no_answer(prompt, words)]:
                answered[response] = prompts
        opinions = self._opinions({prompt for each in answered.values() for prompt in each})
        embedded = self._embedder.embed(list(answered), "response")
        for (response, prompts), text in zip(answered.items(), embedded, strict=True):
            consulted = {opinion.expert for prompt in prompts for opinion in opinions[prompt]}
            said = {name: profile(text, "response", self._experts[name]) for name in consulted}
            for prompt in prompts:
                logit = sum(self._vote(each, said[each.expert]) for each in opinions[prompt])
                scores[response][prompt] = 0.5 + 0.5 * np.tanh(logit / 2)

    def _vote(self, opinion: _Opinion, response: Profile) -> float:
        expert = self._experts[opinion.expert]
        measured = pair_features(opinion.prompt, response)
        features = np.array([measured[name] for name in self._features], dtype=float)
        return opinion.share * (features @ expert["weights"] + expert["bias"][0])

    def _opinions(self, prompts: set[str]) -> dict[str, list[_Opinion]]:
        """Prompts recur, so what is made of them is kept, until there is too much of it."""
        if self._kept_bytes > _PROMPT_BYTES_KEPT:
            self._kept, self._kept_bytes = {}, 0
        kept = self._kept
        new = [prompt for prompt in prompts if prompt not in kept]
        for prompt, text in zip(new, self._embedder.embed(new, "prompt"), strict=True):
            kept[prompt] = self._consult(text)
            self._kept_bytes += sum(opinion.prompt.nbytes for opinion in kept[prompt])
        return kept

    def _consult(self, prompt: EmbeddedText) -> list[_Opinion]:
        familiar = 0.0
        if corpus := self._experts.get("corpus"):
            likeness = sentence_vector(prompt.encodings[0]) @ corpus["familiar_direction"]
            familiar = float(np.interp(likeness, corpus["familiar_range"], [0, 1]))
        return [
            _Opinion(name, share, profile(prompt, "prompt", self._experts[name]))
            for name, share in (("corpus", familiar), ("general", 1 - familiar))
            if share > 0
        ]
