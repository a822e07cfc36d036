"""The CTC cost of phone sequences, summed over all their alignments with the frames."""

from collections.abc import Sequence

import numpy as np

_LEAST = 1e-9  # one frame cannot rule a sequence out
_TINY = 1e-300


def ctc_costs(log_posteriors: np.ndarray, sequences: Sequence[Sequence[int]]) -> np.ndarray:
    """`log_posteriors` is frames x labels, of which 0 is the blank."""
    posteriors = np.exp(log_posteriors.astype(float)) + _LEAST
    # All sequences in one row, each with blanks around its labels and two dead places before it.
    rows = [[-1, -1, 0, *(each for label in labels for each in (label, 0))] for labels in sequences]
    lengths = np.array([len(row) for row in rows])
    labels, ends = np.concatenate(rows), lengths.cumsum()
    starts = ends - lengths
    may_skip = (labels[2:] > 0) & (labels[2:] != labels[:-2])
    emissions = np.hstack([posteriors, np.zeros((len(posteriors), 1))])[:, labels[2:]]
    forward, costs = np.zeros(len(labels)), np.zeros(len(sequences))
    forward[starts + 2] = 1
    for frame, emitted in enumerate(emissions):
        forward[2:] = (forward[2:] + forward[1:-1] + may_skip * forward[:-2]) * emitted
        if frame % 8 == 7:
            totals = np.add.reduceat(forward, starts)
            forward /= np.repeat(totals, lengths)
            costs -= np.log(totals)
    return costs - np.log(forward[ends - 1] + forward[ends - 2] + _TINY)
