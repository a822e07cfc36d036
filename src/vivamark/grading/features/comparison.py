"""A text beside its exercise's correct responses: all that can be said before any training."""

import hashlib
import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq, Levenshtein

from vivamark.base.edits import Difference, word_differences
from vivamark.corpus.records import Exercise
from vivamark.corpus.wording.respelling import is_listed, respell
from vivamark.grading.features.pronunciations import Pronunciations
from vivamark.grading.postprocess import postprocess, references_of

SHORTLIST = 30
_COURTESY = re.compile(r"\b(?:please|excuse me)\b")


@dataclass(frozen=True, slots=True)
class Comparison:
    """`text` is without disfluencies and respelt, and `steps` align it with `nearest`.

    `own_words` is that text without the courtesies that respelling lent it.
    """

    text: str
    nearest: str
    steps: tuple[Difference, ...]
    disfluent_words: int
    own_words: str

    @property
    def listed(self) -> bool:
        return self.text == self.nearest

    @property
    def edits(self) -> int:
        return sum(step.kind != "same" for step in self.steps)


@lru_cache(maxsize=2048)
def exercise_key(exercise: Exercise) -> str:
    """Names what was learned about an exercise, which no longer holds if its responses change."""
    content = "\n".join([exercise.prompt, *sorted(exercise.responses)])
    return hashlib.sha256(content.encode()).hexdigest()[:12]


def nearest_response(text: str, responses: Sequence[str], preferred: Container[str] = ()) -> str:
    """Of those with the fewest word edits, a preferred one, and then the one spelt most alike."""
    words = text.split()
    alike = (
        one for one, _, _ in process.extract(text, responses, scorer=fuzz.ratio, limit=SHORTLIST)
    )
    return min(alike, key=lambda r: (Levenshtein.distance(words, r.split()), r not in preferred))


@lru_cache(maxsize=30_000)
def compare(heard: str, exercise: Exercise, typed: bool = False) -> Comparison:
    """Nobody stammers in a `typed` text, so all of its words count."""
    references = references_of(exercise)
    fluent = heard if typed or is_listed(heard, exercise) else postprocess(heard, exercise)
    text = respell(fluent, exercise)
    nearest = text if text in references.texts else nearest_response(text, exercise.responses)
    steps = tuple(word_differences(text, nearest))
    own_words = _COURTESY.sub(lambda match: match[0] if match[0] in heard else "", text)
    disfluent_words = len(heard.split()) - len(fluent.split())
    return Comparison(text, nearest, steps, disfluent_words, " ".join(own_words.split()))


def edit_measures(heard: str, exercise: Exercise, lexicon: Pronunciations) -> dict[str, float]:
    found, references = compare(heard, exercise), references_of(exercise)
    text, nearest, steps = found.text, found.nearest, found.steps
    words, kinds = text.split(), Counter(step.kind for step in steps)
    wrong = [place for place, step in enumerate(steps) if step.kind != "same"]
    sounds, wanted_sounds = lexicon.phones(text)[::2], lexicon.phones(nearest)[::2]
    shares = _word_shares(exercise)
    absent = [share for word, share in shares.items() if word not in words]
    return {
        "words": len(words),
        "disfluent_words": found.disfluent_words,
        "edits": len(wrong),
        "edit_share": len(wrong) / len(steps),
        "replaced": kinds["replaced"],
        "missing": kinds["missing"],
        "extra": kinds["extra"],
        "right_at_start": wrong[0] if wrong else -1,
        "right_at_end": len(steps) - 1 - wrong[-1] if wrong else -1,
        "letter_distance": Levenshtein.normalized_distance(text, nearest),
        "phone_edits": Levenshtein.distance(sounds, wanted_sounds),
        "phones_missing": len(wanted_sounds) - LCSseq.similarity(sounds, wanted_sounds),
        "phones_gained": len(sounds) - len(wanted_sounds),
        "holds_response": f" {nearest} " in f" {text} ",
        "foreign_words": sum(word not in references.words for word in words),
        "foreign_pairs": sum(pair not in references.pairs for pair in pairwise(words)),
        "key_word_absent": max(absent, default=0),
        "key_words_absent": sum(share > 0.9 for share in absent),
    }


@lru_cache(maxsize=2048)
def _word_shares(exercise: Exercise) -> dict[str, float]:
    """For each word, the share of the responses that have it."""
    counts = Counter(word for text in exercise.responses for word in set(text.split()))
    return {word: count / len(exercise.responses) for word, count in counts.items()}
