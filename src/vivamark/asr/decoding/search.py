"""Kaldi's lattice search, and the best distinct word sequences of a lattice."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
from _kalpy.decoder import (
    DecodableMatrixScaledMapped,
    LatticeFasterDecoder,
    LatticeFasterDecoderConfig,
)
from _kalpy.hmm import TransitionModel
from _kalpy.lat import (
    CompactLattice,
    CompactLatticeArcIterator,
    DeterminizeLatticePhonePrunedOptions,
    DeterminizeLatticePhonePrunedWrapper,
)

from vivamark.asr.archives import to_kaldi

UNDECODABLE = "the recording does not decode, even with a wider beam"
_RETRY_WIDENING = 4


@dataclass(frozen=True, slots=True)
class Beams:
    acoustic_scale: float
    beam: float
    max_active: int
    lattice_beam: float


@dataclass(frozen=True, slots=True)
class LatticePath:
    """The best way through a lattice with these word numbers. The acoustic cost is unscaled."""

    words: tuple[int, ...]
    acoustic_cost: float
    alignment: list[int]


def decode(
    graph: Any,
    transitions: TransitionModel,
    likelihoods: np.ndarray,
    beams: Beams,
    few_sentences: bool = False,
) -> CompactLattice | None:
    """A lattice with one path for each word sequence; None if even a wider beam finds no end."""
    matrix = to_kaldi(likelihoods)  # named, because the decodable does not keep it alive
    decodable = DecodableMatrixScaledMapped(transitions, matrix, beams.acoustic_scale)
    wider = replace(
        beams, beam=beams.beam * _RETRY_WIDENING, max_active=beams.max_active * _RETRY_WIDENING
    )
    # Under a wide beam and an unsure network, the pass over phones can take minutes.
    passes = DeterminizeLatticePhonePrunedOptions()
    passes.phone_determinize = not few_sentences
    for attempt in (beams, wider):
        options = LatticeFasterDecoderConfig()
        options.beam, options.max_active = attempt.beam, attempt.max_active
        options.lattice_beam = attempt.lattice_beam
        decoder = LatticeFasterDecoder(graph, options)
        if decoder.Decode(decodable) and decoder.ReachedFinal():
            _, raw = decoder.GetRawLattice()
            raw.Connect()
            lattice = CompactLattice()
            DeterminizeLatticePhonePrunedWrapper(
                transitions, raw, attempt.lattice_beam, lattice, passes
            )
            lattice.TopSort()
            # Kaldi's programs expect unscaled acoustic costs in a stored lattice.
            lattice.ScaleLattice(acoustic_scale=1 / beams.acoustic_scale)
            return lattice
    return None


@dataclass(frozen=True, slots=True)
class _Arc:
    word: int
    target: int  # one past the last state for a final weight
    cost: float
    acoustic_cost: float
    alignment: list[int]


def best_paths(lattice: CompactLattice, acoustic_scale: float) -> Iterator[LatticePath]:
    """Paths from best to worst: A* search, with each state's exact cost to the end."""
    end = lattice.NumStates()
    arcs = [_arcs(lattice, state, acoustic_scale) for state in range(end)]
    remaining = [0.0] * (end + 1)
    for state in reversed(range(end)):
        remaining[state] = min(
            (a.cost + remaining[a.target] for a in arcs[state]), default=math.inf
        )
    order = count()
    frontier: list[tuple[float, int, float, int, tuple[_Arc, ...]]] = [
        (0.0, 0, 0.0, lattice.Start(), ())
    ]
    while frontier:
        _, _, cost, state, taken = heapq.heappop(frontier)
        if state == end:
            yield LatticePath(
                tuple(arc.word for arc in taken if arc.word),
                sum(arc.acoustic_cost for arc in taken),
                [transition for arc in taken for transition in arc.alignment],
            )
            continue
        for arc in arcs[state]:
            so_far = cost + arc.cost
            # Ties go to the newest entry, or equally good paths would all be grown side by side.
            priority = (round(so_far + remaining[arc.target], 4), -next(order))
            heapq.heappush(frontier, (*priority, so_far, arc.target, (*taken, arc)))


def _arcs(lattice: CompactLattice, state: int, acoustic_scale: float) -> list[_Arc]:
    def arc(word: int, target: int, weight: Any) -> _Arc:
        costs = weight.Weight()
        graph, acoustic = costs.Value1(), costs.Value2()
        return _Arc(word, target, graph + acoustic_scale * acoustic, acoustic, weight.String())

    arcs = [arc(0, lattice.NumStates(), lattice.Final(state))]
    iterator = CompactLatticeArcIterator(lattice, state)
    while not iterator.Done():
        value = iterator.Value()
        arcs.append(arc(value.olabel, value.nextstate, value.weight))
        iterator.Next()
    return [arc for arc in arcs if math.isfinite(arc.cost)]
