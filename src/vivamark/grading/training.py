"""Trains the default grader."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from vivamark.corpus.grammar import read_grammar
from vivamark.grading.examples import load_examples
from vivamark.grading.grader import describe


def train_grader(responses: Path, nbest: Path, grammar: Path, grader: Path) -> None:
    examples = load_examples(responses, nbest, read_grammar(grammar))
    features = np.array([describe(example.exercise, example.text())[1] for example in examples])
    model = LogisticRegression().fit(features, [example.correct for example in examples])
    margins = np.abs(model.predict_proba(features)[:, 1] - 0.5)
    stored = {
        "weights": [*model.coef_[0], *model.intercept_],
        "threshold": 0.5,
        "tuned_on": "none",
        "margins": np.quantile(margins, np.linspace(0, 1, 101)).tolist(),
    }
    grader.mkdir()
    (grader / "grader.json").write_text(json.dumps(stored), encoding="utf-8")
