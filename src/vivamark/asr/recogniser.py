"""The trained recogniser, from samples to n-best lists."""

import json
from pathlib import Path

import numpy as np

from vivamark.asr.decoding.candidates import CandidateSearch, SearchModels
from vivamark.asr.decoding.likelihoods import NetworkScorer
from vivamark.asr.decoding.ranking import rank
from vivamark.asr.decoding.search import UNDECODABLE, Beams, decode
from vivamark.asr.frontend.activity import BLOCK, active_span
from vivamark.asr.frontend.front_end import FrontEnd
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
        self._models = SearchModels.load(
            folder, folder / "graph", rescorer, self._beams, rate, threads
        )
        self._graph = self._models.graph.fst

    def transcribe(self, samples: np.ndarray, nbest: int = 1) -> list[Hypothesis]:
        """What was said, knowing nothing of the prompt."""
        search = self._search(samples)
        found = search.open(max(nbest, self._settings["candidates"])) if search else []
        return rank(found, self._settings["open_weights"], nbest)

    def recognise(self, samples: np.ndarray, exercise: Exercise) -> list[Hypothesis]:
        """What was said in answer to a prompt, with the evidence that it is right or wrong."""
        search = self._search(samples)
        found = search.prompted(exercise.spoken) if search else []
        return rank(found, self._settings["prompted_weights"], self._settings["nbest"])

    def _search(self, samples: np.ndarray) -> CandidateSearch | None:
        if not (span := active_span(samples)):
            return None
        if not self._settings["trim"]:
            span = slice(0, len(samples) // BLOCK * BLOCK)
        speech = self._front_end.for_network(samples, span)
        scores = self._scorer(speech.frames)
        lattice = decode(self._graph, self._models.aligner.transitions, scores.states, self._beams)
        if lattice is None:
            raise InputError(f"{UNDECODABLE}.")
        return CandidateSearch(self._models, speech, scores, lattice)
