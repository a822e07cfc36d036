"""Imitates a recogniser's errors."""

import random
from collections.abc import Sequence
from pathlib import Path

from vivamark.corpus.text import normalise
from vivamark.offtopic.training.records import UNSEEN, load_trials, save_trials


def with_word_errors(responses: Sequence[str], rate: float, seed: int) -> list[str]:
    """Replace each word, with probability `rate`, by another word of the running text."""
    chance = random.Random(seed)
    texts = [normalise(response).split() for response in responses]
    running = [word for words in texts for word in words]
    varied = len(set(running)) > 1

    def misheard(word: str) -> str:
        while (other := chance.choice(running)) == word and varied:
            pass
        return other

    return [
        " ".join(misheard(word) if chance.random() < rate else word for word in words)
        for words in texts
    ]


def misheard_trials(test: Path, trials: Path, rate: float, seed: int) -> None:
    """The trials on unseen prompts again, with that share of each response's words wrong."""
    misheard = []
    unseen = [trial for trial in load_trials(test) if trial.split == UNSEEN]
    for corpus in dict.fromkeys(trial.corpus for trial in unseen):
        own = [trial for trial in unseen if trial.corpus == corpus]
        responses = list(dict.fromkeys(trial.response for trial in own))
        heard = dict(zip(responses, with_word_errors(responses, rate, seed), strict=True))
        split = f"{UNSEEN}_wer{100 * rate:g}"
        misheard += [trial._replace(split=split, response=heard[trial.response]) for trial in own]
    save_trials(trials, misheard)
