"""Checks that a read_aloud model listens: to swapped and degraded recordings, and to no English."""

import argparse
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.signal import lfilter, resample_poly
from sklearn.metrics import roc_auc_score

from benchmarks.recordings import read_aloud_test
from vivamark import Assessor
from vivamark.asr.frontend.activity import RATE
from vivamark.asr.training.data.noises import hiss
from vivamark.asr.training.data.perturbation import narrow_band
from vivamark.base.machine import available_cores
from vivamark.base.phonetics.espeak import SAMPLE_RATE, speak
from vivamark.corpus.audio import read_audio
from vivamark.corpus.records import Response
from vivamark.corpus.tables import write_table
from vivamark.grading.reasons import NO_SPEECH, OFF_TOPIC

COLUMNS = ("control", "recordings", "measure", "value")
FOREIGN = {
    "de": "Wir fahren morgen mit dem Zug nach Hamburg",
    "fr": "Je voudrais une chambre pour deux nuits",
    "es": "Mi hermana compra pan todos los días",
    "cmn": "我今天想去图书馆看书",
}
Row = tuple[str, int, str, float]


def swapped(assessor: Assessor, responses: Sequence[Response]) -> Iterator[Row]:
    """Each prompt gets the recording of the next row in a shuffled order."""
    order = random.Random(0).sample(responses, len(responses))
    pairs = zip(order, [*order[1:], order[0]], strict=True)
    decisions = assessor.grade_all(replace(one, recording=other.recording) for one, other in pairs)
    accepted = [decision.judgement == "accept" for decision in decisions]
    yield "swapped", len(accepted), "accepted %", 100 * np.mean(accepted)


def degraded(assessor: Assessor, responses: Sequence[Response]) -> Iterator[Row]:
    chance = np.random.default_rng(0)

    def noisy(samples: np.ndarray, decibels: float, seconds: int = 0) -> np.ndarray:
        padded = np.pad(samples, seconds * RATE)
        return padded + samples.std() * 10 ** (-decibels / 20) * hiss(len(padded), chance)

    changes = {
        "as recorded": np.asarray,
        "8 kHz": narrow_band,
        "noise 10 dB below": partial(noisy, decibels=10),
        "3 s of room noise on each side": partial(noisy, decibels=25, seconds=3),
        "3 s of digital silence on each side": partial(np.pad, pad_width=3 * RATE),
    }
    correct = np.array([response.labels.correct for response in responses])
    for name, change in changes.items():
        decisions = [
            assessor.grade(response.prompt, recording=change(read_audio(response.recording)))
            for response in responses
        ]
        accepted = np.array([decision.judgement == "accept" for decision in decisions])
        measures = {
            "right accepted %": 100 * accepted[correct].mean(),
            "wrong accepted %": 100 * accepted[~correct].mean(),
            "AUC": roc_auc_score(correct, [decision.score for decision in decisions]),
            "no speech": sum(decision.reason == NO_SPEECH for decision in decisions),
            "called off topic": sum(decision.reason == OFF_TOPIC for decision in decisions),
        }
        yield from ((name, len(responses), *item) for item in measures.items())


def not_english(assessor: Assessor, responses: Sequence[Response]) -> Iterator[Row]:
    """Made-up sounds, each offered as the answer to several prompts."""
    time = np.arange(3 * RATE) / RATE
    white = np.random.default_rng(0).normal(scale=0.05, size=len(time))
    gate = np.sin(2 * np.pi * 2 * time) > 0
    sounds = {
        "silence": [np.zeros(len(time)), white / 500],
        "noise": [
            white,
            white * gate,
            lfilter([1], [1, -0.95], white) * gate,
            gate * np.sin(4e3 * time),
        ],
        "other language": [
            resample_poly(np.pad(speak(text, voice), 8000), RATE, SAMPLE_RATE)
            for voice, text in FOREIGN.items()
        ],
    }
    for name, recordings in sounds.items():
        accepted = [
            assessor.grade(response.prompt, recording=samples).judgement == "accept"
            for samples in recordings
            for response in responses
        ]
        yield name, len(accepted), "accepted %", 100 * np.mean(accepted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder above read_aloud")
    parser.add_argument("--model", type=Path, default=Path("results/model"))
    options = parser.parse_args()
    assessor = Assessor(options.model, workers=available_cores())
    responses = read_aloud_test(options.data)
    rows = [
        *swapped(assessor, responses[::9]),
        *degraded(assessor, responses[::13]),
        *not_english(assessor, responses[::252]),
    ]
    cells = ((*row[:-1], round(float(row[-1]), 3)) for row in rows)
    write_table(sys.stdout, COLUMNS, (dict(zip(COLUMNS, each, strict=True)) for each in cells))


if __name__ == "__main__":
    main()
