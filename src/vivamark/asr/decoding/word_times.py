"""Finds where each word of a hypothesis lies in its alignment."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from _kalpy.hmm import TransitionModel

from vivamark.asr.lang.lexicon import Pronouncer
from vivamark.base.phonetics.pronunciation import SILENCE, Pronunciation, pronunciations


@dataclass(frozen=True, slots=True)
class AlignedWord:
    """`edges` are the seconds at which each phone starts, and at which the last one ends."""

    text: str
    phones: Pronunciation
    edges: tuple[float, ...]

    @property
    def start(self) -> float:
        return self.edges[0]

    @property
    def end(self) -> float:
        return self.edges[-1]


class WordTimer:
    """`pronounce` must be what the aligned graph was compiled with."""

    def __init__(
        self,
        transitions: TransitionModel,
        frames_a_second: int,
        pronounce: Pronouncer = pronunciations,
    ) -> None:
        self._pronounce = pronounce
        numbers = range(1, transitions.NumTransitionIds() + 1)
        self._phone = np.array([0, *map(transitions.TransitionIdToPhone, numbers)])
        # Kaldi's graphs put a state's forward transition before its self-loops.
        starts = (
            transitions.TransitionIdToHmmState(n) == 0 and not transitions.IsSelfLoop(n)
            for n in numbers
        )
        self._starts_phone = np.array([False, *starts])
        self._frames_a_second = frames_a_second

    def phones(self, alignment: np.ndarray) -> np.ndarray:
        """Those that were spoken, without silence."""
        labels = self._phone[alignment[self._starts_phone[alignment]]]
        return labels[labels != SILENCE]

    def __call__(
        self, words: Sequence[str], alignment: np.ndarray, start: float = 0.0
    ) -> list[AlignedWord]:
        starts = np.flatnonzero(self._starts_phone[alignment])
        edges = (start + np.append(starts, len(alignment)) / self._frames_a_second).tolist()
        spoken = np.flatnonzero(self._phone[alignment[starts]] != SILENCE).tolist()
        phones = tuple(self.phones(alignment).tolist())
        # Words have several pronunciations: keep each way to have used so many phones.
        ways: dict[int, list[int]] = {0: [0]}
        for word in words:
            ways = {
                used + len(option): [*bounds, used + len(option)]
                for used, bounds in ways.items()
                for option in self._pronounce(word)
                if phones[used : used + len(option)] == option
            }
        return [
            AlignedWord(
                word, phones[first:last], tuple(edges[spoken[first] : spoken[last - 1] + 2])
            )
            for word, (first, last) in zip(words, pairwise(ways[len(phones)]), strict=True)
        ]
