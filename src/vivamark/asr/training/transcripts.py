"""The workflow's steps from lattices to n-best tables."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TextIO

from _kalpy.lat import SequentialCompactLatticeReader

from vivamark.asr.archives import entries
from vivamark.asr.decoding.candidates import CandidateSearch, SearchModels
from vivamark.asr.decoding.evidence import Candidate
from vivamark.asr.decoding.likelihoods import NetworkScorer
from vivamark.asr.decoding.ranking import NO_SPEECH, rank
from vivamark.asr.decoding.search import UNDECODABLE, Beams, best_paths
from vivamark.asr.frontend.front_end import frames_a_second
from vivamark.asr.lang.graph import OpenGraph
from vivamark.asr.training.data.exercises import MadeExercises
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.utterances import read_utterances
from vivamark.corpus.grammar import find_exercise, read_grammar
from vivamark.corpus.nbest import write_nbest
from vivamark.corpus.records import Hypothesis
from vivamark.corpus.tables import write_table


def gather_candidates(
    utterances: Path,
    features: Path,
    lattices: Path,
    grammar: Path,
    front_end: Path,
    gmm: Path,
    network: Path,
    graph: Path,
    rescorer: Path | None,
    unprompted: Path,
    prompted: Path,
    beams: Beams,
    wanted: int,
    for_tuning: bool,
    threads: int,
) -> None:
    """One shard's candidates without the prompt, and with it."""
    store, scorer = FeatureStore([features]), NetworkScorer(network, threads)
    models = SearchModels.load(gmm, graph, rescorer, beams, frames_a_second(front_end), threads)
    by_key = {utterance.key: utterance for utterance in read_utterances(utterances)}
    exercises = read_grammar(grammar)
    made = MadeExercises([each.spoken for each in exercises.values()], by_key.values())
    with (
        unprompted.open("w", encoding="utf-8") as open_file,
        prompted.open("w", encoding="utf-8") as file,
    ):
        for key, lattice in entries(SequentialCompactLatticeReader, f"ark:{lattices}"):
            utterance, speech = by_key[key], store.for_network(key)
            search = CandidateSearch(models, speech, scorer(speech.frames), lattice)
            _note(open_file, key, search.open(wanted))
            if utterance.id:
                _note(file, key, search.prompted(find_exercise(exercises, utterance.prompt).spoken))
            for responses in made(utterance) if for_tuning else ():
                _note(file, key, search.prompted(responses), made=True)


def _note(file: TextIO, key: str, found: list[Candidate], made: bool = False) -> None:
    print(json.dumps([key, [asdict(each) for each in found], made]), file=file)


def rank_candidates(
    utterances: Path,
    features: Sequence[Path],
    candidates: Sequence[Path],
    weights: Path,
    table: Path,
    problems: Path,
    nbest: int,
) -> None:
    learnt = json.loads(weights.read_text(encoding="utf-8"))
    listed = read_candidates(candidates)
    ranked = {key: rank(found, learnt, nbest) for key, found, made in listed if not made}
    failed = _write(table, ranked, utterances, features)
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
    _write(table, ranked, utterances, features)


def _write(
    table: Path,
    ranked: dict[str, list[Hypothesis]],
    utterances: Path,
    features: Sequence[Path],
) -> list[dict[str, str]]:
    """Write lists by Id, in the corpus's order. Returns the recordings that have none, and why.

    A misread one is left out, or the grader would learn from its false label.
    """
    store = FeatureStore(features)
    nbest, failed = {}, []
    for utterance in (each for each in read_utterances(utterances) if each.id and not each.misread):
        key = utterance.key
        if key in store.problems or (key in store and key not in ranked):
            failed.append({"Id": utterance.id, "Cause": store.problems.get(key, UNDECODABLE)})
        else:
            nbest[utterance.id] = ranked.get(key, [NO_SPEECH])
    write_nbest(table, nbest)
    return failed


def read_candidates(paths: Sequence[Path]) -> Iterator[tuple[str, list[Candidate], bool]]:
    """Each key, its candidates, and whether they are for an exercise that was made for tuning."""
    for path in paths:
        with path.open(encoding="utf-8") as lines:
            for key, found, made in map(json.loads, lines):
                yield key, [Candidate(**fields) for fields in found], made
