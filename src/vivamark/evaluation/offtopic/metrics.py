"""Precision, recall and F0.5, with off topic as the positive class.

The two classes are given equal weight, as the paper does by repeating each on-topic pair.
"""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import precision_recall_curve
from sklearn.utils.class_weight import compute_sample_weight

from vivamark.base.metrics.curves import expected_calibration_error


class Curve(NamedTuple):
    """What calling a response off topic from each of some rising thresholds gives."""

    thresholds: np.ndarray
    precision: np.ndarray
    recall: np.ndarray

    @property
    def f05(self) -> np.ndarray:
        return f05(self.precision, self.recall)

    def best_threshold(self) -> float:
        """Halfway down to the next lower score, which matters when the classes are far apart."""
        best = int(self.f05.argmax())
        return float(self.thresholds[max(best - 1, 0) : best + 1].mean())

    def at(self, threshold: float) -> tuple[float, float, float]:
        """Precision, recall and F0.5. Precision is undefined if nothing is called off topic."""
        index = np.searchsorted(self.thresholds, threshold)
        if index == len(self.thresholds):
            return np.nan, 0.0, 0.0
        return self.precision[index], self.recall[index], self.f05[index]


def f05(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    """1.25 P R / (0.25 P + R): precision counts double, since a flagged response scores zero."""
    return 1.25 * precision * recall / np.maximum(0.25 * precision + recall, 1e-12)


def curve(scores: np.ndarray, off_topic: np.ndarray) -> Curve | None:
    """None unless both classes occur."""
    if off_topic.all() or not off_topic.any():
        return None
    weights = compute_sample_weight("balanced", off_topic)
    precision, recall, thresholds = precision_recall_curve(off_topic, scores, sample_weight=weights)
    return Curve(thresholds, precision[:-1], recall[:-1])


def calibration_error(scores: np.ndarray, off_topic: np.ndarray) -> float:
    return expected_calibration_error(
        scores, off_topic, compute_sample_weight("balanced", off_topic)
    )
