"""Systems that show what the default grader does under other conditions, for evaluation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.records import NBest
from vivamark.grading.examples import Example, folds_by, load_examples
from vivamark.grading.grader import Grader
from vivamark.grading.lessons import Lesson, fuse, load_lessons
from vivamark.grading.paper.rules import in_grammar
from vivamark.grading.prompt_only import score_prompts
from vivamark.grading.scores import SystemScores, write_scores
from vivamark.grading.thresholds import OperatingPoint
from vivamark.grading.training import train

PROMPT_FOLDS = 3
# If less than this share of a test set answers training prompts, `default` tells the same.
LEAST_FAMILIAR = 0.1


def score_recognisers(
    grader: Path,
    test_responses: Path,
    test_nbest: Path,
    test_others: Sequence[Path],
    names: Sequence[str],
    grammar: Path,
    scores: Path,
) -> None:
    """`default-fused` on all recognisers at once, and the grader and the rule on each other one."""
    model = Grader(grader)
    examples = load_examples(test_responses, test_nbest, read_grammar(grammar))
    others = [read_nbest(path) for path in test_others]
    fused = [replace(one, nbest=fuse([one.text(), *_best(one, others)])) for one in examples]
    systems = [_judged("default-fused", model, fused)]
    for name, other in zip(names, others, strict=True):
        heard = [replace(one, nbest=fuse(_best(one, [other]) or [""])) for one in examples]
        systems.append(_judged(f"default-on-{name}", model, heard))
        systems.append(SystemScores(f"rule-on-{name}", _ids(heard), map(in_grammar, heard)))
    write_scores(scores, systems)


def score_controls(
    responses: Path,
    nbest: Path,
    others: Sequence[Path],
    grammar: Path,
    test_responses: Path,
    test_nbest: Path,
    scores: Path,
    sources: Mapping[str, Mapping[str, Any]],
    operating_point: Mapping[str, float],
    folds: int,
    seed: int,
    controls: Sequence[str],
) -> None:
    """Graders that are each denied something. One that would equal `default` is left out."""
    lessons = load_lessons(responses, nbest, others, grammar, sources)
    examples = load_examples(test_responses, test_nbest, read_grammar(grammar))

    def trained(subset: Sequence[Lesson]) -> Grader:
        with TemporaryDirectory() as folder:
            train(subset, Path(folder, "grader"), OperatingPoint(**operating_point), folds, seed)
            return Grader(Path(folder, "grader"))

    systems = []
    if "prompt-only" in controls:
        found = score_prompts(lessons, [example.exercise for example in examples])
        systems.append(SystemScores("prompt-only", _ids(examples), found))
    foreign = [replace(one, given=one.others[0], others=()) for one in lessons if one.others]
    if "other-recogniser" in controls and foreign:
        systems.append(_judged("default-other-recogniser", trained(foreign), examples))
    taught = {lesson.exercise.prompt for lesson in lessons}
    familiar = sum(example.exercise.prompt in taught for example in examples)
    if "new-prompts" in controls and familiar > LEAST_FAMILIAR * len(examples):
        systems.append(_on_new_prompts(lessons, examples, trained, seed))
    write_scores(scores, systems)


def _on_new_prompts(
    lessons: Sequence[Lesson],
    examples: Sequence[Example],
    trained: Callable[[Sequence[Lesson]], Grader],
    seed: int,
) -> SystemScores:
    """Each response is scored by a grader that was trained without any response to its prompt."""
    prompts = [one.exercise.prompt for one in lessons] + [one.exercise.prompt for one in examples]
    fold_of = dict(zip(prompts, folds_by(prompts, PROMPT_FOLDS, seed), strict=True))
    ids: list[str] = []
    found: list[float] = []
    thresholds = []
    for fold in range(PROMPT_FOLDS):
        model = trained([one for one in lessons if fold_of[one.exercise.prompt] != fold])
        part = _judged("", model, [e for e in examples if fold_of[e.exercise.prompt] == fold])
        ids += part.ids
        found += part.scores
        thresholds.append(model.threshold)
    return SystemScores("default-new-prompts", ids, found, median(thresholds), Grader.tuned_on)


def _best(example: Example, tables: Sequence[NBest]) -> list[str]:
    key = example.response.id
    return [table[key][0].text for table in tables if table.get(key)]


def _ids(examples: Sequence[Example]) -> list[str]:
    return [example.response.id for example in examples]


def _judged(system: str, model: Grader, examples: Sequence[Example]) -> SystemScores:
    verdicts = model.judge([one.exercise for one in examples], [one.nbest for one in examples])
    scores = [verdict.score for verdict in verdicts]
    return SystemScores(system, _ids(examples), scores, model.threshold, model.tuned_on)
