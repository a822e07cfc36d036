"""Makes off-topic training and test data from a graded corpus, as the recogniser heard it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Grammar, Response
from vivamark.offtopic.text import exercise_prompt, spoken_words
from vivamark.offtopic.training.negatives import draw_other_answers
from vivamark.offtopic.training.records import (
    DEVELOPMENT,
    UNSEEN,
    Answer,
    Trial,
    save_answers,
    save_trials,
)

NEGATIVES = 10
_FEWEST_GROUPS = 2  # in a split, so that every response has another prompt to be paired with


@dataclass(frozen=True)
class HeldOutShares:
    unseen_share: float
    speaker_share: float


def prepare_spoken_corpus(
    responses: Path,
    nbest: Path,
    grammar: Path,
    training: Path,
    development: Path,
    test: Path,
    corpus: str,
    settings: HeldOutShares,
    seed: int,
) -> None:
    """Split the responses that are right in meaning by prompt group, then by speaker."""
    heard = [
        (answer, response.speaker)
        for response, answer in heard_answers(responses, nbest, read_grammar(grammar))
        if spoken_words(answer.response) and (response.labels is None or response.labels.meaning)
    ]
    taught, splits = split_answers(heard, settings, seed)
    save_answers(training, dict.fromkeys(taught))
    generator = np.random.default_rng(seed)
    trials = [
        trial
        for split, answers in splits.items()
        for trial in _permuted(corpus, split, list(dict.fromkeys(answers)), generator)
    ]
    save_trials(development, (trial for trial in trials if trial.split == DEVELOPMENT))
    save_trials(test, (trial for trial in trials if trial.split != DEVELOPMENT))


def split_answers(
    heard: list[tuple[Answer, str]], settings: HeldOutShares, seed: int
) -> tuple[list[Answer], dict[str, list[Answer]]]:
    """The training answers and each held-out split's, from answers with their speakers."""
    chance = random.Random(seed)
    groups = sorted({answer.group for answer, _ in heard})
    speakers = sorted({speaker for _, speaker in heard})
    chance.shuffle(groups)
    held = max(_FEWEST_GROUPS, round(settings.unseen_share * len(groups)))
    held = max(0, min(held, (len(groups) - _FEWEST_GROUPS) // 2))
    unseen = dict.fromkeys(groups[:held], DEVELOPMENT)
    unseen |= dict.fromkeys(groups[held : 2 * held], UNSEEN)
    test_speakers = set(chance.sample(speakers, int(settings.speaker_share * len(speakers))))

    taught = [a for a, who in heard if a.group not in unseen and who not in test_speakers]
    seen = {answer.group for answer in taught}
    return taught, {
        DEVELOPMENT: [a for a, _ in heard if unseen.get(a.group) == DEVELOPMENT],
        "test_seen": [a for a, who in heard if a.group in seen and who in test_speakers],
        UNSEEN: [a for a, _ in heard if unseen.get(a.group) == UNSEEN],
    }


def paraphrase_groups(grammar: Grammar) -> dict[str, str]:
    """A group for each prompt. Prompts that share a correct response or their English are one."""
    leaders: dict[tuple[str, str], tuple[str, str]] = {}

    def leader(key: tuple[str, str]) -> tuple[str, str]:
        while leaders.setdefault(key, key) != key:
            key = leaders[key]
        return key

    english = {prompt: ("prompt", exercise_prompt(each)) for prompt, each in grammar.items()}
    for prompt, exercise in grammar.items():
        for response in exercise.responses:
            leaders[leader(("response", response))] = leader(english[prompt])
    return {prompt: leader(english[prompt])[1] for prompt in grammar}


def heard_answers(
    responses: Path, nbest: Path, grammar: Grammar
) -> Iterator[tuple[Response, Answer]]:
    hypotheses = read_nbest(nbest)
    groups = paraphrase_groups(grammar)
    english = {prompt: exercise_prompt(exercise) for prompt, exercise in grammar.items()}
    for response in load_responses(responses):
        if response.id in hypotheses:
            best = hypotheses[response.id][0].text
            yield response, Answer(english[response.prompt], groups[response.prompt], best)


def _permuted(
    corpus: str, split: str, answers: list[Answer], generator: np.random.Generator
) -> Iterator[Trial]:
    """Each response with its own prompt and with ten others of the split, as in the paper."""
    if len({answer.group for answer in answers}) < _FEWEST_GROUPS:
        return
    yield from (Trial(corpus, split, *answer, off_topic=False) for answer in answers)
    for _ in range(NEGATIVES):
        for answer, index in zip(answers, draw_other_answers(answers, generator), strict=True):
            other = answers[index]
            yield Trial(corpus, split, other.prompt, other.group, answer.response, off_topic=True)
