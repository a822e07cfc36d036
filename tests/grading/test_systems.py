"""The workflow's jobs, from prepared tables to tables of scores."""

import numpy as np
import pytest
from gensim.models import KeyedVectors

from vivamark.base.metrics.curves import auc
from vivamark.corpus.nbest import read_nbest, write_nbest
from vivamark.corpus.tables import read_table
from vivamark.errors import InputError
from vivamark.evaluation.ablation import write_ablation
from vivamark.evaluation.variants import score_controls, score_recognisers
from vivamark.grading.paper.embeddings import (
    Embedding,
    VectorTraining,
    load_general,
    make_embedding,
)
from vivamark.grading.paper.rules import score_rules
from vivamark.grading.paper.systems import PaperSettings, score_systems, train_systems
from vivamark.grading.training.suggestions import suggest_responses


def aucs(corpus, path):
    scores = {}
    for row in read_table(path, ["system"]):
        scores.setdefault(row["system"], np.full(300, np.inf))[int(row["Id"])] = row["Score"]
    return {system: auc(found, np.array(corpus.correct)) for system, found in scores.items()}


def two_best(corpus, name, folder):
    first, second = (read_nbest(corpus.folder / f"{name}.{one}.tsv") for one in ("own", "other"))
    write_nbest(folder / name, {key: first[key] + second[key] for key in first})
    return folder / name


def test_the_grader_beats_the_rule_and_fusion_beats_both(corpus, grader_folder, tmp_path):
    score_recognisers(
        grader_folder,
        corpus.settings["judge"],
        **corpus.test,
        test_others=[corpus.folder / "test.other.tsv"],
        names=["other"],
        grammar=corpus.train["grammar"],
        scores=tmp_path / "scores",
    )
    found = aucs(corpus, tmp_path / "scores")
    assert found["default-fused"] > found["default-on-other"] > found["rule-on-other"] + 0.1


def test_the_controls(corpus, tmp_path):
    score_controls(
        **corpus.train,
        **corpus.test,
        **corpus.settings,
        others=corpus.others,
        scores=tmp_path / "scores",
        controls=["prompt-only", "other-recogniser", "new-prompts"],
    )
    found = aucs(corpus, tmp_path / "scores")
    assert found["prompt-only"] == pytest.approx(0.5, abs=0.1)
    assert min(found["default-other-recogniser"], found["default-new-prompts"]) > 0.85


def test_suggestions_are_the_correct_responses_that_the_grammar_lacks(corpus, tmp_path):
    sources = corpus.settings["sources"]
    suggest_responses(**corpus.train, table=tmp_path / "table", sources=sources, corpus="small")
    rows = read_table(tmp_path / "table", ["Prompt", "Response"])
    assert len(rows) == 6
    for row in rows:
        assert row["Response"] == f"may i have a {row['Prompt'].removeprefix('Ask for: ')}"


def test_the_ablation_shows_what_training_adds_to_edit_counts(corpus, tmp_path):
    settings = {key: corpus.settings[key] for key in ("judge", "sources", "folds", "seed")}
    write_ablation(**corpus.train, others=[], table=tmp_path / "table", corpus="small", **settings)
    loss = {
        row["design"]: float(row["log_loss"]) for row in read_table(tmp_path / "table", ["AUC"])
    }
    assert loss["edit counts, channel"] < loss["edit counts"]
    assert loss["default"] != loss["edit counts, channel, patterns"]


def test_the_rules(corpus, tmp_path):
    lists = two_best(corpus, "test", tmp_path)
    score_rules(corpus.folder / "test.tsv", lists, corpus.train["grammar"], tmp_path / "scores")
    heard = read_nbest(lists)
    rows = read_table(tmp_path / "scores", ["system"])
    assert {row["system"] for row in rows} == {"rule", "rule-post", "rule-post-2nd"}
    for row in rows:
        text = heard[row["Id"]][row["system"].endswith("2nd")].text
        listed = " a red " in text and not text.startswith("may") and not text.endswith("s")
        assert float(row["Score"]) == listed


@pytest.mark.parametrize(("embedding", "tune_on"), [("word2vec", None), ("doc2vec", "dev")])
def test_the_papers_networks_learn(corpus, tmp_path, embedding, tune_on):
    responses, grammar = corpus.train["responses"], corpus.train["grammar"]
    vectors, networks, scores = (tmp_path / name for name in ("vectors", "networks", "scores"))
    make_embedding(embedding, responses, grammar, vectors, VectorTraining(16, 5, 5), 1, [])
    test_lists = two_best(corpus, "test", tmp_path)
    train_systems(
        *(vectors, responses, two_best(corpus, "train", tmp_path), grammar),
        development=[corpus.folder / "truth.tsv", test_lists] if tune_on else [],
        networks=networks,
        settings=PaperSettings(["wmd", "dp2"], 10, [[4], [8, 4]], 100, 0.02, tune_on),
        operating_point=corpus.settings["operating_point"],
        folds=3,
        overfitted_sources=[],
        seed=1,
    )
    test = corpus.folder / "test.tsv"
    score_systems([vectors], [networks], [embedding], test, test_lists, grammar, scores)
    found = aucs(corpus, scores)
    assert set(found) == {f"{embedding}-{d}{n}" for d in ("wmd", "dp2") for n in ("", "-2best")}
    assert min(found.values()) > 0.65
    rows = read_table(scores, ["tuned_on"])
    assert {row["tuned_on"] for row in rows} == {tune_on or "train-cv"}
    silent = {key for key, (first, _) in read_nbest(test_lists).items() if not first.text}
    assert {float(row["Score"]) for row in rows if row["Id"] in silent} == {0}


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin", "vectors.bin.gz"])
def test_general_vectors_come_from_any_word2vec_file(tmp_path, name):
    vectors = KeyedVectors(2)
    vectors.add_vectors(["kite", "London"], [[3, 4], [0, 2]])
    vectors.save_word2vec_format(str(tmp_path / name), binary="bin" in name)
    load_general([["kite", "london", "zzz"]], 1, str(tmp_path / name)).save(tmp_path / "saved")
    embedding = Embedding.load(tmp_path / "saved")
    found = embedding.vectors[embedding.encode("london zzz kite")]
    assert found == pytest.approx(np.array([[0, 1], [0.6, 0.8]]))


def test_a_file_that_holds_no_vectors_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("these are not vectors\n")
    with pytest.raises(InputError, match=r"notes\.txt is not in word2vec format"):
        load_general([["kite"]], 1, str(tmp_path / "notes.txt"))
