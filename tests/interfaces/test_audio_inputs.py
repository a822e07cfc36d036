"""Recordings as they really come, through the command line and the service."""

from types import SimpleNamespace

import numpy as np
import pytest
from fastapi.testclient import TestClient

from vivamark.corpus.tables import write_table
from vivamark.service.app import create_app
from vivamark.service.settings import Settings

FORMATS = {
    "8k.wav": ("wav", "pcm_s16le", 8000),
    "44k.wav": ("wav", "pcm_s16le", 44100),
    "48k-24bit.wav": ("wav", "pcm_s24le", 48000),
    "8bit.wav": ("wav", "pcm_u8", 16000),
    "FLOAT.WAV": ("wav", "pcm_f32le", 16000),
    "a.flac": ("flac", "flac", 16000),
    "a.mp3": ("mp3", "libmp3lame", 44100),
    "a.opus": ("ogg", "libopus", 48000),
    "a.webm": ("webm", "libopus", 48000),
    "a.m4a": ("mp4", "aac", 44100),
}
ODD_NAMES = ['Zoë\'s "best" take.wav', "touch proof |", "one/same.wav"]
NO_SPEECH = ["silence.wav", "noise.wav", "20ms.wav", "empty.wav", "two/same.wav"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, spoken, encode):
    silence = np.zeros_like(spoken.samples)
    files = {name: encode(spoken.samples, *form) for name, form in FORMATS.items()}
    files |= dict.fromkeys(ODD_NAMES, spoken.path.read_bytes())
    files |= {
        "right-only.wav": encode([silence, spoken.samples]),
        "silence.wav": encode(silence),
        "two/same.wav": encode(silence[:8000]),
        "noise.wav": encode(np.random.default_rng(1).normal(0, 0.1, 32000)),
        "20ms.wav": encode(spoken.samples[8000:8320]),
        "empty.wav": b"",
        "damaged.wav": b"RIFF and then nothing that a player could use",
        "long.flac": encode(np.zeros(16000 * 301), "flac", "flac"),
    }
    folder = tmp_path_factory.mktemp("recordings")
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def outcome(grade, folder, spoken):
    names = [*FORMATS, "damaged.wav", *ODD_NAMES, "missing.wav", "right-only.wav", *NO_SPEECH]
    names.append("long.flac")
    rows = [{"Id": name, "Prompt": spoken.prompt, "Wavfile": name} for name in names]
    write_table(folder / "table.csv", ["Id", "Prompt", "Wavfile"], rows)
    outcome = grade(folder / "table.csv", "--audio", folder)
    assert [row["Id"] for row in outcome.rows] == names
    return outcome


@pytest.fixture
def judge(outcome, service, folder, spoken):
    """The command's row for a file in a batch, once the service has said the same of it alone."""

    def judge(name):
        row = next(row for row in outcome.rows if row["Id"] == name)
        upload = {"recording": (name, (folder / name).read_bytes())}
        answer = service.post("/grade/recording", data={"prompt": spoken.prompt}, files=upload)
        for column in ("Judgement", "Hypothesis", "Score", "Reason"):
            assert answer.json()[column.lower()] == row[column]
        return row

    return judge


@pytest.mark.parametrize("name", [*FORMATS, "right-only.wav", *ODD_NAMES])
def test_every_form_of_a_recording_gives_its_words(judge, spoken, name):
    # These two lose part of the sound, which can cost a model as small as the tests' a word.
    assert spoken.errors(judge(name)["Hypothesis"]) <= (name in ("8k.wav", "8bit.wav"))


@pytest.mark.parametrize("name", NO_SPEECH)
def test_no_speech_is_never_heard_as_an_answer(judge, name):
    row = judge(name)
    assert (row["Judgement"], row["Hypothesis"], row["Reason"]) == ("reject", "", "no speech")


def test_bad_recordings_are_marked_and_the_status_says_so(outcome, service, folder, spoken):
    causes = {row["Id"]: row["Reason"] for row in outcome.rows if row["Judgement"] == "error"}
    assert list(causes) == ["damaged.wav", "missing.wav", "long.flac"]
    assert "limit of 300 seconds" in causes["long.flac"]
    assert "damaged" in causes["damaged.wav"] and "No such file" in causes["missing.wav"]
    assert outcome.status == 1 and "3 of 22 could not be judged" in outcome.err
    upload = {"recording": (folder / "damaged.wav").read_bytes()}
    answer = service.post("/grade/recording", data={"prompt": spoken.prompt}, files=upload)
    assert answer.status_code == 422 and "damaged" in answer.json()["detail"]


def test_a_recording_that_does_not_decode_is_tried_again_and_then_listed(
    grade, assessor, folder, spoken, monkeypatch
):
    client = TestClient(create_app(assessor, Settings()), base_url="http://localhost")
    beams = []

    def failing_decoder(graph, options):
        beams.append(options.beam)
        return SimpleNamespace(Decode=lambda decodable: False)

    monkeypatch.setattr("vivamark.asr.decoding.search.LatticeFasterDecoder", failing_decoder)
    outcome = grade(folder / "one", "--prompt", spoken.prompt)
    (row,) = outcome.rows
    assert beams[0] < beams[1]
    assert (outcome.status, row["Judgement"]) == (1, "error") and "beam" in row["Reason"]
    answer = client.post("/transcribe", files={"recording": spoken.path.read_bytes()})
    assert answer.status_code == 422 and "beam" in answer.json()["detail"]


def test_transcribe_keeps_recordings_of_one_name_apart(
    vivamark, tiny_model, service, folder, monkeypatch
):
    monkeypatch.chdir(folder)
    paths = ["two", "touch proof |", "damaged.wav", "one/same.wav"]
    done = vivamark("transcribe", *paths, "--model", tiny_model, "--nbest", 3, "--format", "jsonl")
    texts = {}
    for row in done.rows:
        texts.setdefault(row["Id"], []).append(row["Text"])
        assert row["Rank"] == len(texts[row["Id"]]) <= 3
    assert list(texts) == ["two/same.wav", "touch proof |", "one/same.wav"]
    assert texts["two/same.wav"] == [""] != texts["one/same.wav"] == texts["touch proof |"]
    assert done.status == 1 and "damaged.wav" in done.err
    assert not (folder / "proof").exists()

    upload = {"recording": (folder / "one/same.wav").read_bytes()}
    answer = service.post("/transcribe", data={"nbest": 3}, files=upload).json()
    assert [each["text"] for each in answer["hypotheses"]] == texts["one/same.wav"]
