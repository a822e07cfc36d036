"""How answers that nobody listed are judged, with a grammar as short as a teacher writes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from random import Random

import numpy as np

from vivamark.base.metrics.curves import auc
from vivamark.corpus.grammar import find_exercise, read_grammar
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Exercise, Grammar, Hypothesis, Response
from vivamark.corpus.tables import write_table
from vivamark.evaluation.result_tables import rounded
from vivamark.evaluation.spoiling import SPOILERS
from vivamark.evaluation.variants import (
    RememberingJudge,
    can_hold_out_prompts,
    on_new_prompts,
    trainer,
)
from vivamark.grading.features.comparison import compare
from vivamark.grading.grader import Grader
from vivamark.grading.judge.judge import Judge
from vivamark.grading.text_scores import Entry, consult
from vivamark.grading.training.examples import TrainingSource, gather_examples
from vivamark.grading.training.recognised import RecognisedResponse
from vivamark.grading.training.thresholds import OperatingPoint

COLUMNS = (
    "corpus", "set", "grammar", "system", "answers", "right", "wrong", "AUC", "right_accepted",
    "wrong_rejected",
)  # fmt: skip
LISTED = 3


def evaluate_unlisted(
    truth: Path,
    responses: Path,
    grammar: Path,
    grader: Path,
    judge: Path,
    table: Path,
    sources: Mapping[str, TrainingSource],
    operating_point: OperatingPoint,
    folds: int,
    min_speakers: int,
    controls: Sequence[str],
    seed: int,
    corpus: str,
    test_set: str,
) -> None:
    """The test set's transcriptions are judged, so that no recogniser's errors count."""
    training, full = load_responses(responses), read_grammar(grammar)
    short = shortened(full, training)
    answers = [one for one in load_responses(truth) if one.labels and one.transcription is not None]
    general = RememberingJudge(judge)
    model = Grader(grader, general)
    tested = _against(short, answers)
    by_judge = _by_the_judge(general, tested)
    systems = {"listed": (by_judge == 1, 0.5), "judge": (by_judge, 0.5)}
    systems["default"] = _scores(model, tested), model.threshold
    examples = gather_examples(training, short, {}, [], sources)
    if "new-prompts" in controls and can_hold_out_prompts(examples, tested):
        found = on_new_prompts(
            examples, tested, trainer(general, operating_point, folds, seed, min_speakers), seed
        )
        by_id = dict(zip(found.ids, found.scores, strict=True))
        systems[found.system] = np.array([by_id[one.id] for one in answers]), found.threshold

    correct = np.array([one.correct for one in tested], dtype=bool)
    spoken = np.array([bool(one.text()) for one in tested], dtype=bool)
    subsets = {"all": np.ones_like(correct), "unlisted": (by_judge < 1) & spoken}
    rows = [
        {"grammar": "short", "system": system, "answers": name}
        | _figures(np.asarray(scores, float)[chosen], threshold, correct[chosen])
        for name, chosen in subsets.items()
        for system, (scores, threshold) in systems.items()
    ]
    right = list(compress(answers, correct))
    for name, exercises in {"short": short, "full": full}.items():
        for kind, spoiled in _spoiled(_against(exercises, right), full, seed):
            figures = _figures(
                _scores(model, spoiled), model.threshold, np.zeros(len(spoiled), bool)
            )
            rows.append({"grammar": name, "system": "default", "answers": kind} | figures)
    write_table(
        table, COLUMNS, [rounded({"corpus": corpus, "set": test_set} | row) for row in rows]
    )


def shortened(grammar: Grammar, training: Sequence[Response]) -> Grammar:
    """Each exercise with the listed responses that training speakers gave, rightly, most often."""
    given = Counter(
        (one.prompt, one.transcription) for one in training if one.labels and one.labels.correct
    )

    def short(exercise: Exercise) -> Exercise:
        kept = sorted(exercise.responses, key=lambda text: -given[exercise.prompt, text])[:LISTED]
        return replace(
            exercise, responses=tuple(kept), written=tuple(map(exercise.as_written, kept))
        )

    return {prompt: short(exercise) for prompt, exercise in grammar.items()}


def _against(grammar: Grammar, answers: Sequence[Response]) -> list[RecognisedResponse]:
    return [
        RecognisedResponse(
            one, find_exercise(grammar, one.prompt), [Hypothesis(one.transcription or "")]
        )
        for one in answers
    ]


def _by_the_judge(judge: Judge, tested: Sequence[RecognisedResponse]) -> np.ndarray:
    """With nothing that a corpus taught: 1 for a listed answer, and 0 for one it does not read."""
    texts = [Entry(one.exercise, one.text()) for one in tested]
    opinions = consult(judge, texts)
    return np.array(
        [
            opinions[one].right if one in opinions else compare(one.text, one.exercise).listed
            for one in texts
        ],
        dtype=float,
    )


def _scores(model: Grader, tested: Sequence[RecognisedResponse]) -> np.ndarray:
    verdicts = model.judge([one.exercise for one in tested], [one.nbest for one in tested])
    return np.array([verdict.score for verdict in verdicts])


def _spoiled(
    right: Sequence[RecognisedResponse], full: Grammar, seed: int
) -> Iterator[tuple[str, list[RecognisedResponse]]]:
    """Each different right answer, spoiled in each way that fits it."""
    distinct = {(one.exercise, compare(one.text(), one.exercise).text): one for one in right}
    for kind, spoil in SPOILERS.items():
        chance = Random(seed)
        made = ((one, spoil(text, chance)) for (_, text), one in distinct.items())
        yield (
            kind,
            [
                replace(one, nbest=[Hypothesis(text)])
                for one, text in made
                if text and text not in full[one.exercise.prompt].responses
            ],
        )


def _figures(scores: np.ndarray, threshold: float, correct: np.ndarray) -> dict[str, object]:
    accepted, right, wrong = scores >= threshold, int(correct.sum()), int((~correct).sum())
    return {
        "right": right,
        "wrong": wrong,
        "AUC": auc(scores, correct) if right and wrong else None,
        "right_accepted": accepted[correct].mean() if right else None,
        "wrong_rejected": 1 - accepted[~correct].mean() if wrong else None,
    }
