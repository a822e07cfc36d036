"""Builds a system's network, from its entry in `offtopic.paper.systems` and its preset."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import torch

from vivamark.errors import InputError
from vivamark.offtopic.paper.attention import TopicModel
from vivamark.offtopic.paper.grid import GridModel
from vivamark.offtopic.paper.network import Network, padded
from vivamark.offtopic.paper.vocabulary import Vocabulary, model_words
from vivamark.offtopic.records import Answer

Settings = dict[str, Any]


def group_numbers(answers: Sequence[Answer]) -> dict[str, int]:
    groups = dict.fromkeys(answer.group for answer in answers)
    if len(groups) < 2:
        raise InputError(
            "The paper's off-topic detectors need training responses to two different prompts "
            "or more. Add some, or set offtopic.paper.run to []."
        )
    return {group: number for number, group in enumerate(groups)}


def _atm(system: Settings, words: Vocabulary, answers: list[Answer]) -> Network:
    return TopicModel(len(words), system)


def _hatm(system: Settings, words: Vocabulary, answers: list[Answer]) -> Network:
    """Remembers the most answered prompts, every group's first before any group's second."""
    earlier: Counter[str] = Counter()
    turns = {}
    for (prompt, group), _ in Counter((a.prompt, a.group) for a in answers).most_common():
        turns[prompt, group] = earlier[group]
        earlier[group] += 1
    remembered = sorted(turns, key=turns.__getitem__)[: system["remembered_prompts"]]
    numbers = group_numbers(answers)
    memory = (
        padded([words.number(model_words(prompt, False)) for prompt, _ in remembered]),
        torch.tensor([numbers[group] for _, group in remembered]),
    )
    return TopicModel(len(words), system, memory, system.get("prompt_dropout", False))


def _sgm(system: Settings, words: Vocabulary, answers: list[Answer]) -> Network:
    idf = words.idf if system.get("idf") else None
    return GridModel(len(words), system, system.get("channels", 1), idf)


NETWORKS: dict[str, Callable[[Settings, Vocabulary, list[Answer]], Network]] = {
    "atm": _atm,
    "hatm": _hatm,
    "sgm": _sgm,
}


def build_network(system: Settings, words: Vocabulary, answers: list[Answer]) -> Network:
    return NETWORKS[system["network"]](system, words, answers)
