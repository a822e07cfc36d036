"""Finds where each word of a hypothesis lies in its alignment."""

from collections.abc import Sequence

import numpy as np
from _kalpy.hmm import TransitionModel

from vivamark.base.phonetics.pronunciation import SILENCE, Pronunciation, pronunciations

Span = tuple[float, float]


class WordTimer:
    def __init__(self, transitions: TransitionModel, frames_a_second: int) -> None:
        numbers = range(1, transitions.NumTransitionIds() + 1)
        self._phone = np.array([0, *map(transitions.TransitionIdToPhone, numbers)])
        # Kaldi's graphs put a state's forward transition before its self-loops.
        starts = (
            transitions.TransitionIdToHmmState(n) == 0 and not transitions.IsSelfLoop(n)
            for n in numbers
        )
        self._starts_phone = np.array([False, *starts])
        self._frames_a_second = frames_a_second

    def __call__(
        self, words: Sequence[str], alignment: Sequence[int]
    ) -> tuple[Pronunciation, list[Span]]:
        """The phones that were spoken, and each word's start and end in seconds."""
        frames = np.array(alignment)
        starts = np.flatnonzero(self._starts_phone[frames])
        edges = np.append(starts, len(frames)) / self._frames_a_second
        labels = self._phone[frames[starts]]
        spoken = np.flatnonzero(labels != SILENCE)
        phones = tuple(labels[spoken].tolist())
        # Words have several pronunciations: keep each way to have used so many phones.
        ways: dict[int, list[int]] = {0: [0]}
        for word in words:
            ways = {
                used + len(option): [*bounds, used + len(option)]
                for used, bounds in ways.items()
                for option in pronunciations(word)
                if phones[used : used + len(option)] == option
            }
        bounds = ways[len(phones)]
        return phones, [
            (float(edges[spoken[first]]), float(edges[spoken[last - 1] + 1]))
            for first, last in zip(bounds, bounds[1:], strict=False)  # noqa: RUF007
        ]
