"""A test set as users really bring one, from its table to Dfull, with the tiny run's models."""

import math
import shutil

import numpy as np
import pytest
import yaml

from vivamark.corpus.audio import MAX_SECONDS, read_audio
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.tables import read_table

FORMS = {
    "8k.wav": ("wav", "pcm_s16le", 8000),
    "48k 24 bit.wav": ("wav", "pcm_s24le", 48000),
    "8bit.wav": ("wav", "pcm_u8", 16000),
    "FLOAT.WAV": ("wav", "pcm_f32le", 44100),
    "a.flac": ("flac", "flac", 16000),
    "a.mp3": ("mp3", "libmp3lame", 44100),
    "a.opus": ("ogg", "libopus", 48000),
    "a.webm": ("webm", "libopus", 48000),
    "a.m4a": ("mp4", "aac", 44100),
}
# Ids, with the names of their copies of one recording.
COPIES = {"007": "Zoë's take.wav", "7": "touch proof |", "1_10": "one/same.wav", "1_2": "b.wav"}
NO_SPEECH = ["silence.wav", "noise.wav", "20ms.wav", "empty.wav", "two/same.wav"]
FAULTS = {"missing.wav": "cannot be read", "damaged.wav": "damaged", "long.flac": "limit of 300"}
ROWS = {name: name for name in [*FORMS, *FAULTS, "right.wav", *NO_SPEECH]} | COPIES


@pytest.fixture(scope="module")
def original(tiny_run):
    """The accepted response whose words the model is surest of, as judged in its own set."""
    nbest = read_nbest(tiny_run / "results/st3_nbest.tsv")
    decisions = read_table(tiny_run / "results/st3_decisions.tsv", ["Id"])
    accepted = [row for row in decisions if row["Judgement"] == "accept"]
    return max(accepted, key=lambda row: nbest[row["Id"]][0].posterior)


def recordings(source, encode):
    speech = read_audio(source)
    speech *= 0.9 / abs(speech).max()  # or 8 bits would hold only five of signal
    files = {name: encode(speech, *form) for name, form in FORMS.items()}
    files |= dict.fromkeys(COPIES.values(), source.read_bytes())
    return files | {
        "right.wav": encode([0 * speech, speech]),
        "silence.wav": encode(0 * speech),
        "two/same.wav": encode(np.zeros(8000)),
        "noise.wav": encode(np.random.default_rng(1).normal(0, 0.1, 32000)),
        "20ms.wav": encode(speech[8000:8320]),
        "empty.wav": b"",
        "damaged.wav": b"RIFF and no more",
        "long.flac": encode(np.zeros(16000 * (MAX_SECONDS + 1)), "flac", "flac"),
    }


@pytest.fixture(scope="module")
def results(workflow, tiny_run, original, encode, tmp_path_factory):
    directory = shutil.copytree(tiny_run, tmp_path_factory.mktemp("odd") / "run", symlinks=True)
    data = directory / "work/demo/data"
    listed = {row["Id"]: row["Wavfile"] for row in read_table(data / "st3.csv", ["Id"])}
    for name, content in recordings(data / "audio/st3" / listed[original["Id"]], encode).items():
        (data / "odd" / name).parent.mkdir(parents=True, exist_ok=True)
        (data / "odd" / name).write_bytes(content)

    lines = ["\ufeffSpring term", "", "ID;prompt;WAVFILE;Transcription;Language;Meaning", ";;;;;"]
    prompt = original["Prompt"].replace(" ", "\xa0")
    for key, name in ROWS.items():
        said = "*silence;no;no" if name in NO_SPEECH else f"{original['Hypothesis']};yes;yes"
        lines.append(f'{key};"{prompt}";{name};{said}')
    (data / "odd.csv").write_text("\r\n".join(lines), encoding="utf-8")
    recipe = directory / "odd.yaml"
    recipe.write_text(
        yaml.safe_dump({"corpus": {"test_sets": {"odd": {"table": "odd.csv", "audio": "odd"}}}})
    )
    workflow.run(directory, "results/odd_dfull.tsv", recipe=recipe)
    assert not list(directory.rglob("proof"))
    return directory / "results"


def test_each_row_gets_its_right_outcome(results, original):
    """One test, since each pytest worker would make the results again."""
    decided = {row["Id"]: row for row in read_table(results / "odd_decisions.tsv", ["Id"])}
    assert list(decided) == list(ROWS)

    for key in [*FORMS, "right.wav"]:
        assert decided[key]["Hypothesis"] == original["Hypothesis"], key
    for key in COPIES:
        assert decided[key] | {"Id": original["Id"]} == original, key
    for key in NO_SPEECH:
        assert [decided[key][name] for name in ("Judgement", "Reason")] == ["reject", "no speech"]
    for key, cause in FAULTS.items():
        assert decided[key]["Judgement"] == "error"
        assert cause in decided[key]["Reason"]

    left_out = read_table(results / "odd_left_out.tsv", ["Id"])
    assert {row["Id"] for row in left_out} == set(FAULTS)
    systems = {row["system"]: row for row in read_table(results / "odd_dfull.tsv", ["system"])}
    assert (systems["default"]["PFA"], systems["default"]["GFA"]) == ("0", "0")
    assert not math.isfinite(float(systems["default"]["Dfull"] or "nan"))
