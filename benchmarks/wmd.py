"""The ten lowest Word Mover's Distances of each response, beside gensim called for every pair."""

import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.timing import Timing, seconds
from vivamark.corpus.demo.exercises import Course
from vivamark.corpus.grammar import find_exercise, read_grammar
from vivamark.corpus.records import Exercise
from vivamark.corpus.responses import read_responses
from vivamark.grading.paper.distances import lowest_distances
from vivamark.grading.paper.embeddings import Embedding, train_word2vec

K = 10
TOLERANCE = 1e-5
DP = ["dp0", "dp1", "dp2", "dp3"]


def measure(data: Path | None, model: Path | None) -> list[Timing]:
    """On the ST2 test set if `data` has it, else on answers to the demo's exercises."""
    real = data is not None and (data / "spoken_call").is_dir()
    exercises, texts = _st2(data / "spoken_call") if real else _demo()
    sentences = sorted({text for one in set(exercises) for text in one.responses}) + texts
    embedding = train_word2vec([text.split() for text in sentences], seed=1, epochs=2)

    def ours(names: Sequence[str], rows: slice = slice(None)) -> tuple[np.ndarray, np.ndarray]:
        return lowest_distances(embedding, exercises[rows], texts[rows], names, K)

    ours(["wmd", *DP], slice(10))  # compiles, or loads what numba compiled before
    start = time.perf_counter()
    (found,), compared = ours(["wmd"])
    ours_s = time.perf_counter() - start
    dp_s = seconds(lambda: ours(DP))
    expected, peer_s = _gensim(embedding, exercises, texts, compared)
    error = np.abs(found[compared] - expected).max()
    if not error <= TOLERANCE:
        raise RuntimeError(f"The distances differ from gensim's by as much as {error}.")

    pairs = sum(len(one.responses) for one, kept in zip(exercises, compared, strict=True) if kept)
    note = (
        f"{'ST2 test' if real else 'demo'}: {compared.sum()} responses with words, {pairs} pairs; "
        f"largest difference {error:.1e}"
    )
    return [
        Timing("wmd", "gensim wmdistance", ours_s, peer_s, note),
        Timing("dp", "gensim wmdistance", dp_s, peer_s, "dp0 to dp3 together, on the same pairs"),
    ]


def _gensim(
    embedding: Embedding, exercises: list[Exercise], texts: list[str], compared: np.ndarray
) -> tuple[np.ndarray, float]:
    vectors = KeyedVectors(embedding.vectors.shape[1])
    vectors.add_vectors(list(embedding.index), embedding.vectors)
    vectors.wmdistance(*(text.split() for text in (exercises[0].responses * 2)[:2]))  # imports POT
    start = time.perf_counter()
    lowest = [
        np.sort(
            [
                vectors.wmdistance(texts[row].split(), one.split())
                for one in exercises[row].responses
            ]
        ).take(range(K), mode="clip")
        for row in np.flatnonzero(compared)
    ]
    return np.array(lowest), time.perf_counter() - start


def _st2(corpus: Path) -> tuple[list[Exercise], list[str]]:
    grammar = read_grammar(corpus / "referenceGrammar_v2.8.6.xml")
    responses = read_responses(corpus / "scst2_testDataText.csv")
    return [find_exercise(grammar, r.prompt) for r in responses], [r.recognised for r in responses]


def _demo() -> tuple[list[Exercise], list[str]]:
    course, random = Course(Path(__file__).parents[1] / "recipes/demo/exercises.yaml"), Random(1)
    tasks = random.choices(course.tasks, k=1000)
    return [task.exercise for task in tasks], [course.answer(task, random).words for task in tasks]
