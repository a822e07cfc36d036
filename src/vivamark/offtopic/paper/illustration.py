"""Tables that show what the paper's networks see in a prompt and a response."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch

from vivamark.offtopic.paper.attention import TopicModel
from vivamark.offtopic.paper.grid import GridModel
from vivamark.offtopic.paper.network import Batch
from vivamark.offtopic.paper.vocabulary import Vocabulary, model_words
from vivamark.offtopic.training.records import Trial

GRID_COLUMNS = ["example", "system", "prompt_position", "prompt_word"]
GRID_COLUMNS += ["response_position", "response_word", "similarity"]
ATTENTION_COLUMNS = ["example", "system", "prompt", "position", "word", "weight"]
_READABLE_WORDS = (8, 16)  # content words of a prompt and of a response


def choose_examples(trials: Sequence[Trial]) -> dict[str, Trial]:
    """A response of a readable length, with its own prompt and with another."""
    length = cache(lambda text: len(model_words(text, True)))

    def awkwardness(trial: Trial) -> int:
        lengths = (length(trial.prompt), length(trial.response))
        return sum(abs(have - want) for have, want in zip(lengths, _READABLE_WORDS, strict=True))

    own = min((trial for trial in trials if not trial.off_topic), key=awkwardness, default=None)
    if own is None:
        return {}
    others = [trial for trial in trials if trial.off_topic and trial.response == own.response]
    return {"on topic": own} | ({"off topic": min(others, key=awkwardness)} if others else {})


def grid_rows(network: GridModel, vocabulary: Vocabulary, trial: Trial) -> Iterator[dict[str, Any]]:
    """The first channel of the grid, before it is resized."""
    asked, said = (model_words(text, True) for text in (trial.prompt, trial.response))
    across, down = (network.word_vectors(vocabulary.number(w)[None])[0, 0] for w in (asked, said))
    grid = (across @ down.T).tolist()
    for column, row in np.ndindex(len(asked), len(said)):
        cells = (column + 1, asked[column], row + 1, said[row], round(grid[column][row], 4))
        yield dict(zip(GRID_COLUMNS[2:], cells, strict=True))


def attention_rows(
    network: TopicModel, vocabulary: Vocabulary, trial: Trial
) -> Iterator[dict[str, Any]]:
    asked, said = (model_words(text, False) for text in (trial.prompt, trial.response))
    first = torch.tensor([0])
    batch = Batch(vocabulary.number(asked)[None], vocabulary.number(said)[None], first, first)
    weights = network.attend(batch)[0][0].tolist()
    for place, word in enumerate(said):
        cells = (trial.prompt, place + 1, word, round(weights[place], 4))
        yield dict(zip(ATTENTION_COLUMNS[2:], cells, strict=True))
