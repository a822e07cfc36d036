"""CPU time and peak memory of the off-topic stages, up to the paper's 257,000 responses.

    python -m benchmarks.offtopic_scale DETECTOR [--sizes 25700 257000] [--words 48]

DETECTOR is a trained detector's folder, such as results/model/offtopic, and lends its encoders.
The texts are random words. Each stage runs in a process of its own, on one thread.
"""

import argparse
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from vivamark.corpus.tables import write_table
from vivamark.offtopic.training.corpus import GENERAL_ANSWERS
from vivamark.offtopic.training.fitting import DetectorSettings
from vivamark.workflow.settings import read_yaml
from vivamark.workflow.topic_systems import chosen_systems

ROOT = Path(__file__).resolve().parents[1]
COLUMNS = ("responses", "prompts", "stage", "cpu_s", "memory_mb")
PROMPTS_A_RESPONSE = 5_000 / 257_000
PAIRS_A_RESPONSE = 11
ONE_EPOCH = {"atm_epochs": 0, "prompt_attention_epochs": 0, "joint_epochs": 1, "epochs": 1}

Stage = tuple[str, str, list[Any]]


def write_corpus(folder: Path, size: int, words: int, test_words: int) -> int:
    """`size` training responses and as many test pairs. Gives the number of prompts."""
    chance = Random(size)
    vocabulary = [word for word in GENERAL_ANSWERS.read_text().split() if word.isalpha()]
    count = round(size * PROMPTS_A_RESPONSE)

    def text(length: int) -> str:
        return " ".join(chance.choices(vocabulary, k=length))

    responses, pairs = [], []
    for number in range(size + size // PAIRS_A_RESPONSE):
        split = "train" if number < size else ("test_unseen" if number % 10 else "dev_unseen")
        row = {"response_id": number, "prompt_id": number % count, "split": split}
        responses.append(row | {"response": text(words if split == "train" else test_words)})
        if split != "train":
            others = chance.sample(range(1, count), PAIRS_A_RESPONSE - 1)
            for step in (0, *others):
                pairs.append(row | {"prompt_id": (number + step) % count, "off_topic": step > 0})
    prompts = [{"prompt_id": number, "prompt": text(12)} for number in range(count)]
    for name, rows in (("prompts", prompts), ("responses", responses), ("pairs", pairs)):
        write_table(folder / f"{name}.tsv", list(rows[0]), rows)
    return count


def stages(folder: Path, encoders: list[Path]) -> Iterator[Stage]:
    settings = read_yaml(ROOT / "config.yaml")["offtopic"]
    default_settings = TypeAdapter(DetectorSettings).validate_python(settings["default"])
    chosen = chosen_systems(settings["paper"] | {"run": ["hatm-pd", "msgm"]})
    systems = {name: system | ONE_EPOCH for name, system in chosen.items()}
    training, detector = folder / "training", folder / "detector"
    trials = [folder / "development", folder / "test"]
    yield (
        "read the corpus",
        "offtopic.training.corpus:prepare_text_corpus",
        [[], folder, training, *trials],
    )
    arguments = [training, encoders, GENERAL_ANSWERS, detector, default_settings, 1, 1]
    yield "train default", "offtopic.training.fitting:train_detector", arguments
    default = [folder / f"{path.name}.scores" for path in trials]
    for path, scores in zip(trials, default, strict=True):
        yield (
            f"score default, {path.name}",
            "evaluation.offtopic.scoring:score_default",
            [detector, path, scores, 1],
        )
    members = [folder / name / "1" for name in systems]
    for (name, system), weights in zip(systems.items(), members, strict=True):
        weights.parent.mkdir()
        arguments = [training, [], weights, system, 1, "1", 1]
        yield f"train {name}, one epoch", "offtopic.paper.training:train_system", arguments
    paper, *shown = (folder / name for name in ("paper", "distances", "grid", "attention"))
    arguments = [training, members, trials, paper, *shown, systems, 1]
    yield "score hatm-pd and msgm", "offtopic.paper.ensemble:score_systems", arguments
    tables = [folder / name for name in ("f05", "curves", "by_prompt")]
    yield (
        "write the tables",
        "evaluation.offtopic.tables:write_tables",
        [trials, default, [paper], [], *tables, []],
    )


def cost(target: str, arguments: list[Any]) -> dict[str, float]:
    function = resolve_name(f"vivamark.{target}")
    start = time.process_time()
    function(*arguments)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return {"cpu_s": round(time.process_time() - start, 1), "memory_mb": memory}


def measure_sizes(options: argparse.Namespace) -> Iterator[dict[str, Any]]:
    encoders = sorted(options.detector.glob("encoder-*"))
    for size in options.sizes:
        with TemporaryDirectory() as name, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
            folder = Path(name)
            job = pool.submit(write_corpus, folder, size, options.words, options.test_words)
            row = {"responses": size, "prompts": job.result()}
            for stage, target, arguments in stages(folder, encoders):
                yield row | {"stage": stage} | pool.submit(cost, target, arguments).result()
                sys.stdout.flush()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("detector", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[25_700, 257_000])
    parser.add_argument("--words", type=int, default=48, help="in a training response")
    parser.add_argument("--test-words", type=int, default=48, help="in a test response")
    write_table(sys.stdout, COLUMNS, measure_sizes(parser.parse_args()))
