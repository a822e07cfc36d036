"""The recordings that the speech benchmarks use, each with what was said and what was asked."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from benchmarks.peer import DOWNLOADS
from vivamark import Assessor
from vivamark.asr.frontend.activity import RATE
from vivamark.asr.training.data.splicing import join
from vivamark.base.learner_errors import SMALL_WORDS
from vivamark.base.phonetics.piper import PiperVoice, fetch_voice
from vivamark.corpus.audio import read_audio
from vivamark.corpus.records import Labels, Response
from vivamark.corpus.responses import read_responses
from vivamark.corpus.tables import read_table, write_table
from vivamark.corpus.text import normalise

MADE = Path("work/_benchmarks")
CLEAR_VOICE = "en_GB-cori-high"
"""No recipe trains on it."""


def sample(responses: Sequence[Response], most: int) -> list[Response]:
    """A smaller sample is the start of a larger one."""
    return random.Random(0).sample(responses, len(responses))[:most]


def read_aloud_test(data: Path) -> list[Response]:
    return read_responses(data / "read_aloud/test.csv", data / "read_aloud/audio")


def voices(data: Path) -> list[Response]:
    return [
        Response(
            row["Id"],
            "",
            recording=data / "voices/audio" / row["Wavfile"],
            transcription=row["Transcription"],
            source=row["Source"],
        )
        for row in read_table(data / "voices/recordings.tsv", ["Id", "Wavfile"])
    ]


def shared_task_test(data: Path) -> list[Response]:
    """Each distinct answer once, if the transcribers marked nothing in it."""
    responses = read_responses(data / "spoken_call/testDataWithJudgements.csv")
    rows = read_table(data / "spoken_call/testDataWithJudgements.csv", ["Id", "Transcription"])
    marked = {row["Id"] for row in rows if any(m in row["Transcription"] for m in ("*", "xxx"))}
    plain = (each for each in responses if each.transcription and each.id not in marked)
    return list({(each.prompt, each.transcription): each for each in plain}.values())


def learner_errors_test(data: Path) -> tuple[list[Response], Path]:
    """The sentences that training lacks, and a grammar with each correction as its one response."""
    rows = read_table(data / "learner_errors.tsv", ["Id", "Split", "Said", "Corrected"])
    taught = {normalise(row["Said"]) for row in rows if row["Split"] == "train"}
    responses = {}
    for row in rows:
        said, corrected = normalise(row["Said"]), normalise(row["Corrected"])
        if said not in taught:
            labels = Labels(said == corrected, True)
            responses[said] = Response(
                row["Id"], f"Repeat: {corrected}", transcription=said, labels=labels
            )
    grammar = MADE / "learner_errors.tsv"
    grammar.parent.mkdir(parents=True, exist_ok=True)
    prompts = (each.prompt for each in responses.values())
    write_table(
        grammar, ["Prompt", "Response"], ({"Prompt": p, "Response": p[8:]} for p in prompts)
    )
    return list(responses.values()), grammar


def spoken_clearly(responses: Sequence[Response], name: str) -> Iterator[Response]:
    """By synthesis. The recordings are kept for the next run."""
    if not (DOWNLOADS / CLEAR_VOICE).is_dir():
        fetch_voice(CLEAR_VOICE, DOWNLOADS / CLEAR_VOICE)
    voice = PiperVoice(DOWNLOADS / CLEAR_VOICE)
    for response in responses:
        file = MADE / name / f"{response.id}.wav"
        if not file.exists():
            _write(file, voice.rate, np.pad(voice.speak(response.transcription), voice.rate // 5))
        yield replace(response, recording=file)


def with_a_word_cut(responses: Sequence[Response], assessor: Assessor) -> Iterator[Response]:
    """Right answers without one of their small words, which a forced alignment finds."""
    chance = random.Random(0)
    for response in responses:
        words = response.transcription.split()
        places = [place for place, word in enumerate(words) if word in SMALL_WORDS]
        if not (response.labels.correct and places):
            continue
        place, samples = chance.choice(places), read_audio(response.recording)
        heard = assessor.recogniser.recognise(samples, assessor.grammar[response.prompt])
        for times in (each.times for each in heard if each.text == response.transcription):
            start, end = (round(seconds * RATE) for seconds in times[place])
            file = MADE / "cut" / f"{response.id}.wav"
            _write(file, RATE, join([samples[:start], samples[end:]]))
            said = " ".join(words[:place] + words[place + 1 :])
            yield replace(response, recording=file, transcription=said, labels=Labels(False, True))


def _write(file: Path, rate: int, samples: np.ndarray) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    wavfile.write(file, rate, samples)
