"""Makes off-topic pairs by giving a response another response's prompt."""

from collections.abc import Sequence

import numpy as np

from vivamark.errors import InputError
from vivamark.offtopic.training.records import Answer


def group_numbers(answers: Sequence[Answer]) -> dict[str, int]:
    groups = dict.fromkeys(answer.group for answer in answers)
    if len(groups) < 2:
        raise InputError(
            "The paper's off-topic detectors need training responses to two different prompts "
            "or more. Add some, or set offtopic.paper.run to []."
        )
    return {group: number for number, group in enumerate(groups)}


def draw_other_answers(answers: Sequence[Answer], generator: np.random.Generator) -> np.ndarray:
    """For each answer, the index of a random answer outside its group.

    Drawing answers, not prompts, makes a prompt as common off topic as it is on topic.
    """
    numbers = group_numbers(answers)
    group = np.array([numbers[answer.group] for answer in answers])
    sizes = np.bincount(group)
    by_group = np.argsort(group, kind="stable")
    start = (np.cumsum(sizes) - sizes)[group]
    place = generator.integers(len(answers) - sizes[group])
    return by_group[np.where(place < start, place, place + sizes[group])]
