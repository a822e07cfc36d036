"""Everything that is counted from training responses, and the features that it gives a text."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from vivamark.corpus.records import Exercise
from vivamark.grading.features.channel import NOTHING, WITHHELD, Channel
from vivamark.grading.features.comparison import Comparison, compare, edit_measures
from vivamark.grading.features.memory import Memory
from vivamark.grading.features.patterns import PatternModel
from vivamark.grading.features.pronunciations import Pronunciations
from vivamark.grading.features.sources import Sources
from vivamark.grading.features.trigrams import EDGE, Trigrams

KNOWLEDGE_FILE = "knowledge.json"
PRONUNCIATIONS_FILE = "pronunciations.json"
_COUNTED = {
    "memory": Memory,
    "word_channel": Channel,
    "phone_channel": Channel,
    "error_channel": Channel,
    "trigrams": Trigrams,
    "patterns": PatternModel,
}


@dataclass
class Knowledge:
    """`word_channel` turns words that were said into words that are heard, and `phone_channel`
    does the same for phones. `error_channel` makes a learner's errors in a correct response.
    `trigrams` tell which responses learners prefer.
    """

    memory: Memory
    word_channel: Channel
    phone_channel: Channel
    error_channel: Channel
    trigrams: Trigrams
    patterns: PatternModel
    lexicon: Pronunciations

    def __post_init__(self) -> None:
        self._sources = lru_cache(maxsize=1024)(self._gather_sources)
        self._known = {
            *self.trigrams.counts.get("", ()),
            *self.error_channel.counts,
            *self.word_channel.counts,
        }

    def save(self, folder: Path, grammar_words: Iterable[str]) -> None:
        counted = {name: asdict(getattr(self, name)) for name in _COUNTED}
        (folder / KNOWLEDGE_FILE).write_text(
            json.dumps(counted, separators=(",", ":")), encoding="utf-8"
        )
        words = {*grammar_words, *self._known, *self.memory.words()} - {NOTHING, WITHHELD, EDGE}
        self.lexicon.save(folder / PRONUNCIATIONS_FILE, words)

    @classmethod
    def load(cls, folder: Path) -> "Knowledge":
        stored = json.loads((folder / KNOWLEDGE_FILE).read_bytes())
        counted = {name: kind(**stored[name]) for name, kind in _COUNTED.items()}
        return cls(**counted, lexicon=Pronunciations.load(folder / PRONUNCIATIONS_FILE))

    def features(self, heard: str, exercise: Exercise) -> dict[str, float]:
        """The first word of a name is the feature's group."""
        found = compare(heard, exercise)
        edits = edit_measures(heard, exercise, self.lexicon)
        kept = [math.log1p(-self.word_channel.loss(word)) for word in found.text.split()]
        return {
            **{f"edit_{name}": value for name, value in edits.items()},
            **self._sources(exercise).measures(found.text, sum(kept)),
            **self._confusable(found),
        }

    def knows(self, word: str) -> bool:
        """Whether the word was said or heard in training."""
        return word in self._known

    def _gather_sources(self, exercise: Exercise) -> Sources:
        said = self.memory.said_to(exercise)
        return Sources(
            exercise,
            said,
            self.trigrams,
            self.word_channel,
            self.phone_channel,
            self.error_channel,
            self.lexicon,
        )

    def _confusable(self, found: Comparison) -> dict[str, float]:
        """How often the recogniser invents the words that are amiss, and loses the wanted ones."""
        wrong = [step for step in found.steps if step.kind != "same"]
        doubts = [self.word_channel.doubt(step.heard) for step in wrong if step.heard]
        losses = [self.word_channel.loss(step.expected) for step in wrong if step.expected]
        every = [self.word_channel.doubt(word) for word in found.text.split()]
        return {
            "channel_least_doubt": min(doubts, default=1),
            "channel_most_doubt": max(doubts, default=1),
            "channel_least_loss": min(losses, default=1),
            "channel_any_doubt": max(every, default=1),
        }
