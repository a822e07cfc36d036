"""Text corpora, splits of graded corpora, negatives and word errors."""

import json
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vivamark.corpus.records import Exercise
from vivamark.errors import InputError
from vivamark.offtopic.training.corpus import corpus_files, read_corpus
from vivamark.offtopic.training.negatives import draw_other_answers
from vivamark.offtopic.training.noise import with_word_errors
from vivamark.offtopic.training.records import Answer, Trial, load_trials, save_trials
from vivamark.offtopic.training.spoken import HeldOutShares, paraphrase_groups, split_answers
from vivamark.workflow.settings import merge, read_yaml


def test_a_corpus_saved_by_a_spreadsheet_reads_the_same(write_corpus, tmp_path):
    folder = write_corpus(tmp_path / "topics")
    clean = read_corpus(folder)
    for file in corpus_files(folder):
        header, rows = file.read_text().split("\n", 1)
        text = f"\ufeffSpring term\n{header.upper()}\n\n{rows}".replace("\t", ";")
        file.write_bytes(text.replace("\n", "\r\n").encode())
    assert read_corpus(folder) == clean


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("pairs", "school0\t", "nobody\t", "row 2: the response_id 'nobody' is not in responses"),
        ("pairs", "school\t0", "school\tmaybe", "off_topic is 'maybe'"),
        ("pairs", "dev_unseen", "test_seen", "`dev_unseen` needs on-topic and off-topic"),
        ("prompts", "What do you think of the guitar?", "", "row 2: the prompt is empty"),
        ("responses", "guitar1", "guitar0", "rows 2 and 3: both have the response_id 'guitar0'"),
        ("responses", "\ttrain\t", "\ttest_seen\t", "`train` must answer prompts of two groups"),
        ("responses", "guitar0\ttrain", "guitar0\ttrian", "row 2: the split is 'trian'"),
        ("pairs", "school0\tdev_unseen", "guitar0\tdev_unseen", "'guitar0' is a training response"),
    ],
)
def test_a_faulty_corpus_is_refused_with_the_cause(write_corpus, tmp_path, file, old, new, message):
    path = write_corpus(tmp_path / "topics") / f"{file}.tsv"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_corpus(path.parent)


def test_a_folder_of_corpora_is_pooled_with_their_groups_apart(write_corpus, tmp_path):
    for name in ("first", "second"):
        write_corpus(tmp_path / name)
    answers, trials = read_corpus(tmp_path)
    assert {trial.corpus for trial in trials} == {"first", "second"}
    assert len({answer.group for answer in answers}) == 2 * 22


@given(st.lists(st.builds(Trial, *[st.sampled_from(["", "0", "é\t\n", "nan"])] * 5, st.booleans())))
def test_trials_come_back_as_saved(tmp_path_factory, trials):
    path = tmp_path_factory.getbasetemp() / "trials.json"
    save_trials(path, trials)
    assert load_trials(path, path) == trials * 2


@given(st.lists(st.sampled_from("abcd"), min_size=2).filter(lambda groups: len(set(groups)) > 1))
def test_a_negative_is_never_from_the_true_prompts_group(groups):
    answers = [Answer(str(row), group, "") for row, group in enumerate(groups)]
    others = draw_other_answers(answers, np.random.default_rng(0))
    assert all(groups[other] != group for other, group in zip(others, groups, strict=True))


def test_negatives_follow_the_prompts_own_distribution():
    answers = [Answer(name, name, "") for name in "a" * 3000 + "b" * 300 + "c" * 100]
    others = draw_other_answers(answers, np.random.default_rng(0))[:3000]
    assert Counter(answers[row].group for row in others)["b"] / 3000 == pytest.approx(
        0.75, abs=0.03
    )


def test_word_errors_have_the_rate_asked_for(answers):
    said = [answer.response for answer in answers] * 10
    heard = with_word_errors(said, 0.25, seed=1)
    pairs = zip(" ".join(said).split(), " ".join(heard).split(), strict=True)
    assert np.mean([one != other for one, other in pairs]) == pytest.approx(0.25, abs=0.02)


def test_prompts_that_share_a_response_are_paraphrases():
    listed = {"a": ("tea please",), "b": ("a tea", "tea please"), "c": ("a tea",), "d": ("a map",)}
    groups = paraphrase_groups({key: Exercise(key, each) for key, each in listed.items()})
    assert groups["a"] == groups["b"] == groups["c"] != groups["d"]


def test_a_graded_corpus_holds_out_prompts_and_speakers():
    heard = [
        (Answer(f"p{p}", f"g{p // 2}", f"s{s}"), f"s{s}") for p in range(40) for s in range(10)
    ]
    taught, splits = split_answers(heard, HeldOutShares(0.2, 0.3), seed=1)
    seen, development, test = (
        {answer.group for answer in each}
        for each in (taught, splits["dev_unseen"], splits["test_unseen"])
    )
    assert (len(seen), len(development), len(test), len(seen | development | test)) == (
        12,
        4,
        4,
        20,
    )
    assert {answer.group for answer in splits["test_seen"]} == seen
    assert not {a.response for a in splits["test_seen"]} & {a.response for a in taught}


def test_the_recipe_makes_its_trials_and_plans_a_job_for_each_seed(
    workflow, write_corpus, tmp_path
):
    data = write_corpus(tmp_path / "topics")
    recipe = workflow.root / "recipes/offtopic_text/config.yaml"
    misheard = "work/topics/offtopic/trials/misheard.json"
    workflow.run(tmp_path, misheard, "--config", f"data={data}", recipe=recipe)
    assert {trial.split for trial in load_trials(tmp_path / misheard)} == {"test_unseen_wer25"}

    overlay = tmp_path / "paper.yaml"
    overlay.write_text(
        json.dumps(merge(read_yaml(recipe), read_yaml(recipe.with_name("paper.yaml"))))
    )
    target = "work/topics/results/offtopic_f05.tsv"
    plan = workflow.run(tmp_path, target, "-n", "--config", f"data={data}", recipe=overlay)
    assert re.search(r"train_topic_system +135\b", plan)  # 9 systems, 15 seeds
    assert "facebook/m2m100_418M" in plan
