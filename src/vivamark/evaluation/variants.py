"""Systems that show what the default grader does under other conditions, for evaluation."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.records import NBest
from vivamark.grading.evidence import fuse
from vivamark.grading.grader import Grader
from vivamark.grading.judge.judge import ExerciseText, Judge
from vivamark.grading.judge.opinion import Opinion
from vivamark.grading.paper.rules import in_grammar
from vivamark.grading.scores import SystemScores, write_scores
from vivamark.grading.training.examples import TrainingExample, TrainingSource, load_examples
from vivamark.grading.training.fitting import train
from vivamark.grading.training.folds import fold_numbers
from vivamark.grading.training.privacy import MIN_SPEAKERS
from vivamark.grading.training.prompt_only import score_prompts
from vivamark.grading.training.recognised import RecognisedResponse, load_recognised
from vivamark.grading.training.thresholds import OperatingPoint

PROMPT_FOLDS = 3
# If less than this share of a test set answers training prompts, `default` tells the same.
LEAST_FAMILIAR = 0.1

Trainer = Callable[[Sequence[TrainingExample]], Grader]


def score_recognisers(
    grader: Path,
    judge: Path,
    test_responses: Path,
    test_nbest: Path,
    test_others: Sequence[Path],
    names: Sequence[str],
    grammar: Path,
    scores: Path,
) -> None:
    """`default-fused` on all recognisers at once, and the grader and the rule on each other one."""
    model = Grader(grader, RememberingJudge(judge))
    tested = load_recognised(test_responses, test_nbest, read_grammar(grammar))
    others = [read_nbest(path) for path in test_others]
    fused = [replace(one, nbest=fuse([one.text(), *_best(one, others)])) for one in tested]
    systems = [_judged("default-fused", model, fused)]
    for name, other in zip(names, others, strict=True):
        heard = [replace(one, nbest=fuse(_best(one, [other]) or [""])) for one in tested]
        systems.append(_judged(f"default-on-{name}", model, heard))
        systems.append(SystemScores(f"rule-on-{name}", _ids(heard), map(in_grammar, heard)))
    write_scores(scores, systems)


def score_controls(
    responses: Path,
    nbest: Path,
    others: Sequence[Path],
    grammar: Path,
    judge: Path,
    test_responses: Path,
    test_nbest: Path,
    scores: Path,
    sources: Mapping[str, TrainingSource],
    operating_point: OperatingPoint,
    folds: int,
    seed: int,
    controls: Sequence[str],
    min_speakers: int = MIN_SPEAKERS,
) -> None:
    """Graders that are each denied something. One that would equal `default` is left out."""
    examples = load_examples(responses, nbest, others, grammar, sources)
    tested = load_recognised(test_responses, test_nbest, read_grammar(grammar))

    trained = trainer(RememberingJudge(judge), operating_point, folds, seed, min_speakers)
    systems = []
    if "prompt-only" in controls:
        found = score_prompts(examples, [one.exercise for one in tested])
        systems.append(SystemScores("prompt-only", _ids(tested), found))
    foreign = [replace(one, given=one.others[0], others=()) for one in examples if one.others]
    if "other-recogniser" in controls and foreign:
        systems.append(_judged("default-other-recogniser", trained(foreign), tested))
    if "new-prompts" in controls and can_hold_out_prompts(examples, tested):
        systems.append(on_new_prompts(examples, tested, trained, seed))
    write_scores(scores, systems)


class RememberingJudge(Judge):
    """Reads no text twice, for jobs that train several graders. It gives no corrections."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._known: dict[ExerciseText, Opinion] = {}

    def opinions(
        self, texts: Iterable[ExerciseText], to_correct: Container[ExerciseText] = ()
    ) -> dict[ExerciseText, Opinion]:
        wanted = list(texts)
        self._known |= super().opinions(text for text in wanted if text not in self._known)
        return {text: self._known[text] for text in wanted}


def trainer(
    judge: Judge, point: OperatingPoint, folds: int, seed: int, min_speakers: int
) -> Trainer:
    """Trains graders that are kept only in memory."""

    def trained(examples: Sequence[TrainingExample]) -> Grader:
        with TemporaryDirectory() as folder:
            train(examples, judge, Path(folder, "grader"), point, folds, seed, min_speakers)
            return Grader(Path(folder, "grader"), judge)

    return trained


def can_hold_out_prompts(
    examples: Sequence[TrainingExample], tested: Sequence[RecognisedResponse]
) -> bool:
    taught = {example.exercise.prompt for example in examples}
    familiar = sum(one.exercise.prompt in taught for one in tested)
    return familiar > LEAST_FAMILIAR * len(tested) and len(taught) >= PROMPT_FOLDS


def on_new_prompts(
    examples: Sequence[TrainingExample],
    tested: Sequence[RecognisedResponse],
    trained: Trainer,
    seed: int,
) -> SystemScores:
    """Each response is scored by a grader that was trained without any response to its prompt."""
    prompts = [one.exercise.prompt for one in examples] + [one.exercise.prompt for one in tested]
    fold_of = dict(zip(prompts, fold_numbers(prompts, PROMPT_FOLDS, seed), strict=True))
    ids: list[str] = []
    found: list[float] = []
    thresholds = []
    for fold in range(PROMPT_FOLDS):
        model = trained([one for one in examples if fold_of[one.exercise.prompt] != fold])
        part = _judged("", model, [e for e in tested if fold_of[e.exercise.prompt] == fold])
        ids += part.ids
        found += part.scores
        thresholds.append(model.threshold)
    return SystemScores("default-new-prompts", ids, found, median(thresholds), Grader.tuned_on)


def _best(recognised: RecognisedResponse, tables: Sequence[NBest]) -> list[str]:
    key = recognised.response.id
    return [table[key][0].text for table in tables if table.get(key)]


def _ids(tested: Sequence[RecognisedResponse]) -> list[str]:
    return [one.response.id for one in tested]


def _judged(system: str, model: Grader, tested: Sequence[RecognisedResponse]) -> SystemScores:
    verdicts = model.judge([one.exercise for one in tested], [one.nbest for one in tested])
    scores = [verdict.score for verdict in verdicts]
    return SystemScores(system, _ids(tested), scores, model.threshold, model.tuned_on)
