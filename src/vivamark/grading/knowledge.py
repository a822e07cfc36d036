"""Everything that is counted from training responses, and the features that it gives a text."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from vivamark.corpus.records import Exercise
from vivamark.grading.channel import Channel
from vivamark.grading.comparison import Comparison, compare, exercise_key, phones
from vivamark.grading.lessons import Lesson
from vivamark.grading.memory import Memory
from vivamark.grading.patterns import PatternModels
from vivamark.grading.sources import CLASSES, Sources
from vivamark.grading.trigrams import Trigrams

Key = TypeVar("Key")


@dataclass
class Knowledge:
    memory: Memory
    recogniser: Channel
    ear: Channel
    learner: Channel
    correct_usage: Trigrams
    wrong_usage: Trigrams
    misheard_usage: Trigrams
    patterns: PatternModels

    def __post_init__(self) -> None:
        self._sources = lru_cache(maxsize=1024)(self._gather_sources)

    @classmethod
    def learn(cls, lessons: Sequence[Lesson]) -> "Knowledge":
        said = [(compare(one.said, one.exercise), one) for one in lessons]
        heard = [
            (words.text, compare(text, one.exercise).text, one.weight)
            for words, one in said
            for text in one.heard
        ]
        pairs = _summed(((spoken, text), 1.0) for spoken, text, _ in heard if spoken and text)
        return cls(
            Memory.learn(list(lessons)),
            Channel.learn(pairs),
            Channel.learn(_summed(((phones(a), phones(b)), n) for (a, b), n in pairs.items())),
            Channel.learn(
                _damped(
                    ((words.nearest, words.text), one.weight)
                    for words, one in said
                    if words.text and not words.listed
                )
            ),
            Trigrams.learn(_damped((w.text, one.weight) for w, one in said if one.labels.correct)),
            Trigrams.learn(
                _damped((w.text, one.weight) for w, one in said if not one.labels.correct)
            ),
            Trigrams.learn(_damped((text, 1.0) for spoken, text, _ in heard if text != spoken)),
            PatternModels.learn(lessons),
        )

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), separators=(",", ":")), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Knowledge":
        stored = json.loads(path.read_bytes())
        return cls(*(part.type(**stored[part.name]) for part in fields(cls)))  # type: ignore[operator]

    def features(self, heard: str, exercise: Exercise) -> dict[str, float]:
        """The first word of a name is the feature's group."""
        found = compare(heard, exercise)
        kept = [math.log1p(-self.recogniser.loss(word)) for word in found.text.split()]
        return {
            **{f"edit_{name}": value for name, value in found.measures.items()},
            **self._remembered(found, exercise),
            **self._sources(exercise).measures(found.text, sum(kept)),
            **self._confusable(found),
            **self._usage(found),
            **self.patterns.measures(heard, exercise),
        }

    def knows(self, word: str) -> bool:
        usages = (self.correct_usage, self.wrong_usage, self.misheard_usage)
        return any(word in usage.counts.get("", ()) for usage in usages)

    def sound_responses(self, exercise: Exercise, doubted: str) -> tuple[str, ...]:
        """If the labels go against a response of the grammar, the responses that they do not."""
        said = self.memory.said.get(exercise_key(exercise), {})
        unsound = {text for text, (right, *wrong) in said.items() if sum(wrong) > right + 1}
        return tuple(r for r in exercise.responses if r not in unsound and doubted in unsound)

    def _gather_sources(self, exercise: Exercise) -> Sources:
        said = self.memory.said.get(exercise_key(exercise), {})
        return Sources(exercise, said, self.correct_usage, self.recogniser, self.ear, self.learner)

    def _remembered(self, found: Comparison, exercise: Exercise) -> dict[str, float]:
        key = exercise_key(exercise)
        said, heard = self.memory.said.get(key, {}), self.memory.heard.get(key, {})
        measures = {}
        for name, (right, *wrong) in {
            "said": said.get(found.text, (0, 0, 0)),
            "heard": heard.get(found.text, (0, 0, 0)),
            "nearest": said.get(found.nearest, (0, 0, 0)),
            "prompt": [sum(tally[n] for tally in said.values()) for n in range(len(CLASSES))],
        }.items():
            measures[f"memory_{name}_correct"] = right
            measures[f"memory_{name}_wrong"] = sum(wrong)
            measures[f"memory_{name}_share"] = (right + 0.5) / (right + sum(wrong) + 1)
        return measures

    def _confusable(self, found: Comparison) -> dict[str, float]:
        """How often the recogniser invents the words that are amiss, and loses the wanted ones."""
        wrong = [step for step in found.steps if step.kind != "same"]
        doubts = [self.recogniser.doubt(step.heard) for step in wrong if step.heard]
        losses = [self.recogniser.loss(step.expected) for step in wrong if step.expected]
        every = [self.recogniser.doubt(word) for word in found.text.split()]
        return {
            "channel_least_doubt": min(doubts, default=1),
            "channel_most_doubt": max(doubts, default=1),
            "channel_least_loss": min(losses, default=1),
            "channel_any_doubt": max(every, default=1),
        }

    def _usage(self, found: Comparison) -> dict[str, float]:
        right, wrong, misheard = (
            np.array(model.costs(found.text))
            for model in (self.correct_usage, self.wrong_usage, self.misheard_usage)
        )
        return {
            "usage_correct": right.mean(),
            "usage_correct_worst": right.max(),
            "usage_wrong": wrong.mean(),
            "usage_odds": (wrong - right).sum(),
            "usage_odds_worst": (wrong - right).min(),
            "usage_misheard_odds": (wrong - misheard).sum(),
            "usage_beyond_nearest": right.sum() - sum(self.correct_usage.costs(found.nearest)),
        }


def _summed(weighted: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    totals: dict[Key, float] = defaultdict(float)
    for key, weight in weighted:
        totals[key] += weight
    return totals


def _damped(weighted: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """Roots of the sums, so that a few prompts with many answers do not drown the others."""
    return {key: total**0.5 for key, total in _summed(weighted).items()}
