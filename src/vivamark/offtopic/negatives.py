"""Makes off-topic pairs by giving a response another response's prompt."""

from collections.abc import Sequence

import numpy as np

from vivamark.offtopic.records import Answer


def draw_other_answers(answers: Sequence[Answer], generator: np.random.Generator) -> np.ndarray:
    """For each answer, the index of a random answer outside its group.

    Drawing answers, not prompts, makes a prompt as common off topic as it is on topic.
    """
    _, group, sizes = np.unique([a.group for a in answers], return_inverse=True, return_counts=True)
    by_group = np.argsort(group, kind="stable")
    start = (np.cumsum(sizes) - sizes)[group]
    place = generator.integers(len(answers) - sizes[group])
    return by_group[np.where(place < start, place, place + sizes[group])]
