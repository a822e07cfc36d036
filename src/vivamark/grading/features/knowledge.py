"""Everything that is counted from training responses, and the features that it gives a text."""

import json
import math
from dataclasses import asdict, dataclass, fields
from functools import lru_cache
from pathlib import Path

from vivamark.corpus.records import Exercise
from vivamark.grading.features.channel import Channel
from vivamark.grading.features.comparison import Comparison, compare
from vivamark.grading.features.memory import Memory
from vivamark.grading.features.patterns import PatternModel
from vivamark.grading.features.sources import Sources
from vivamark.grading.features.trigrams import Trigrams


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
