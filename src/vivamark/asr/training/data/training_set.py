"""Frames with their HMM states and phones, for the acoustic network to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from vivamark.asr.archives import read_alignments, read_model
from vivamark.asr.decoding.word_times import WordTimer
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.utterances import split_held_out
from vivamark.errors import InputError

# The processor's matrix routines are compiled anew for each size that they meet.
_FRAMES_MULTIPLE = 128


@dataclass(frozen=True)
class FrameBatch:
    """Utterances end to end. Only `frames` is padded."""

    frames: Tensor
    lengths: list[int]
    states: Tensor
    phones: list[Tensor]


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
        self.keys = [u.key for u in heard if u.key in self.alignments and not u.misread]
        if not self.keys:
            raise InputError("No training recording aligns with its transcription.")
        transitions, _ = read_model(gmm / "model.mdl")
        self._timer = WordTimer(transitions, 1)
        self.state_count: int = transitions.NumPdfs()
        self.state_of = np.array(transitions.TransitionIdToPdfArray(), dtype=np.int64)

    def states(self, key: str) -> np.ndarray:
        return self.state_of[self.alignments[key]]

    def batch(self, keys: Sequence[str], device: torch.device) -> FrameBatch:
        frames = [self.store.for_network(key).frames for key in keys]
        lengths = [len(each) for each in frames]
        padding = np.zeros((-sum(lengths) % _FRAMES_MULTIPLE, *self.store.frame_shape), np.float16)
        return FrameBatch(
            torch.from_numpy(np.concatenate([*frames, padding])).to(device),
            lengths,
            torch.from_numpy(np.concatenate([self.states(key) for key in keys])).to(device),
            [torch.from_numpy(self._timer.phones(self.alignments[key])) for key in keys],
        )
