"""The recordings that the recogniser works on, under keys that are safe to give to Kaldi."""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from vivamark.corpus.prepared import load_responses
from vivamark.errors import InputError


@dataclass(frozen=True, slots=True)
class Utterance:
    """A response, a segment of an extra corpus (no `id`), or a perturbed copy of either."""

    recording: str
    speaker: str
    text: str = ""
    id: str = ""
    prompt: str = ""
    segment: Sequence[float] | None = None
    perturbation: int | None = None  # the copy's seed
    key: str = ""


def list_utterances(
    responses: Path,
    utterances: Path,
    extra: Sequence[Path] = (),
    perturbed_share: float = 0.0,
    seed: int = 0,
) -> None:
    """A set's responses, then the extra corpora, then perturbed copies of a share of both."""
    listed = [
        Utterance(str(row.recording), row.speaker, row.transcription or "", row.id, row.prompt)
        for row in load_responses(responses)
    ]
    for path in extra:
        listed += read_utterances(path)
    chance = random.Random(seed)
    order = chance.sample(listed, len(listed))
    copies = (order[n % len(order)] for n in range(round(perturbed_share * len(order))))
    listed += [replace(original, perturbation=chance.getrandbits(32)) for original in copies]
    write_utterances(utterances, (replace(u, key=f"u{n:08d}") for n, u in enumerate(listed)))


def hold_out_speakers(utterances: Path, speakers: Path, share: float, seed: int) -> None:
    """Choose the speakers on whom weights are tuned and the grader is trained."""
    everyone = sorted({u.speaker for u in read_utterances(utterances) if u.id})
    if len(everyone) < 2:
        raise InputError(
            "The training tables have one speaker. The grader learns from speakers that the "
            "recogniser has not heard, so it needs at least two, and works best with dozens."
        )
    count = min(max(round(share * len(everyone)), 1), len(everyone) - 1)
    chosen = sorted(random.Random(seed).sample(everyone, count))
    speakers.write_text(json.dumps(chosen), encoding="utf-8")


def split_held_out(
    utterances: Path, held_out: Path | None
) -> tuple[list[Utterance], list[Utterance]]:
    """What a model may train on, and the original responses of the held-out speakers."""
    speakers = set(json.loads(held_out.read_text(encoding="utf-8"))) if held_out else set()
    listed = read_utterances(utterances)
    return (
        [u for u in listed if u.speaker not in speakers],
        [u for u in listed if u.speaker in speakers and u.perturbation is None],
    )


def utterances_to_decode(utterances: Path, held_out: Path | None) -> list[Utterance]:
    """Those of the held-out speakers, or all if none are named."""
    return split_held_out(utterances, held_out)[1] if held_out else read_utterances(utterances)


def read_utterances(path: Path) -> list[Utterance]:
    with path.open(encoding="utf-8") as lines:
        return [Utterance(**json.loads(line)) for line in lines]


def write_utterances(path: Path, utterances: Iterable[Utterance]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(asdict(utterance)) + "\n" for utterance in utterances)
