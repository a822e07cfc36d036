"""The trained recogniser, from samples to n-best lists."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from vivamark.asr.decoding.candidates import CandidateSearch
from vivamark.asr.decoding.likelihoods import NetworkScorer
from vivamark.asr.decoding.ranking import NO_SPEECH, rank
from vivamark.asr.decoding.search import UNDECODABLE, Beams, decode
from vivamark.asr.frontend.front_end import FrontEnd, may_hold_speech
from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.errors import InputError


class Recogniser:
    """Takes 16 kHz samples. Several threads may share one; `threads` is for each call."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._settings = json.loads((folder / "settings.json").read_text(encoding="utf-8"))
        self._beams = Beams(**self._settings["beams"])
        self._front_end = FrontEnd(folder / "front_end", threads)
        self._scorer = NetworkScorer(folder, threads)
        rescorer = folder / "rescorer" if self._settings["rescore"] else None
        rate = self._front_end.frames_a_second
        self._search = CandidateSearch(
            folder, folder / "graph", rescorer, self._beams, rate, threads
        )
        self._graph = self._search.graph.fst

    def transcribe(self, samples: np.ndarray, nbest: int = 1) -> list[Hypothesis]:
        """What was said, knowing nothing of the prompt."""
        if not may_hold_speech(samples):
            return [NO_SPEECH]
        lattice, frames, _ = self._decode(samples)
        found = self._search.open(lattice, frames, max(nbest, self._settings["candidates"]))
        return rank(found, self._settings["open_weights"], nbest)

    def recognise(self, samples: np.ndarray, exercise: Exercise) -> list[Hypothesis]:
        """What was said in answer to a prompt, with the evidence that it is right or wrong."""
        if not may_hold_speech(samples):
            return [NO_SPEECH]
        found = self._search.prompted(*self._decode(samples), exercise.responses)
        return rank(found, self._settings["prompted_weights"], self._settings["nbest"])

    def _decode(self, samples: np.ndarray) -> tuple[Any, np.ndarray, np.ndarray]:
        frames = self._front_end.for_network(samples)
        likelihoods = self._scorer(frames)
        lattice = decode(self._graph, self._search.transitions, likelihoods, self._beams)
        if lattice is None:
            raise InputError(f"{UNDECODABLE}.")
        return lattice, frames, likelihoods
