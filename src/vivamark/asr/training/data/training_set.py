"""Frames with their HMM states, for the acoustic network to learn from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vivamark.asr.archives import read_alignments, read_model
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.utterances import split_held_out
from vivamark.errors import InputError


class TrainingSet:
    """The aligned utterances that a model may learn from."""

    def __init__(
        self,
        utterances: Path,
        held_out: Path | None,
        features: Sequence[Path],
        alignments: Sequence[Path],
        gmm: Path,
    ) -> None:
        self.store = FeatureStore(features)
        self.alignments = read_alignments(alignments)
        heard, _ = split_held_out(utterances, held_out)
        self.keys = [utterance.key for utterance in heard if utterance.key in self.alignments]
        if not self.keys:
            raise InputError("No training recording aligns with its transcription.")
        transitions, _ = read_model(gmm / "model.mdl")
        self.state_count: int = transitions.NumPdfs()
        self.state_of = np.array(transitions.TransitionIdToPdfArray(), dtype=np.int64)

    def states(self, key: str) -> np.ndarray:
        return self.state_of[self.alignments[key]]
