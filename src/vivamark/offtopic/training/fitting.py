"""Trains the default detector on top of frozen encoders."""

import json
import logging
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from vivamark.corpus.tables import read_table
from vivamark.offtopic.cohort import Cohort, fit_cohort, sentence_vector, unit
from vivamark.offtopic.detector import DESCRIPTION_FILE, expert_file
from vivamark.offtopic.embedding import (
    SIDES,
    EmbeddedText,
    Embedder,
    EncoderSettings,
    Side,
    encoder_folder,
)
from vivamark.offtopic.features import pair_features, profile
from vivamark.offtopic.text import spoken_words
from vivamark.offtopic.training.negatives import draw_other_answers
from vivamark.offtopic.training.noise import with_word_errors
from vivamark.offtopic.training.records import Answer, load_answers

log = logging.getLogger(__name__)

_FOLDS = 5
_FEWEST_GROUPS = 20  # with fewer, the corpus expert would learn the prompts and not the task
_GENERAL_PENALTY = 0.05
_WORD_ERROR_RATE = 0.25

EmbeddedTexts = dict[tuple[str, Side], EmbeddedText]


@dataclass(frozen=True)
class DetectorSettings:
    encoders: list[EncoderSettings]
    max_answers: int
    misheard_share: float
    negatives: int
    penalty: float


def train_detector(
    training: Path,
    encoders: list[Path],
    general: Path,
    detector: Path,
    settings: DetectorSettings,
    seed: int,
    threads: int,
) -> None:
    for number, encoder in enumerate(encoders):
        shutil.copytree(encoder, encoder_folder(detector, number))
    everyday = _general_answers(general, seed)
    answers = load_answers(training)
    answers = random.Random(seed).sample(answers, min(len(answers), settings.max_answers))
    answers = [answer for answer in answers if spoken_words(answer.response)]
    damaged = round(settings.misheard_share * len(answers))
    answers[:damaged] = _misheard(answers[:damaged], seed)
    if (groups := len({answer.group for answer in answers})) < _FEWEST_GROUPS:
        log.warning("only %d groups of prompts: the general expert will judge alone", groups)
        answers = []

    embedded = _embed_all(Embedder(detector, settings.encoders, threads), [*everyday, *answers])
    generator = np.random.default_rng(seed)
    negatives = settings.negatives
    experts = {"general": _fit_expert(everyday, embedded, _GENERAL_PENALTY, negatives, generator)}
    if answers:
        experts["corpus"] = _fit_expert(answers, embedded, settings.penalty, negatives, generator)
        experts["corpus"] |= _fit_familiarity(answers, everyday, embedded)
    for name, expert in experts.items():
        save_file(expert, expert_file(detector, name))
    example = _measurer(experts["general"], embedded)(everyday[0].prompt, everyday[0].response)
    description = {
        "encoders": list(map(asdict, settings.encoders)),
        "experts": list(experts),
        "features": list(example),
    }
    (detector / DESCRIPTION_FILE).write_text(json.dumps(description, indent=2), encoding="utf-8")


def _general_answers(path: Path, seed: int) -> list[Answer]:
    """Answers on everyday and school topics, each as written and as misheard."""
    rows = read_table(path, ["prompt", "response"])
    written = [Answer(row["prompt"], row["prompt"], row["response"]) for row in rows]
    return [*written, *_misheard(written, seed)]


def _misheard(answers: Sequence[Answer], seed: int) -> list[Answer]:
    heard = with_word_errors([answer.response for answer in answers], _WORD_ERROR_RATE, seed)
    return [answer._replace(response=text) for answer, text in zip(answers, heard, strict=True)]


def _embed_all(embedder: Embedder, answers: Sequence[Answer]) -> EmbeddedTexts:
    embedded: EmbeddedTexts = {}
    for side in SIDES:
        texts = list(dict.fromkeys(getattr(answer, side) for answer in answers))
        embedded.update(zip(((t, side) for t in texts), embedder.embed(texts, side), strict=True))
    return embedded


def _cohort(answers: Sequence[Answer], embedded: EmbeddedTexts) -> Cohort:
    return fit_cohort(
        [embedded[answer.prompt, "prompt"] for answer in answers],
        [embedded[answer.response, "response"] for answer in answers],
    )


def _measurer(cohort: Cohort, embedded: EmbeddedTexts) -> Callable[[str, str], dict[str, float]]:
    known = cache(lambda text, side: profile(embedded[text, side], side, cohort))
    return lambda prompt, said: pair_features(known(prompt, "prompt"), known(said, "response"))


def _fit_expert(
    answers: Sequence[Answer],
    embedded: EmbeddedTexts,
    penalty: float,
    negatives: int,
    generator: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Each pair is measured against a cohort without its prompts, as a new prompt's will be."""
    features, off_topic = [], []
    folds = GroupKFold(_FOLDS, shuffle=True, random_state=int(generator.integers(2**31)))
    for rest, held in folds.split(answers, groups=[answer.group for answer in answers]):
        measure = _measurer(_cohort([answers[row] for row in rest], embedded), embedded)
        fold = [answers[row] for row in held]
        draws = [draw_other_answers(fold, generator) for _ in range(negatives)]
        for row, answer in enumerate(fold):
            for other in (row, *(draw[row] for draw in draws)):
                features.append(list(measure(fold[other].prompt, answer.response).values()))
                off_topic.append(other != row)
    return _cohort(answers, embedded) | _fit_logistic(
        np.array(features, dtype=float), off_topic, penalty
    )


def _fit_logistic(
    features: np.ndarray, off_topic: list[bool], penalty: float
) -> dict[str, np.ndarray]:
    """A penalised model, then Platt scaling, since the penalty makes it less sure than it is."""
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    standard = (features - mean) / spread
    model = LogisticRegression(
        C=1 / (penalty * len(features)), class_weight="balanced", solver="newton-cholesky"
    ).fit(standard, off_topic)
    scaling = LogisticRegression(class_weight="balanced")
    scaling.fit(standard @ model.coef_.T, off_topic)
    weights = scaling.coef_[0, 0] * model.coef_[0] / spread
    return {"weights": weights, "bias": scaling.intercept_ - weights @ mean}


def _fit_familiarity(
    answers: Sequence[Answer], everyday: Sequence[Answer], embedded: EmbeddedTexts
) -> dict[str, np.ndarray]:
    """The line from general prompts to the corpus's, and where on it the experts change over."""
    own, general = (
        np.array([sentence_vector(embedded[a.prompt, "prompt"].encodings[0]) for a in each])
        for each in (answers, everyday)
    )
    direction = unit(own.mean(axis=0)) - unit(general.mean(axis=0))
    familiar = np.quantile(own @ direction, 0.05)
    foreign = min(np.median(general @ direction), familiar - 0.05)
    return {"familiar_direction": direction, "familiar_range": np.array([foreign, familiar])}
