"""A folder that release 0.1.0 trained, beside what that release made of some answers.

format_1/build.py says how the archive was made.
"""

import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from vivamark.corpus.tables import read_table
from vivamark.model.folder import ModelError, ModelFolder, Part

COMMANDS = {
    "transcripts": ["grade", "transcripts.tsv"],
    "recordings": ["grade", "recordings.tsv", "--audio", "audio"],
    "transcribed": ["transcribe", "audio"],
}
WORDS = {"Id", "Hypothesis", "Judgement", "Nearest", "Reason", "Text"}
# 8-bit networks round differently from one processor to another, and the search has other rivals.
NETWORK_TOLERANCE = 0.05
# Rejected recordings, with their likeliest words. That release showed the words that suited its
# verdict, and accepted the second against them.
REJECTED = {
    "2000000": "yesterday it windy",
    "2000019": "i'm fourteen years",
    "2000022": "could i hire two bikes",
}
# The search now finds a rival that this small network prefers by sound, and the score lies on the
# threshold.
CLOSE_CALLS = {"2000026"}
WITHOUT_TRAINING_LIBRARIES = """
import sys
sys.modules.update(torch=None, onnx=None)
from vivamark.cli import main
sys.exit(main(sys.argv[1:]))
"""

# That release named no kind before a correction, and gave a wrong order as two errors.
KINDS = re.compile(r"""\b[a-z][a-z ]*: (?="|leave out)""")
REWORDED = {'"it" is missing; leave out "it"': '"it was", not "was it"'}


@pytest.fixture
def old(tmp_path):
    with tarfile.open(Path(__file__).parent / "format_1/folder.tar.xz") as archive:
        archive.extractall(tmp_path / "old", filter="data")
    return tmp_path / "old"


def state(folder):
    """Any write shows here, even one by root, whom modes do not stop."""
    return {path: path.stat().st_ctime_ns for path in (folder, *folder.rglob("*"))}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_read_only_folder_judges_as_its_release_did_and_is_left_alone(old, tmp_path, name):
    for path in state(old / "model"):
        path.chmod(0o555)
    before, scratch = state(old / "model"), tmp_path / "scratch"
    scratch.mkdir()
    command = [sys.executable, "-c", WITHOUT_TRAINING_LIBRARIES, *COMMANDS[name]]
    with (tmp_path / "found.tsv").open("w") as output:
        options = {"cwd": old, "env": os.environ | {"TMPDIR": str(scratch)}}
        subprocess.run([*command, "--model", "model"], stdout=output, check=True, **options)

    expected = read_table(old / f"{name}.expected.tsv")
    assert len(expected) >= 8
    for found, wanted in zip(read_table(tmp_path / "found.tsv"), expected, strict=True):
        columns = set(wanted)
        if heard := REJECTED.get(wanted["Id"]):
            assert (found["Hypothesis"], found["Judgement"]) == (heard, "reject")
            columns = {"Id", "OffTopic"}
        if wanted["Id"] in CLOSE_CALLS:
            columns = {"Id", "Hypothesis", "Nearest", "OffTopic"}
        for column in columns & WORDS:
            reworded = REWORDED.get(wanted[column], wanted[column])
            assert KINDS.sub("", found[column]) == reworded, wanted
        for column in columns & {"Score", "OffTopic"}:
            tolerance = 1e-5 if (name, column) == ("transcripts", "Score") else NETWORK_TOLERANCE
            assert float(found[column]) == pytest.approx(float(wanted[column]), abs=tolerance)
    assert state(old / "model") == before
    assert not list(scratch.glob("vivamark-*"))


def test_the_archive_holds_every_part_in_format_1(old):
    folder = ModelFolder(old / "model")
    assert folder.format == 1
    assert all(map(folder.holds, [Part.GRAMMAR, Part.GRADER, Part.DETECTOR, Part.RECOGNISER]))
    assert (old / "model/asr/rescorer/decoder.onnx").exists()
    assert (old / "model/offtopic/corpus.safetensors").exists()


def test_damage_is_found_before_a_migration_reads_it(old):
    stored = old / "model/grader/grader.json"
    stored.write_bytes(stored.read_bytes().replace(b"{", b"[", 1))
    with pytest.raises(ModelError, match=r"grader\.json does not match its checksum"):
        ModelFolder(old / "model").verified(Part.GRADER)
