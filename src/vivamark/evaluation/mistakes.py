"""Where a system goes wrong: the responses, the prompts, and the rows it did not judge."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from vivamark.base.metrics.outcomes import Outcomes
from vivamark.corpus.tables import Row
from vivamark.evaluation.result_tables import Figures
from vivamark.evaluation.truth import Judgements, Truth

MISTAKES = ("FR", "PFA", "GFA")
MISTAKE_COLUMNS = (
    *("Id", "outcome", "Prompt", "Transcription", "Hypothesis", "Nearest"),
    *("Score", "OffTopic", "Reason", "Speaker"),
)
PROMPT_COLUMNS = ("Prompt", "responses", "mistakes", "share_mistaken", *Outcomes._fields)
LEFT_OUT_COLUMNS = ("Id", "Prompt", "systems", "cause")


def mistake_rows(system: Judgements, truth: Truth, decisions: Mapping[str, Row]) -> list[Figures]:
    """False accepts and false rejects, those whose score is furthest from the truth first."""
    outcomes = _outcome_names(system, truth)
    rows = []
    for index in np.argsort(-np.abs(system.scores - truth.correct), kind="stable"):
        response = truth.responses[index]
        if outcomes[index] in MISTAKES:
            known = {"Transcription": response.transcription, "Speaker": response.speaker}
            rows.append({**decisions[response.id], **known, "outcome": outcomes[index]})
    return rows


def prompt_rows(system: Judgements, truth: Truth) -> list[Figures]:
    """Outcomes by prompt, most mistakes first. A rate alone would put rare prompts on top."""
    by_prompt: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for response, outcome in zip(truth.responses, _outcome_names(system, truth), strict=True):
        by_prompt[response.prompt][outcome] += 1
    rows: list[Figures] = []
    for prompt, counts in by_prompt.items():
        mistakes = sum(counts[outcome] for outcome in MISTAKES)
        each = (counts[outcome] for outcome in Outcomes._fields)
        cells = (prompt, counts.total(), mistakes, mistakes / counts.total(), *each)
        rows.append(dict(zip(PROMPT_COLUMNS, cells, strict=True)))
    return sorted(rows, key=lambda row: (-row["mistakes"], row["responses"], row["Prompt"]))


def left_out_rows(
    systems: Sequence[Judgements], truth: Truth, decisions: Mapping[str, Row]
) -> Iterator[Figures]:
    """Each response that some system did not judge, with the cause."""
    judged = np.array([system.judged for system in systems])
    for index in np.flatnonzero(~judged.all(axis=0)):
        decision = decisions[truth.responses[index].id]
        failed = [system.system for system in systems if not system.judged[index]]
        yield {
            **decision,
            "systems": "all" if len(failed) == len(systems) else " ".join(failed),
            "cause": decision["Reason"] if decision["Judgement"] == "error" else "no hypothesis",
        }


def _outcome_names(system: Judgements, truth: Truth) -> list[str]:
    return [Outcomes._fields[kind] for kind in truth.masks(system.accepted).argmax(axis=0)]
