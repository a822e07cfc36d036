"""Builds a system's network, from its entry in `offtopic.paper.systems` and its preset."""

from pkgutil import resolve_name
from typing import Any

from vivamark.offtopic.paper.network import Network
from vivamark.offtopic.paper.vocabulary import Vocabulary
from vivamark.offtopic.training.records import Answer


def build_network(system: dict[str, Any], words: Vocabulary, answers: list[Answer]) -> Network:
    """The entry's `network` is `module:function`, in this package."""
    return resolve_name(f"{__package__}.{system['network']}")(system, words, answers)
