"""Reads a text corpus for off-topic detection: prompts, responses and fixed test pairs."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path

from vivamark.corpus.tables import Row, read_table
from vivamark.errors import InputError
from vivamark.offtopic.training.records import (
    DEVELOPMENT,
    UNSEEN,
    Answer,
    Trial,
    save_answers,
    save_trials,
)

FILES = ("prompts.tsv", "responses.tsv", "pairs.tsv")
_LABELS = {"0": False, "false": False, "1": True, "true": True}
_SPLIT = re.compile(r"train|(?:dev|test)\w*")
GENERAL_ANSWERS = Path(__file__).with_name("general_answers.tsv")


def corpus_folders(folder: Path) -> list[Path]:
    """The folder itself, or the corpora inside it if it is not one."""
    inside = sorted(path.parent for path in folder.glob(f"*/{FILES[0]}"))
    return inside if inside and not (folder / FILES[0]).exists() else [folder]


def corpus_files(folder: Path) -> list[Path]:
    files = [part / name for part in corpus_folders(folder) for name in FILES]
    if absent := [str(file) for file in files if not file.is_file()]:
        raise InputError(
            f"An off-topic corpus has {', '.join(FILES)}. Missing: {', '.join(absent)}."
        )
    return files


def read_corpus(folder: Path) -> tuple[list[Answer], list[Trial]]:
    """The training answers and all trials of a corpus, or of each corpus in the folder."""
    answers, trials = [], []
    for part in corpus_folders(folder):
        more_answers, more_trials = _read_part(part)
        answers += more_answers
        trials += more_trials
    return answers, trials


def prepare_text_corpus(
    files: list[Path], folder: str, training: Path, development: Path, test: Path
) -> None:
    answers, trials = read_corpus(Path(folder))
    save_answers(training, answers)
    save_trials(development, (trial for trial in trials if trial.split == DEVELOPMENT))
    save_trials(test, (trial for trial in trials if trial.split != DEVELOPMENT))


def foreign_trials(files: list[Path], folders: list[str], trials: Path) -> None:
    """The unseen-prompt test of corpora that take no part in training."""
    unseen = (t for folder in folders for t in read_corpus(Path(folder))[1] if t.split == UNSEEN)
    save_trials(trials, (trial._replace(split=f"{UNSEEN}_untrained") for trial in unseen))


def _read_part(folder: Path) -> tuple[list[Answer], list[Trial]]:
    prompts_file, responses_file, pairs_file = (folder / name for name in FILES)
    name = folder.resolve().name
    prompts = _index(prompts_file, ["prompt_id", "prompt"], ["group"])
    responses = _index(responses_file, ["response_id", "prompt_id", "split", "response"], [])
    groups = {key: f"{name}/{row.get('group') or row['prompt']}" for key, row in prompts.items()}

    def prompt_and_group(path: Path, row: Row) -> tuple[str, str]:
        prompt = _find(prompts, prompts_file, "prompt_id", path, row)
        if not prompt["prompt"]:
            raise InputError(f"{prompts_file}, row {prompt.number}: the prompt is empty.")
        return prompt["prompt"], groups[row["prompt_id"]]

    answers = [
        Answer(*prompt_and_group(responses_file, row), row["response"])
        for row in responses.values()
        if _split(responses_file, row) == "train"
    ]
    if len({answer.group for answer in answers}) < 2:
        raise InputError(
            f"{responses_file}: the split `train` must answer prompts of two groups or more."
        )

    trials = []
    for row in read_table(pairs_file, ["split", "response_id", "prompt_id", "off_topic"]):
        label = _LABELS.get(row["off_topic"].lower().removesuffix(".0"))
        if label is None:
            raise InputError(
                f"{pairs_file}, row {row.number}: off_topic is {row['off_topic']!r}. Write 0 or 1."
            )
        response = _find(responses, responses_file, "response_id", pairs_file, row)
        if response["split"].lower() == "train":
            raise InputError(
                f"{pairs_file}, row {row.number}: {row['response_id']!r} is a training response, "
                "and cannot test a detector. Remove the pair, or change the response's split."
            )
        prompt, group = prompt_and_group(pairs_file, row)
        split = _split(pairs_file, row)
        trials.append(Trial(name, split, prompt, group, response["response"], label))
    if len({trial.off_topic for trial in trials if trial.split == DEVELOPMENT}) < 2:
        raise InputError(
            f"{pairs_file}: the split `{DEVELOPMENT}` needs on-topic and off-topic pairs, "
            "to choose each detector's threshold."
        )
    return answers, trials


def _split(path: Path, row: Row) -> str:
    if not _SPLIT.fullmatch(split := row["split"].lower()):
        raise InputError(
            f"{path}, row {row.number}: the split is {row['split']!r}. "
            f"Write train, {DEVELOPMENT}, test_seen or {UNSEEN}."
        )
    return sys.intern(split)


def _index(path: Path, required: list[str], optional: list[str]) -> dict[str, Row]:
    """Rows by their first required column."""
    key = required[0]
    rows: dict[str, Row] = {}
    for row in read_table(path, required, optional):
        if (first := rows.setdefault(row[key], row)) is not row:
            raise InputError(
                f"{path}, rows {first.number} and {row.number}: both have the {key} "
                f"{row[key]!r}. Give each row its own."
            )
    return rows


def _find(rows: Mapping[str, Row], source: Path, key: str, path: Path, row: Row) -> Row:
    if row[key] not in rows:
        raise InputError(
            f"{path}, row {row.number}: the {key} {row[key]!r} is not in {source.name}. "
            "Correct it, or add it there."
        )
    return rows[row[key]]
