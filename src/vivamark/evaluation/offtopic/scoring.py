"""Measures the trials with the default detector."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from vivamark.corpus.tables import write_table
from vivamark.offtopic.cohort import sentence_vector
from vivamark.offtopic.detector import Detector
from vivamark.offtopic.embedding import encoder_folder
from vivamark.offtopic.encoder import Encoder
from vivamark.offtopic.training.distances import COLUMNS, prompt_distances
from vivamark.offtopic.training.records import load_answers, load_trials


def score_default(detector: Path, trials: Path, scores: Path, threads: int) -> None:
    pairs = load_trials(trials)
    judged = Detector(detector, threads).score(
        [trial.prompt for trial in pairs], [trial.response for trial in pairs]
    )
    save_file({"default": judged[None]}, scores)


def default_distances(detector: Path, training: Path, test: Path, distances: Path) -> None:
    encoder = Encoder(encoder_folder(detector, 0))

    def embed(prompts: list[str]) -> np.ndarray:
        return np.array([sentence_vector(text) for text in encoder.encode(prompts)])

    rows = prompt_distances("default", load_answers(training), load_trials(test), embed)
    write_table(distances, COLUMNS, rows)
