from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from vivamark.base.phonetics.espeak import phonemes
from vivamark.corpus.check import check_tables
from vivamark.corpus.demo.build import speak_demo_set, write_demo_grammar
from vivamark.corpus.demo.exercises import Course, expand
from vivamark.corpus.demo.voices import speakers
from vivamark.corpus.text import normalise

EXERCISES = Path(__file__).parents[2] / "recipes/demo/exercises.yaml"


def test_expands_choices_and_options():
    assert expand(["(a|the [old]) map"]) == ["a map", "the map", "the old map"]


def test_no_error_is_also_a_correct_response():
    tasks = Course(EXERCISES).tasks
    assert len({task.exercise.prompt for task in tasks}) == len(tasks) >= 40
    for task in tasks:
        kinds = [*task.exercise.responses, *task.unlisted, *task.errors]
        assert len({normalise(sentence) for sentence in kinds}) == len(kinds)


def test_no_two_sets_share_a_voice():
    sets = [{s.variant for s in speakers(name, 99, Random(1))} for name in ("train", "st2", "st3")]
    assert len(set.union(*sets)) == sum(map(len, sets))


def test_writes_a_corpus_that_passes_the_check(tmp_path):
    grammar, audio, table = tmp_path / "grammar.xml", tmp_path / "audio", tmp_path / "st2.csv"
    write_demo_grammar(EXERCISES, 6, grammar)
    size = {"recordings": 10, "voices": 10}
    speak_demo_set(EXERCISES, "st2", 6, size, 1, audio, table, tmp_path / "judgements.csv")
    assert check_tables([table], grammar, audio) == []
    assert len({path.read_bytes() for path in audio.iterdir()}) == 10


def test_pronunciations_are_the_same_from_many_threads():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(phonemes, ["map", "ferry"] * 50)) == ["mˈæp", "fˈɛɹi"] * 50
