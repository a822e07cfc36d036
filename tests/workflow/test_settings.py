from pathlib import Path

import pytest

from vivamark.corpus.layout import corpus_layout
from vivamark.errors import InputError
from vivamark.workflow.settings import data_folder, load_settings, merge, read_yaml, validate

ROOT = Path(__file__).parents[2]


def recipe(name, **overrides):
    return load_settings(ROOT, merge(read_yaml(ROOT / "recipes" / name / "config.yaml"), overrides))


@pytest.mark.parametrize("name", [path.name for path in (ROOT / "recipes").iterdir()])
def test_every_recipe_is_valid_and_has_only_its_own_sets(name):
    settings = recipe(name)
    validate(ROOT, settings)
    own = read_yaml(ROOT / "recipes" / name / "config.yaml")["corpus"]
    assert settings["corpus"]["test_sets"] == own.get("test_sets", {})
    assert settings["corpus"]["train"] == own.get("train", [])


def test_the_demo_is_the_default():
    assert load_settings(ROOT, {}) == recipe("demo")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"sead": 2}, "sead is not a setting. Did you mean seed"),
        ({"corpus": {"gramar": "a"}}, "corpus.gramar is not a setting. Did you mean grammar"),
        ({"corpus": {"test_sets": {"st2": {"Truth": "a"}}}}, "st2.Truth .* Did you mean truth"),
        ({"corpus": {"speaker_pattern": "("}}, "corpus.speaker_pattern"),
        ({"seed": "one"}, "seed: 'one' is not of type 'integer'"),
        *[({key: {"zzz": 1}}, f"{key}.zzz is not") for key in ("asr", "grading", "offtopic")],
    ],
)
def test_refuses_a_wrong_setting(overrides, message):
    with pytest.raises(InputError, match=message):
        validate(ROOT, load_settings(ROOT, overrides))


@pytest.mark.parametrize("overrides", [{"data": "mine"}, {"corpus": {"train": [{"table": "a"}]}}])
def test_a_users_data_never_runs_as_the_demo(overrides):
    with pytest.raises(InputError, match="makes its own data"):
        load_settings(ROOT, overrides)


def test_values_from_the_command_line_get_their_types():
    asr = {"nbest": "4", "encoder": {"rescore": "False", "layers": ["1"], "model": "7"}}
    asr["smbr"] = {"learning_rate": "1e-3"}
    settings = load_settings(ROOT, {"asr": asr, "grading": {"paper": {"tune_on": "null"}}})
    validate(ROOT, settings)
    assert settings["asr"]["encoder"] == {"model": "7", "layers": [1], "rescore": False}
    assert (settings["asr"]["nbest"], settings["asr"]["smbr"]["learning_rate"]) == (4, 0.001)
    assert settings["grading"]["paper"]["tune_on"] is None


def test_a_recipe_needs_its_data():
    with pytest.raises(InputError, match="--config data=DIR"):
        data_folder(recipe("spoken_call"))


def test_a_corpus_can_take_its_folders_name(tmp_path):
    assert recipe("offtopic_text", data=str(tmp_path))["corpus"]["name"] == tmp_path.name


def test_naming_an_audio_folder_selects_the_speech_task(tmp_path):
    for audio, folder in [(None, None), ("wav", tmp_path / "wav")]:
        layout = corpus_layout(recipe("spoken_call", corpus={"audio": audio})["corpus"], tmp_path)
        assert {part.audio for part in [*layout.train, *layout.test_sets.values()]} == {folder}
