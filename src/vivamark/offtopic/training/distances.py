"""How far the commonest unseen prompts lie from the nearest training prompt."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from vivamark.offtopic.cohort import unit
from vivamark.offtopic.training.records import UNSEEN, Answer, Trial

COLUMNS = ["system", "group", "prompt", "distance"]
_COMMONEST_GROUPS = 20


def prompt_distances(
    system: str,
    answers: Sequence[Answer],
    trials: Sequence[Trial],
    embed: Callable[[list[str]], np.ndarray],
) -> list[dict[str, Any]]:
    """A row a group: its commonest wording, and its prompts' mean cosine distance."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for trial in trials:
        if trial.split == UNSEEN and not trial.off_topic:
            groups[trial.group][trial.prompt] += 1
    if not groups or not answers:
        return []
    seen = unit(embed(sorted({answer.prompt for answer in answers})))
    rows = []
    for group in sorted(groups, key=lambda name: -groups[name].total())[:_COMMONEST_GROUPS]:
        prompts = [prompt for prompt, _ in groups[group].most_common()]
        distance = float(1 - (unit(embed(prompts)) @ seen.T).max(axis=1).mean())
        rows.append(dict(zip(COLUMNS, (system, group, prompts[0], distance), strict=True)))
    return rows
