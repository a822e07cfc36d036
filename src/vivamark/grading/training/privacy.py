"""Keeps what only a few learners said out of the model folder, which goes wherever it is copied."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from vivamark.corpus.records import Exercise
from vivamark.grading.features.comparison import compare
from vivamark.grading.training.examples import TrainingExample

MIN_SPEAKERS = 3


def shareable(
    examples: Sequence[TrainingExample],
    min_speakers: int,
    pieces: Callable[[str, Exercise], Iterable[str]],
) -> set[str]:
    """The pieces of text that the grammar has, or that enough speakers said or were heard to."""
    speakers: dict[str, set[str]] = defaultdict(set)
    public: set[str] = set()
    for one in examples:
        for text in {one.said, *one.heard}:
            if compare(text, one.exercise).listed:
                public.update(pieces(text, one.exercise))
            else:
                for piece in pieces(text, one.exercise):
                    speakers[piece].add(one.speaker)
    return public | {piece for piece, who in speakers.items() if len(who) >= min_speakers}
