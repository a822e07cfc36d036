"""The recordings that the recogniser works on, under keys that are safe to give to Kaldi."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

Origin = Literal["response", "extra", "synthetic", "spliced", "noise", "copy"]


@dataclass(frozen=True, slots=True)
class Utterance:
    """Only a `response` has an `id` and a `prompt`. A `copy` is another utterance, perturbed."""

    recording: str
    speaker: str
    text: str = ""
    id: str = ""
    prompt: str = ""
    segment: tuple[float, float] | None = None
    origin: Origin = "response"
    intended: str = ""  # the sentence of which `text` is a faulty version
    cut_from: str = ""  # the whole text of the recording that was spliced
    misread: bool = False  # raters heard something else than `text`
    perturbation: int | None = None  # its seed
    key: str = ""


def split_held_out(
    utterances: Path, held_out: Path | None
) -> tuple[list[Utterance], list[Utterance]]:
    """What a model may train on, and the utterances of the held-out speakers."""
    speakers = set(json.loads(held_out.read_text(encoding="utf-8"))) if held_out else set()
    listed = read_utterances(utterances)
    return (
        [u for u in listed if u.speaker not in speakers],
        [u for u in listed if u.speaker in speakers],
    )


def within_words(
    utterances: Iterable[Utterance], group: Callable[[Utterance], str], most: float, seed: int
) -> list[Utterance]:
    """Those of each group, taken at random until they have `most` words, in their own order."""
    listed, words, kept = list(utterances), Counter[str](), []
    for place in random.Random(seed).sample(range(len(listed)), len(listed)):
        if words[group(listed[place])] < most:
            words[group(listed[place])] += len(listed[place].text.split())
            kept.append(place)
    return [listed[place] for place in sorted(kept)]


def read_utterances(path: Path) -> list[Utterance]:
    with path.open(encoding="utf-8") as lines:
        return [Utterance(**json.loads(line)) for line in lines]


def write_utterances(path: Path, utterances: Iterable[Utterance]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(asdict(utterance)) + "\n" for utterance in utterances)
