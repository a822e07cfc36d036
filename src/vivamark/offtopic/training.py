"""Trains the default detector."""

import json
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from vivamark.offtopic.detector import cosines
from vivamark.offtopic.encoder import Encoder
from vivamark.offtopic.export import export_encoder, load_pretrained
from vivamark.offtopic.records import load_trials


def train_detector(development: Path, model: Path, detector: Path) -> None:
    export_encoder(*load_pretrained(model), detector / "encoder")
    trials = load_trials(development)
    similarity = cosines(
        Encoder(detector / "encoder"), [t.prompt for t in trials], [t.response for t in trials]
    )
    fit = LogisticRegression(C=100, class_weight="balanced")
    fit.fit(similarity[:, None], [trial.off_topic for trial in trials])
    (detector / "detector.json").write_text(json.dumps([fit.coef_[0, 0], fit.intercept_[0]]))
