"""The workflow's steps from lattices to n-best tables."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path

from _kalpy.lat import SequentialCompactLatticeReader

from vivamark.asr.archives import entries
from vivamark.asr.decoding.candidates import CandidateSearch
from vivamark.asr.decoding.likelihoods import NetworkScorer
from vivamark.asr.decoding.ranking import NO_SPEECH, Candidate, rank
from vivamark.asr.decoding.search import UNDECODABLE, Beams, best_paths
from vivamark.asr.frontend.front_end import frames_a_second
from vivamark.asr.lang.graph import OpenGraph
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.utterances import read_utterances, utterances_to_decode
from vivamark.corpus.grammar import find_exercise, read_grammar
from vivamark.corpus.nbest import write_nbest
from vivamark.corpus.records import Hypothesis
from vivamark.corpus.tables import write_table


def gather_candidates(
    utterances: Path,
    features: Path,
    lattices: Path,
    grammar: Path | None,
    front_end: Path,
    gmm: Path,
    network: Path,
    graph: Path,
    rescorer: Path | None,
    candidates: Path,
    beams: Beams,
    wanted: int,
    swapped_share: float,
    threads: int,
) -> None:
    """One shard's candidates: `prompted` ones if there is a grammar, else `open` ones.

    A share of the recordings is also heard as the answer to another prompt. From those the
    ranking learns that a learner may say something else altogether.
    """
    store, scorer = FeatureStore([features]), NetworkScorer(network, threads)
    rate = frames_a_second(front_end)
    search = CandidateSearch(gmm, graph, rescorer, beams, rate, threads)
    prompts = {utterance.key: utterance.prompt for utterance in read_utterances(utterances)}
    exercises = read_grammar(grammar) if grammar else {}
    others, chance = list(exercises.values()), random.Random(0)
    with candidates.open("w", encoding="utf-8") as file:

        def note(key: str, found: list[Candidate], swapped: bool = False) -> None:
            print(json.dumps([key, [asdict(each) for each in found], swapped]), file=file)

        for key, lattice in entries(SequentialCompactLatticeReader, f"ark:{lattices}"):
            frames = store.for_network(key)
            if not grammar:
                note(key, search.open(lattice, frames, wanted))
                continue
            prompted = partial(search.prompted, lattice, frames, scorer(frames))
            note(key, prompted(find_exercise(exercises, prompts[key]).responses))
            if chance.random() < swapped_share:
                note(key, prompted(chance.choice(others).responses), swapped=True)


def rank_candidates(
    utterances: Path,
    held_out: Path | None,
    features: Sequence[Path],
    candidates: Sequence[Path],
    weights: Path,
    table: Path,
    problems: Path,
    nbest: int,
) -> None:
    learnt = json.loads(weights.read_text(encoding="utf-8"))
    listed = read_candidates(candidates)
    ranked = {key: rank(found, learnt, nbest) for key, found, swapped in listed if not swapped}
    failed = _write(table, ranked, utterances, held_out, features)
    write_table(problems, ["Id", "Cause"], failed)


def list_lattice_paths(
    utterances: Path,
    features: Sequence[Path],
    lattices: Sequence[Path],
    graph: Path,
    table: Path,
    acoustic_scale: float,
    nbest: int,
) -> None:
    """The n-best table of a model as it stands, before any rescoring."""
    open_graph = OpenGraph(graph)
    ranked: dict[str, list[Hypothesis]] = {}
    for archive in lattices:
        for key, lattice in entries(SequentialCompactLatticeReader, f"ark:{archive}"):
            ranked[key] = []
            for path in islice(best_paths(lattice, acoustic_scale), nbest):
                words = [open_graph.words[number] for number in path.words]
                costs = round(path.acoustic_cost, 3), round(open_graph.language_cost(words), 3)
                ranked[key].append(Hypothesis(" ".join(words), *costs))
    _write(table, ranked, utterances, None, features)


def _write(
    table: Path,
    ranked: dict[str, list[Hypothesis]],
    utterances: Path,
    held_out: Path | None,
    features: Sequence[Path],
) -> list[dict[str, str]]:
    """Write lists by Id, in the corpus's order. Returns the recordings that have none, and why."""
    store = FeatureStore(features)
    nbest, failed = {}, []
    for utterance in utterances_to_decode(utterances, held_out):
        key = utterance.key
        if key in store.problems or (key in store and key not in ranked):
            failed.append({"Id": utterance.id, "Cause": store.problems.get(key, UNDECODABLE)})
        else:
            nbest[utterance.id] = ranked.get(key, [NO_SPEECH])
    write_nbest(table, nbest)
    return failed


def read_candidates(paths: Sequence[Path]) -> Iterator[tuple[str, list[Candidate], bool]]:
    """Each key, its candidates, and whether they are for a prompt other than its own."""
    for path in paths:
        with path.open(encoding="utf-8") as lines:
            for key, found, swapped in map(json.loads, lines):
                yield key, [Candidate(**fields) for fields in found], swapped
