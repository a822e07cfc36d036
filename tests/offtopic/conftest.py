"""A small corpus in which each prompt has a topic word, and the detectors that learn from it."""

import random
from pathlib import Path

import pytest

from vivamark.corpus.tables import write_table
from vivamark.offtopic.training.corpus import prepare_text_corpus
from vivamark.offtopic.training.records import load_answers
from vivamark.workflow.settings import read_yaml

TOPICS = """
    guitar:music football:goal pizza:cheese train:station doctor:hospital garden:flowers
    beach:sand camera:photos library:books winter:snow coffee:milk bicycle:wheels dog:puppy
    computer:keyboard wedding:bride airport:plane museum:paintings mountain:climbing bank:money
    cinema:film farm:cows kitchen:oven school:teacher river:boat hotel:reception forest:trees
    birthday:cake army:soldiers chess:bishop moon:astronaut
"""
OPENINGS = ["i really like", "we often talk about", "yesterday i thought about", "my friend loves"]


@pytest.fixture(scope="session")
def settings(workflow):
    return read_yaml(workflow.root / "config.yaml")["offtopic"]


@pytest.fixture(scope="session")
def write_corpus():
    def write(folder: Path) -> Path:
        topics = dict(pair.split(":") for pair in TOPICS.split())
        splits = {"train": [*topics][:22], "dev_unseen": [*topics][22:26]}
        splits["test_unseen"] = [*topics][26:]
        chance = random.Random(0)
        prompts = [
            {"prompt_id": topic, "group": topic, "prompt": f"What do you think of the {topic}?"}
            for topic in topics
        ]
        responses, pairs = [], []
        for split, chosen in splits.items():
            for topic in chosen:
                for number, opening in enumerate(chance.sample(OPENINGS, 3)):
                    key = {"response_id": f"{topic}{number}", "split": split}
                    said = f"{opening} the {topic} and its {topics[topic]}"
                    responses.append(key | {"prompt_id": topic, "response": said})
                    if split != "train":
                        pairs += [
                            key | {"prompt_id": other, "off_topic": int(other != topic)}
                            for other in chosen
                        ]
        folder.mkdir(parents=True)
        for name, rows in (("prompts", prompts), ("responses", responses), ("pairs", pairs)):
            write_table(folder / f"{name}.tsv", list(rows[0]), rows)
        return folder

    return write


@pytest.fixture(scope="session")
def prepared(write_corpus, tmp_path_factory):
    """A folder with training.tsv, development.json and test.json."""
    folder = tmp_path_factory.mktemp("offtopic")
    files = (folder / name for name in ("training.tsv", "development.json", "test.json"))
    prepare_text_corpus([], str(write_corpus(folder / "topics")), *files)
    return folder


@pytest.fixture(scope="session")
def answers(prepared):
    return load_answers(prepared / "training.tsv")
