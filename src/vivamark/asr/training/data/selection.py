"""Chooses the utterances to train on, and the speakers to keep from the first model."""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from vivamark.asr.training.data.made import read_made
from vivamark.asr.training.data.ratings import misread_ids
from vivamark.asr.training.data.utterances import (
    Utterance,
    read_utterances,
    split_held_out,
    within_words,
    write_utterances,
)
from vivamark.corpus.prepared import load_responses
from vivamark.errors import InputError

# Of the made recordings, which would otherwise be cleaner than any real one.
_PERTURBED_IN_PLACE = {"synthetic": 0.7, "spliced": 0.25}
_TUNING_SHARE = 0.7
_LONGEST_WORDS = 25


def list_recorded(
    responses: Path,
    utterances: Path,
    extra: Sequence[Path] = (),
    ratings: Path | None = None,
) -> None:
    """A set's responses, then the extra corpora."""
    rows = load_responses(responses)
    misread = misread_ids(ratings, [row.id for row in rows]) if ratings else set()
    listed = [
        Utterance(
            str(row.recording),
            row.speaker,
            row.transcription or "",
            row.id,
            row.prompt,
            misread=row.id in misread,
        )
        for row in rows
    ]
    for path in extra:
        listed += read_utterances(path)
    write_utterances(utterances, _keyed(listed))


def list_training(
    recorded: Path, made: Sequence[Path], utterances: Path, perturbed_share: float, seed: int
) -> None:
    """The recorded utterances, perturbed copies of a share of them, and the made ones."""
    chance = random.Random(seed)
    listed = read_utterances(recorded)
    order = [u for u in chance.sample(listed, len(listed)) if not u.misread]
    for number in range(round(perturbed_share * len(order))):
        original, seed = order[number % len(order)], chance.getrandbits(32)
        listed.append(replace(original, id="", origin="copy", perturbation=seed))
    for utterance in (each for folder in made for each in read_made(folder)):
        perturbed = chance.random() < _PERTURBED_IN_PLACE.get(utterance.origin, 0)
        listed.append(
            replace(utterance, perturbation=chance.getrandbits(32) if perturbed else None)
        )
    write_utterances(utterances, _keyed(listed))


def hold_out_speakers(utterances: Path, speakers: Path, share: float, seed: int) -> None:
    """Choose, from each kind of speech, those on whom the ranking and the grader are trained."""
    listed, chosen = read_utterances(utterances), []
    for origin in ("response", "extra", "synthetic", "noise"):
        everyone = sorted({u.speaker for u in listed if u.origin == origin})
        if origin == "response" and len(everyone) < 2:
            raise InputError(
                "The training tables have one speaker. The grader learns from speakers that the "
                "recogniser has not heard, so it needs at least two, and works best with dozens."
            )
        if len(everyone) > 1:
            count = min(max(round(share * len(everyone)), 1), len(everyone) - 1)
            chosen += random.Random(seed).sample(everyone, count)
    speakers.write_text(json.dumps(sorted(chosen)), encoding="utf-8")


def list_tuning(utterances: Path, held_out: Path, chosen: Path, seed: int) -> None:
    """The held-out speakers' responses, and fewer words of each other kind of their speech."""
    listed = split_held_out(utterances, held_out)[1]
    most = _TUNING_SHARE * sum(len(u.text.split()) for u in listed if u.id)
    others = within_words((u for u in listed if not u.id), lambda u: u.origin, most, seed)
    write_utterances(chosen, [*(u for u in listed if u.id), *others])


def list_sequence_training(utterances: Path, chosen: Path, most: int, seed: int) -> None:
    """A sample for sMBR, whose lattices cost far more than frames do."""
    listed = [u for u in read_utterances(utterances) if len(u.text.split()) <= _LONGEST_WORDS]
    listed = [u for u in listed or read_utterances(utterances) if not u.misread]
    write_utterances(chosen, random.Random(seed).sample(listed, min(most, len(listed))))


def _keyed(utterances: Iterable[Utterance]) -> Iterable[Utterance]:
    return (replace(u, key=f"u{number:08d}") for number, u in enumerate(utterances))
