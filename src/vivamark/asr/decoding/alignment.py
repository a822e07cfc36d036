"""Forced alignment of a recording with whichever of some sentences fit it best."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from vivamark.asr.archives import read_model
from vivamark.asr.decoding.search import Beams, best_paths, decode
from vivamark.asr.decoding.word_times import AlignedWord, WordTimer
from vivamark.asr.lang.lexicon import Pronouncer
from vivamark.asr.lang.sentence_graph import SentenceGraph, read_tree
from vivamark.base.learner_errors import Edit, Sentence

# Small graphs are searched almost exhaustively, so that a poor fit still gets its true cost.
_SCALE, _BEAM, _LATTICE_BEAM = 0.13, 20.0, 7.5
_PATHS_READ = 3  # for each one that is wanted


@dataclass(frozen=True, slots=True)
class Alignment:
    """Times count from the first frame. `misfit` is as in `Candidate`."""

    words: list[AlignedWord]
    acoustic_cost: float
    misfit: float

    @property
    def phones(self) -> tuple[int, ...]:
        return tuple(phone for word in self.words for phone in word.phones)


class SentenceAligner:
    def __init__(
        self, gmm: Path, pronounce: Pronouncer, beams: Beams, frames_a_second: int
    ) -> None:
        self.transitions, _ = read_model(gmm / "model.mdl")
        self._state_of = np.array(self.transitions.TransitionIdToPdfArray())
        self._tree, self._pronounce = read_tree(gmm / "tree"), pronounce
        self._beams = replace(beams, acoustic_scale=_SCALE, beam=_BEAM, lattice_beam=_LATTICE_BEAM)
        self._timer = WordTimer(self.transitions, frames_a_second, pronounce)
        self.frames_a_second = frames_a_second
        # A class reads the same sentences, and so has the same errors to be tried.
        self._graph = lru_cache(maxsize=64)(self._compile)

    def among(
        self, sentences: Sequence[Sentence], likelihoods: np.ndarray, count: int
    ) -> dict[Sentence, Alignment]:
        """The best first. Those that fit far worse than it are left out."""
        first, *others = sentences
        return self.around(
            first, (Edit(0, len(first), each) for each in others), likelihoods, count
        )

    def around(
        self,
        sentence: Sentence,
        edits: Iterable[Edit],
        likelihoods: np.ndarray,
        count: int,
        most_alike: float = math.inf,
    ) -> dict[Sentence, Alignment]:
        """Likewise, among a sentence and what each of the edits makes of it.

        `most_alike` limits those that add words at one place.
        """
        graph = self._graph(sentence, frozenset(edits))
        lattice = decode(graph.fst, self.transitions, likelihoods, self._beams, few_sentences=True)
        paths = best_paths(lattice, self._beams.acoustic_scale) if lattice else iter(())
        best, frames = likelihoods.max(axis=1), np.arange(len(likelihoods))
        found: dict[Sentence, Alignment] = {}
        alike: Counter[tuple[int, int]] = Counter()
        for path in islice(paths, _PATHS_READ * count):
            text, steps = tuple(graph.words[n] for n in path.words), np.array(path.alignment)
            if len(found) == count:
                break
            if len(text) > len(sentence):
                place = Prefix.similarity(text, sentence), Postfix.similarity(text, sentence)
                alike[place] += 1
                if alike[place] > most_alike:
                    continue
            words = self._timer(text, steps)
            gaps = best - likelihoods[frames, self._state_of[steps]]
            spans = ([round(t * self.frames_a_second) for t in (w.start, w.end)] for w in words)
            misfit = max((float(gaps[start:end].mean()) for start, end in spans), default=0.0)
            found[text] = Alignment(words, path.acoustic_cost, misfit)
        return found

    def _compile(self, sentence: Sentence, edits: frozenset[Edit]) -> SentenceGraph:
        return SentenceGraph(sentence, sorted(edits), self._pronounce, self.transitions, self._tree)
