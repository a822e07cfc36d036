import shutil
import subprocess
import sys

import pytest

from vivamark import Assessor
from vivamark.corpus.records import Hypothesis, Response
from vivamark.errors import InputError
from vivamark.model.folder import ModelError, write_model


def test_importing_the_package_or_asking_for_help_loads_nothing_heavy():
    code = "import sys, vivamark.cli as c; c.parse_arguments(['setup']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "vivamark.cli" in loaded
    assert not {"numpy", "av", "fastapi", "yaml", "rattler"} & set(loaded)


def test_a_transcript_is_a_list_of_one_hypothesis(assessor, spoken):
    forms = [spoken.words.upper(), [spoken.words], [Hypothesis(f"{spoken.words}.")]]
    first, *others = (assessor.grade(spoken.prompt, form) for form in forms)
    assert (first.judgement, first.hypothesis, first.reason) == ("accept", spoken.words, "")
    assert others == [first, first]


def test_a_recording_may_be_a_path_its_content_or_samples(assessor, spoken):
    forms = [spoken.path, str(spoken.path), spoken.path.read_bytes(), spoken.samples]
    decisions = {assessor.grade(spoken.prompt, recording=form) for form in forms}
    assert [decision.hypothesis for decision in decisions] == [spoken.words]
    with pytest.raises(InputError, match="floating-point"):
        assessor.grade(spoken.prompt, recording=(spoken.samples * 32767).astype("int16"))


def test_one_call_raises_where_a_batch_marks_the_row(assessor, spoken, tmp_path):
    with pytest.raises(InputError, match="The nearest is"):
        assessor.grade(spoken.prompt + " twice", "hello")
    responses = [
        Response("text", spoken.prompt, recognised=spoken.words),
        Response("unknown", spoken.prompt + " twice", recognised="hello"),
        Response("lost", spoken.prompt, recording=tmp_path / "lost.wav"),
        Response("sound", spoken.prompt, recording=spoken.path, recognised="not these words"),
        Response("nothing", spoken.prompt),
    ]
    assert [(each.id, each.judgement) for each in assessor.grade_all(responses)] == [
        ("text", "accept"),
        ("unknown", "error"),
        ("lost", "error"),
        ("sound", "accept"),
        ("nothing", "error"),
    ]


def test_an_endless_stream_is_judged_as_it_comes(assessor, spoken):
    endless = iter(lambda: Response("1", spoken.prompt, recognised=spoken.words), None)
    assert next(assessor.grade_all(endless)).judgement == "accept"


def test_grade_and_off_topic_agree(assessor, spoken):
    for words in (spoken.words, "the volcano erupted during our chemistry lesson"):
        assert assessor.off_topic(spoken.prompt, words) == (
            assessor.grade(spoken.prompt, words).off_topic
        )


def test_a_model_of_only_the_detector_scores_topic(assessor, tiny_model, tmp_path):
    write_model(tmp_path / "model", "essays", detector=tiny_model / "offtopic")
    detector_only = Assessor(tmp_path / "model")
    pair = ("What do you eat for breakfast?", "toast with jam and a glass of milk")
    assert detector_only.off_topic(*pair) == assessor.off_topic(*pair)
    with pytest.raises(ModelError, match="holds no grammar"):
        detector_only.grade(*pair)


def test_a_copy_without_the_recogniser_grades_transcripts(assessor, tiny_model, spoken, tmp_path):
    shutil.copytree(tiny_model, tmp_path / "model", ignore=shutil.ignore_patterns("asr"))
    light = Assessor(tmp_path / "model")
    assert light.grade(spoken.prompt, spoken.words) == assessor.grade(spoken.prompt, spoken.words)
    with pytest.raises(ModelError, match="holds no recogniser"):
        list(light.grade_all([Response("1", spoken.prompt, recording=spoken.path)]))
