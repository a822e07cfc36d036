"""Fits the few weights that turn a list's evidence into P(correct)."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from vivamark.grading.evidence import USUAL_WEIGHTS, Calibrator


def fit_calibrator(
    kind: str, rows: Sequence[dict[str, float]], truth: Sequence[bool]
) -> Calibrator:
    """Drawn towards USUAL_WEIGHTS, which are the answer if there are no rows."""
    names = list(USUAL_WEIGHTS[kind])
    measures = [[row[name] for name in names] for row in rows]
    prior = np.array([*USUAL_WEIGHTS[kind].values(), 0])
    table = np.ma.masked_invalid(np.reshape(measures, (-1, len(names))))
    usual = np.ma.filled(table.sum(0) / np.maximum(table.count(0), 1), 0)
    inputs = np.column_stack([np.where(table.mask, usual, table.data), np.ones(len(table))])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, away = inputs @ weights, weights - prior
        loss = np.logaddexp(0, odds).sum() - odds @ truth + away @ away
        return loss, (expit(odds) - truth) @ inputs + 2 * away

    # Better evidence must never lower the score, however few the rows.
    bounds = [*((weight / 5, None) for weight in prior[:-1]), (None, None)]
    *weights, bias = minimize(loss_and_gradient, prior, jac=True, bounds=bounds).x.tolist()
    return Calibrator(
        dict(zip(names, weights, strict=True)), bias, dict(zip(names, usual.tolist(), strict=True))
    )
