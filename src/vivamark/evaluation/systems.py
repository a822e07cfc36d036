"""The workflow job that measures every grading system on a test set."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from vivamark.base.metrics.curves import CalibrationBin, calibration, sweep
from vivamark.base.metrics.outcomes import (
    Outcomes,
    correct_accepted,
    dfull,
    incorrect_rejected,
    ratio,
)
from vivamark.corpus.prepared import load_responses
from vivamark.errors import InputError
from vivamark.evaluation.bootstrap import Bootstrap
from vivamark.evaluation.groups import GROUP_COLUMNS, speaker_groups
from vivamark.evaluation.mistakes import (
    LEFT_OUT_COLUMNS,
    MISTAKE_COLUMNS,
    PROMPT_COLUMNS,
    left_out_rows,
    mistake_rows,
    prompt_rows,
)
from vivamark.evaluation.result_tables import Figures, write_results
from vivamark.evaluation.scoring import PAIRED_COLUMNS, SYSTEM_COLUMNS, compare, measure
from vivamark.evaluation.submissions import decided, read_decisions, read_scores
from vivamark.evaluation.truth import BASELINE, DEFAULT, Judgements, Truth
from vivamark.grading.grader import Grader

CURVE_COLUMNS = (
    *("system", "threshold", *Outcomes._fields, "Dfull"),
    *("correct_accepted", "incorrect_accepted", "precision"),
)
PUBLISHED_COLUMNS = ("system", "Dfull", "source")


@dataclass(frozen=True)
class PublishedFigure:
    system: str
    Dfull: float
    source: str


def evaluate_systems(
    *,
    truth: Path,
    decisions: Path,
    scores: Sequence[Path],
    grader: Path,
    corpus: str,
    test_set: str,
    resamples: int,
    seed: int,
    adult_age: int,
    referral_shares: Sequence[float],
    published_figures: Sequence[PublishedFigure],
    **tables: Path,
) -> None:
    """Write each of `tables`, which are named as the keys of `results` below."""
    responses = load_responses(truth)
    labelled = Truth(responses)
    if not labelled.responses:
        raise InputError(
            f"The test set {test_set} has no labelled responses to score. Name its labels in "
            "the recipe, or use `vivamark grade` to get decisions without them."
        )
    model = Grader(grader)
    rows = read_decisions(decisions, [response.id for response in responses])
    default = replace(
        decided(DEFAULT, decisions, rows, labelled),
        threshold=model.threshold,
        tuned_on=model.tuned_on,
    )
    systems = [default, *(system for path in scores for system in read_scores(path, labelled))]
    bootstrap = Bootstrap(resamples, seed)
    published = {figure.system: figure.Dfull for figure in published_figures}

    results: dict[str, tuple[Sequence[str], Iterable[Figures]]] = {
        "dfull": (
            (*SYSTEM_COLUMNS, "published_Dfull"),
            [
                measure(one, labelled, bootstrap) | {"published_Dfull": published.get(one.system)}
                for one in systems
            ],
        ),
        "published": (PUBLISHED_COLUMNS, map(asdict, published_figures)),
        "paired": (PAIRED_COLUMNS, paired_rows(systems, labelled, bootstrap)),
        "groups": (
            (*GROUP_COLUMNS, *SYSTEM_COLUMNS),
            group_rows(systems, labelled, bootstrap, adult_age),
        ),
        "referral": (
            ("share", "referred", "share_referred", *SYSTEM_COLUMNS),
            [referral_row(default, model, share, labelled, bootstrap) for share in referral_shares],
        ),
        "curves": (CURVE_COLUMNS, curve_rows(systems, labelled)),
        "calibration": (("system", *CalibrationBin._fields), calibration_rows(systems, labelled)),
        "mistakes": (MISTAKE_COLUMNS, mistake_rows(default, labelled, rows)),
        "prompts": (PROMPT_COLUMNS, prompt_rows(default, labelled)),
        "left_out": (LEFT_OUT_COLUMNS, left_out_rows(systems, labelled, rows)),
    }
    for name, path in tables.items():
        write_results(path, *results[name], corpus, test_set)


def paired_rows(systems: Sequence[Judgements], truth: Truth, bootstrap: Bootstrap) -> list[Figures]:
    return [
        compare(system, baseline, truth, bootstrap)
        for baseline in systems
        if baseline.system == BASELINE
        for system in systems
        if system is not baseline
    ]


def group_rows(
    systems: Sequence[Judgements], truth: Truth, bootstrap: Bootstrap, adult_age: int
) -> Iterator[Figures]:
    for group, chosen in speaker_groups(truth.responses, adult_age):
        part = truth.subset(chosen)
        for system in systems:
            yield group | measure(system.subset(chosen), part, bootstrap)


def referral_row(
    system: Judgements, grader: Grader, share: float, truth: Truth, bootstrap: Bootstrap
) -> Figures:
    """The figures on the responses that the grader keeps when asked to refer `share` of them."""
    referred = np.zeros(len(system.scores), dtype=bool)
    referred[system.judged] = grader.refer(system.scores[system.judged].tolist(), share)
    return {
        "share": share,
        "referred": int(referred.sum()),
        "share_referred": referred.mean(),
        **measure(system.subset(~referred), truth.subset(~referred), bootstrap),
    }


def curve_rows(systems: Sequence[Judgements], truth: Truth) -> Iterator[Figures]:
    for system in systems:
        thresholds, counts = sweep(system.scores, truth.correct, truth.meaningful)
        precision = ratio(counts.CA, counts.CA + counts.PFA + counts.GFA)
        rates = (correct_accepted(counts), 1 - incorrect_rejected(counts), precision)
        for point in zip(thresholds, *counts, dfull(counts), *rates, strict=True):
            yield dict(zip(CURVE_COLUMNS, (system.system, *point), strict=True))


def calibration_rows(systems: Sequence[Judgements], truth: Truth) -> Iterator[Figures]:
    for system in systems:
        for one in calibration(system.scores[system.judged], truth.correct[system.judged]):
            yield {"system": system.system, **one._asdict()}
