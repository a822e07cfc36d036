"""A small labelled corpus, with recognisers that make known mistakes."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from vivamark.corpus.grammar import write_grammar
from vivamark.corpus.nbest import one_best, write_nbest
from vivamark.corpus.prepared import save_responses
from vivamark.corpus.records import Exercise, Labels, Response
from vivamark.grading.grader import Grader
from vivamark.grading.judge.judge import Judge
from vivamark.grading.training.examples import TrainingSource
from vivamark.grading.training.fitting import train_grader
from vivamark.grading.training.thresholds import OperatingPoint

THINGS = ["kite", "drum", "lamp", "boat", "pencil", "ladder"]
SETTINGS = {
    "sources": {"train": TrainingSource(weight=1.0, trust_recognised=True)},
    "operating_point": OperatingPoint(min_accepted=0.8, min_rejected=0.7),
    "folds": 3,
    "seed": 1,
}


def asking_for(thing):
    openings = ("i want", "can i have", "i would like", "give me")
    responses = tuple(f"{opening} a red {thing}" for opening in openings)
    return Exercise(f"Ask for: red {thing}", responses)


def answer(number, random):
    """Learners drop "a" and add "s". "give me" is listed but marked wrong; "may i" the reverse."""
    thing = random.choice(THINGS)
    exercise = asking_for(thing)
    right = random.choice(exercise.responses[:3])
    said, labels = random.choices(
        [
            (right, Labels(True, True)),
            (f"may i have a red {thing}", Labels(True, True)),
            (exercise.responses[3], Labels(False, True)),
            (right.replace(" a ", " "), Labels(False, True)),
            (right + "s", Labels(False, True)),
            (right.replace("red", "blue"), Labels(False, False)),
            ("", Labels(False, False)),
        ],
        [55, 8, 8, 10, 10, 7, 2],
    )[0]
    return Response(
        str(number), exercise.prompt, f"s{number % 12}", None, None, said, labels, "train"
    )


def hear(said, random):
    """Often "bread" for "red"; now and then it corrects the learner's "s"."""
    if random.random() < 0.2:
        return said.replace("red", "bread")
    return said.removesuffix("s") if random.random() < 0.3 else said


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, judge_folder):
    folder, random = tmp_path_factory.mktemp("corpus"), Random(1)
    write_grammar(folder / "grammar.tsv", {one.prompt: one for one in map(asking_for, THINGS)})
    rows = {}
    for name, size in {"train": 600, "test": 300}.items():
        rows[name] = [answer(number, random) for number in range(size)]
        hidden = {"labels": None, "transcription": None} if name == "test" else {}
        save_responses(folder / f"{name}.tsv", [replace(row, **hidden) for row in rows[name]])
        for recogniser in ("own", "other"):
            heard = one_best((row.id, hear(row.transcription, random)) for row in rows[name])
            write_nbest(folder / f"{name}.{recogniser}.tsv", heard)
    save_responses(folder / "truth.tsv", rows["test"])
    return SimpleNamespace(
        folder=folder,
        asking_for=asking_for,
        settings=SETTINGS | {"judge": judge_folder},
        correct=[row.labels.correct for row in rows["test"]],
        train={
            "responses": folder / "train.tsv",
            "nbest": folder / "train.own.tsv",
            "grammar": folder / "grammar.tsv",
        },
        others=[folder / "train.other.tsv"],
        test={"test_responses": folder / "test.tsv", "test_nbest": folder / "test.own.tsv"},
    )


@pytest.fixture(scope="session")
def grader_folder(corpus):
    folder = corpus.folder / "grader"
    train_grader(**corpus.train, others=corpus.others, grader=folder, **corpus.settings)
    return folder


@pytest.fixture(scope="session")
def general_judge(judge_folder):
    return Judge(judge_folder)


@pytest.fixture(scope="session")
def grader(grader_folder, general_judge):
    return Grader(grader_folder, general_judge)
