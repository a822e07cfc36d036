"""Learners' sentences, errors and all, spoken by synthetic voices."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.signal import resample_poly

from vivamark.asr.frontend.activity import RATE
from vivamark.asr.training.data.made import write_made
from vivamark.asr.training.data.utterances import Utterance
from vivamark.base.learner_errors import draw_error
from vivamark.base.phonetics import espeak
from vivamark.base.phonetics.piper import PiperVoice
from vivamark.corpus.tables import read_table
from vivamark.corpus.text import normalise
from vivamark.errors import InputError

_ESPEAK_VOICES = [f"{accent}+{n}" for accent in ("en-us", "en") for n in ("m1", "m2", "f1", "f2")]
# Of the sentences without an error: those that get one, and those cut to a word or two.
_SPOILT_SHARE, _SHORTENED_SHARE = 0.45, 0.15
# Resampling moves pitch and formants together, which makes a larger or a smaller speaker.
_SIZES_PERCENT = range(85, 121, 5)
_LONGEST_WORDS = 14


def speak_sentences(
    table: Path,
    model: Path | None,
    folder: Path,
    voice: str,
    voices: Sequence[str],
    total: int,
    seed: int,
    threads: int,
) -> None:
    """One voice's part of `total` sentences. No two voices say the same one.

    `model` is a voice of Piper. Without one, eSpeak NG speaks.
    """
    pairs = _sentences(table, seed)[:total][voices.index(voice) :: len(voices)]
    piper = PiperVoice(model, threads, seed) if model else None
    chance = random.Random(f"{seed} {voice}")

    def spoken() -> Iterator[tuple[Utterance, np.ndarray]]:
        for said, intended in pairs:
            size, pace = chance.choice(_SIZES_PERCENT), chance.uniform(0.8, 1.15)
            if piper:
                samples, rate = piper.speak(said, pace * 100 / size), piper.rate
            else:
                variant, pitch = chance.choice(_ESPEAK_VOICES), chance.randint(30, 70)
                samples = espeak.speak(said, variant, round(16000 * pace / size), pitch)
                rate = espeak.SAMPLE_RATE
            samples = resample_poly(samples, RATE // 50, round(rate * size / 100 / 50))
            pauses = [round(chance.choice([0, 0.1, 0.3]) * RATE) for _ in range(2)]
            utterance = Utterance(
                "", f"synthetic/{voice}", said, origin="synthetic", intended=intended
            )
            yield utterance, np.pad(samples, pauses)

    write_made(folder, spoken())


def _sentences(table: Path, seed: int) -> list[tuple[str, str]]:
    """What to say and what it should have been, shuffled. Rows for testing are left out."""
    chance = random.Random(seed)
    rows = read_table(table, ["Said", "Corrected"], ["Split"])
    written = {
        normalise(row["Said"]): normalise(row["Corrected"])
        for row in rows
        if row.get("Split", "").lower() in ("", "train")
    }
    pairs = []
    for said, intended in written.items():
        words = tuple(said.split())
        if not 0 < len(words) <= _LONGEST_WORDS:
            continue
        if said == intended:
            if chance.random() < _SHORTENED_SHARE:
                words = words[-chance.choice([1, 1, 2]) :]
            said = intended = " ".join(words)
            if chance.random() < _SPOILT_SHARE:
                said = " ".join(draw_error(words, chance))
        pairs.append((said, intended if intended != said else ""))
    if not pairs:
        raise InputError(f"{table} has no sentence to train on: its Split must be `train`.")
    return chance.sample(pairs, len(pairs))
