"""Where a system goes wrong: the responses, the prompts, and the rows it did not judge."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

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
    prompts = pd.Series([response.prompt for response in truth.responses], name="Prompt")
    outcomes = pd.DataFrame(truth.masks(system.accepted).T, columns=Outcomes._fields)
    table = outcomes.groupby(prompts).sum()
    table["responses"] = table.sum(axis=1)
    table["mistakes"] = table[list(MISTAKES)].sum(axis=1)
    table["share_mistaken"] = table["mistakes"] / table["responses"]
    table = table.sort_values(["mistakes", "responses", "Prompt"], ascending=[False, True, True])
    return table.reset_index().to_dict("records")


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
