"""Gathers the transcripts worth ranking for a recording, with and without its prompt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import numpy as np
from _kalpy.lat import CompactLattice
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from vivamark.asr.archives import read_model
from vivamark.asr.decoding.ranking import Candidate
from vivamark.asr.decoding.rescoring import Rescorer
from vivamark.asr.decoding.search import Beams, LatticePath, best_paths, decode
from vivamark.asr.decoding.word_times import WordTimer
from vivamark.asr.lang.graph import OpenGraph
from vivamark.asr.lang.sentence_graph import SentenceGraph, read_tree
from vivamark.base.learner_errors import Sentence, describe_slip, heard_errors, one_word_errors

_CORRECT_KEPT = 3
_HEARD_USED = 20
_HEARD_KEPT = 3
_ERRORS_TRIED = 100
_ERRORS_KEPT = 12
# Small graphs are searched almost exhaustively, so that a poor fit still gets its true cost.
_WIDE_BEAM, _WIDE_LATTICE_BEAM = 25.0, 10.0


class CandidateSearch:
    def __init__(
        self,
        gmm: Path,
        graph: Path,
        rescorer: Path | None,
        beams: Beams,
        frames_a_second: int,
        threads: int | None,
    ) -> None:
        self.transitions, _ = read_model(gmm / "model.mdl")
        self.graph = OpenGraph(graph)
        self._tree = read_tree(gmm / "tree")
        self._rescorer = Rescorer(rescorer, threads) if rescorer else None
        self._beams = beams
        self._timer = WordTimer(self.transitions, frames_a_second)
        self._responses_graph = lru_cache(maxsize=256)(self._compile_responses)

    def open(self, lattice: CompactLattice, frames: np.ndarray, count: int) -> list[Candidate]:
        """The open graph's best sentences."""
        paths = self._best(lattice, self.graph.words, count)
        return self._rescored([self._candidate(*item)[0] for item in paths.items()], frames)

    def prompted(
        self,
        lattice: CompactLattice,
        frames: np.ndarray,
        likelihoods: np.ndarray,
        responses: tuple[str, ...],
    ) -> list[Candidate]:
        """The responses that fit best, their likeliest errors, and the open graph's sentences."""
        heard = self._best(lattice, self.graph.words, _HEARD_USED)
        if not any(islice(heard, 1)):
            return []  # with no word heard, the prompt must not put one there
        sentences = self._sentences(responses)
        correct = self._search(self._responses_graph(responses), likelihoods, _CORRECT_KEPT)
        wrong: dict[Sentence, LatticePath] = {}
        for fittest in islice(correct, 1):
            wrong = self._search(self._errors_graph(fittest, heard), likelihoods, _ERRORS_KEPT)
        candidates, sounds_correct = [], set()
        paths = {**dict(islice(heard.items(), _HEARD_KEPT)), **wrong, **correct}
        nearest = {sentence: _nearest(sentence, sentences) for sentence in paths}
        for sentence in sorted(paths, key=lambda each: nearest[each][1]):
            candidate, phones = self._candidate(sentence, paths[sentence])
            response, errors = nearest[sentence]
            if not errors:
                sounds_correct.add(phones)
            elif phones in sounds_correct:
                continue  # "for" heard as "four" is no error of the learner's
            slip, likeness = describe_slip(response, sentence) if errors == 1 else ("", 0)
            candidates.append(replace(candidate, errors=errors, slip=slip, likeness=likeness))
        return self._rescored(candidates, frames)

    @staticmethod
    def _sentences(responses: tuple[str, ...]) -> list[Sentence]:
        return [tuple(response.split()) for response in responses]

    def _compile_responses(self, responses: tuple[str, ...]) -> SentenceGraph:
        costs = dict.fromkeys(self._sentences(responses), 0.0)
        return SentenceGraph(costs, self.transitions, self._tree)

    def _errors_graph(self, response: Sentence, heard: Mapping[Sentence, object]) -> SentenceGraph:
        cost = self.graph.language_cost
        usual = sorted((cost(error), error) for error in set(one_word_errors(response)))
        found = ((cost(error), error) for error in sorted(set(heard_errors(response, heard))))
        # Half weight: a learner's error is not as unlikely as a model of good English thinks.
        costs = {error: value / 2 for value, error in chain(usual[:_ERRORS_TRIED], found)}
        return SentenceGraph(costs, self.transitions, self._tree)

    def _search(
        self, graph: SentenceGraph, likelihoods: np.ndarray, count: int
    ) -> dict[Sentence, LatticePath]:
        beams = replace(self._beams, beam=_WIDE_BEAM, lattice_beam=_WIDE_LATTICE_BEAM)
        lattice = decode(graph.fst, self.transitions, likelihoods, beams)
        return {} if lattice is None else self._best(lattice, graph.words, count)

    def _best(
        self, lattice: CompactLattice, words: Sequence[str], count: int
    ) -> dict[Sentence, LatticePath]:
        paths = islice(best_paths(lattice, self._beams.acoustic_scale), count)
        return {tuple(words[number] for number in path.words): path for path in paths}

    def _candidate(self, words: Sentence, path: LatticePath) -> tuple[Candidate, tuple[int, ...]]:
        phones, times = self._timer(words, path.alignment)
        language = self.graph.language_cost(words)
        return Candidate(" ".join(words), times, path.acoustic_cost, language), phones

    def _rescored(self, candidates: list[Candidate], frames: np.ndarray) -> list[Candidate]:
        if self._rescorer is None or len(candidates) < 2:
            return candidates
        costs = self._rescorer.costs(frames[:, -1], candidates)
        return [replace(c, neural=float(cost)) for c, cost in zip(candidates, costs, strict=True)]


def _nearest(sentence: Sentence, responses: Sequence[Sentence]) -> tuple[Sentence, int]:
    found = extractOne(sentence, responses, scorer=Levenshtein.distance)
    return (tuple(found[0]), int(found[1])) if found else ((), len(sentence))
