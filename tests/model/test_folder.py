import json
import shutil

import pytest

from vivamark.model.folder import FORMAT, ModelError, ModelFolder, Part, write_model


@pytest.fixture
def model(tmp_path):
    parts = {}
    for name in ("grader", "detector", "recogniser"):
        parts[name] = tmp_path / "trained" / name
        (parts[name] / "inner").mkdir(parents=True)
        (parts[name] / "inner/weights").write_bytes(name.encode() * 10)
    (tmp_path / "trained/vocabulary").write_text("one two")
    (tmp_path / "trained/vocabulary").chmod(0o400)
    (parts["detector"] / "vocabulary").symlink_to(tmp_path / "trained/vocabulary")
    write_model(tmp_path / "model", "kitchen", **parts)
    shutil.rmtree(tmp_path / "trained")
    return tmp_path / "model"


def edit_manifest(model, **changes):
    manifest = json.loads((model / "manifest.json").read_text())
    (model / "manifest.json").write_text(json.dumps(manifest | changes))


def test_a_moved_folder_is_complete_in_itself(model, tmp_path):
    folder = ModelFolder(model.rename(tmp_path / "else where"))
    assert folder.corpus == "kitchen"
    assert (folder.verified(Part.DETECTOR) / "vocabulary").read_text() == "one two"


def test_whoever_can_read_the_manifest_can_read_every_file(model):
    assert len({file.stat().st_mode for file in model.rglob("*") if file.is_file()}) == 1


@pytest.mark.parametrize("part", ["grader", "offtopic", "asr"])
def test_a_cut_or_missing_file_is_refused_at_once_by_name(model, part):
    (model / part / "inner/weights").write_bytes(b"cut")
    with pytest.raises(ModelError, match=f"{model} is damaged: {part}/inner/weights has 3 bytes"):
        ModelFolder(model)
    (model / part / "inner/weights").unlink()
    with pytest.raises(ModelError, match=f"{part}/inner/weights is missing"):
        ModelFolder(model)


def test_a_changed_byte_is_found_when_its_part_is_used(model):
    weights = model / "asr/inner/weights"
    weights.write_bytes(b"R" + weights.read_bytes()[1:])
    folder = ModelFolder(model)
    assert folder.verified(Part.GRADER) == model / "grader"
    with pytest.raises(ModelError, match="asr/inner/weights does not match its checksum"):
        folder.verified(Part.RECOGNISER)


def test_the_recogniser_may_be_left_out_of_a_copy(model):
    shutil.rmtree(model / "asr")
    folder = ModelFolder(model)
    assert folder.holds(Part.GRADER)
    with pytest.raises(ModelError, match="holds no recogniser"):
        folder.verified(Part.RECOGNISER)


def test_a_newer_format_is_refused_whatever_its_layout(model):
    edit_manifest(model, format=FORMAT + 1, files="laid out differently")
    with pytest.raises(ModelError, match=f"format {FORMAT + 1}, which is newer.*Upgrade"):
        ModelFolder(model)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"format": 1',
        b"[]",
        b"\xff\xfe\xfd",
        b'{"format": "one"}',
        b'{"format": 1}',
        b'{"format": 0, "corpus": "", "files": {}}',
    ],
)
def test_a_damaged_manifest_is_named(model, content):
    (model / "manifest.json").write_bytes(content)
    with pytest.raises(ModelError, match=r"manifest\.json cannot be read"):
        ModelFolder(model)


@pytest.mark.parametrize("name", ["grader/../../notes", "/notes"])
def test_a_manifest_reaches_nothing_outside_its_folder(model, name):
    edit_manifest(model, files={name: {"bytes": 0, "sha256": ""}})
    with pytest.raises(ModelError, match="lists a file outside the folder"):
        ModelFolder(model)


def test_another_folder_is_not_taken_for_a_model(tmp_path):
    with pytest.raises(ModelError, match=r"it has no manifest\.json"):
        ModelFolder(tmp_path)
    with pytest.raises(ModelError, match="no such folder"):
        ModelFolder(tmp_path / "absent")


def test_a_trained_model_holds_no_pickle_and_no_path_of_its_run(tiny_run, tiny_model):
    for file in filter(lambda path: path.is_file(), tiny_model.rglob("*")):
        content = file.read_bytes()
        assert not (content[:1] == b"\x80" and content[-1:] == b"."), file
        assert b"data.pkl" not in content and b"'descr': '|O'" not in content, file
        assert bytes(tiny_run) not in content and b".partial-" not in content, file
