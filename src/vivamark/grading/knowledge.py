"""Everything that is counted from training responses, and the features that it gives a text."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from vivamark.corpus.records import Exercise
from vivamark.grading.channel import Channel
from vivamark.grading.comparison import Comparison, compare, phones
from vivamark.grading.lessons import Lesson
from vivamark.grading.memory import Memory
from vivamark.grading.patterns import PatternModel
from vivamark.grading.sources import Sources
from vivamark.grading.trigrams import Trigrams

Key = TypeVar("Key")


@dataclass
class Knowledge:
    memory: Memory
    recogniser: Channel
    ear: Channel
    learner: Channel
    usage: Trigrams
    patterns: PatternModel

    def __post_init__(self) -> None:
        self._sources = lru_cache(maxsize=1024)(self._gather_sources)

    @classmethod
    def learn(cls, lessons: Sequence[Lesson]) -> "Knowledge":
        said = [(compare(one.said, one.exercise), one) for one in lessons]
        heard = (
            (w.text, compare(text, one.exercise).text) for w, one in said for text in one.heard
        )
        pairs = Counter(pair for pair in heard if all(pair))
        return cls(
            Memory.learn(lessons),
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
            PatternModel.learn(lessons),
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
            **self._sources(exercise).measures(found.text, sum(kept)),
            **self._confusable(found),
        }

    def knows(self, word: str) -> bool:
        """Whether the word was said or heard in training."""
        counted = (self.usage.counts.get("", {}), self.learner.counts, self.recogniser.counts)
        return any(word in words for words in counted)

    def _gather_sources(self, exercise: Exercise) -> Sources:
        said = self.memory.said_to(exercise)
        return Sources(exercise, said, self.usage, self.recogniser, self.ear, self.learner)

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


def _summed(weighted: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    totals: dict[Key, float] = defaultdict(float)
    for key, weight in weighted:
        totals[key] += weight
    return totals


def _damped(weighted: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """Roots of the sums, so that a few prompts with many answers do not drown the others."""
    return {key: total**0.5 for key, total in _summed(weighted).items()}
