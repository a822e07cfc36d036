"""What a change makes the workflow do again, by dry runs on the finished tiny run."""

import shutil

import pytest
import yaml

ACOUSTIC_TRAINING = {"train_gmm", "align", "train_cross_entropy", "train_smbr"}
DECODING = {"extract_features", "compile_graph", "decode_denominators", "decode"}
RECOGNISER = ACOUSTIC_TRAINING | DECODING | {"gather_candidates", "rank_prompted"}
GRAMMAR = "work/demo/data/referenceGrammar.xml"


def test_nothing_runs_a_second_time(workflow, tiny_run):
    assert workflow.plan(tiny_run) == set()


@pytest.mark.parametrize(
    ("setting", "rerun", "kept"),
    [
        (
            "grading={operating_point: {min_accepted: 0.55}}",
            {"train_grader", "train_paper_systems", "decide"},
            RECOGNISER | {"make_embedding"},
        ),
        (
            "grading={paper: {k: 6}}",
            {"train_paper_systems", "evaluate_systems"},
            RECOGNISER | {"make_embedding", "train_grader", "train_detector", "decide"},
        ),
        (
            "asr={language_model: {order: 2}}",
            {"train_language_model", "compile_graph", "decode", "decide"},
            ACOUSTIC_TRAINING | {"extract_features", "decode_denominators"},
        ),
        (
            "asr={nbest: 4}",
            {"rank_prompted", "list_lattice_paths", "decide"},
            RECOGNISER - {"rank_prompted"},
        ),
        (
            "offtopic={default: {negatives: 3}}",
            {"train_detector", "offtopic_tables", "decide"},
            RECOGNISER | {"train_topic_system", "make_embedding", "train_paper_systems"},
        ),
    ],
    ids=["threshold", "k", "order", "nbest", "offtopic"],
)
def test_a_setting_reruns_what_depends_on_it(workflow, tiny_run, setting, rerun, kept):
    planned = workflow.plan(tiny_run, "--config", setting)
    assert rerun <= planned
    assert not kept & planned
    assert all(any(tiny_run.glob(f"work/demo/logs/{rule}*")) for rule in kept), "no such rule"


def test_a_changed_test_recording_is_decoded_again_and_trains_nothing(workflow, tiny_copy):
    next((tiny_copy / "work/demo/data/audio/st3").glob("*.wav")).write_bytes(b"new")
    planned = workflow.plan(tiny_copy)
    assert {"extract_features", "decode", "decide"} <= planned
    assert not {rule for rule in planned if rule.startswith("train_")}


def test_a_changed_grammar_leaves_the_acoustic_model(workflow, tiny_copy):
    grammar = tiny_copy / GRAMMAR
    grammar.write_text(grammar.read_text().replace("</response>", " then</response>", 1))
    planned = workflow.plan(tiny_copy)
    assert {"prepare_grammar", "compile_graph", "train_grader", "decide"} <= planned
    assert not ACOUSTIC_TRAINING & planned


@pytest.mark.parametrize(
    ("module", "rerun", "kept"),
    [
        (
            "asr/training/smbr.py",
            "train_smbr",
            ACOUSTIC_TRAINING - {"train_smbr"} | {"make_embedding"},
        ),
        # No rule names this one: it is reached through imports.
        ("grading/paper/warping.py", "train_paper_systems", RECOGNISER | {"make_embedding"}),
        # A setting names this one.
        ("offtopic/paper/grid.py", "train_topic_system", RECOGNISER | {"make_embedding"}),
    ],
    ids=["smbr", "warping", "grid"],
)
def test_an_edited_module_reruns_its_rules(workflow, tiny_run, tmp_path, module, rerun, kept):
    package = shutil.copytree(workflow.root / "src/vivamark", tmp_path / "vivamark")
    with (package / module).open("a") as source:
        source.write("EDITED = True\n")
    planned = workflow.plan(tiny_run, env={"PYTHONPATH": str(tmp_path)})
    assert rerun in planned
    assert not kept & planned


def test_switching_recipes_mixes_and_destroys_nothing(workflow, tiny_run, tiny_copy, tmp_path):
    """The other corpus also has a set called st3."""
    corpus = {
        "name": "other",
        "grammar": "referenceGrammar.xml",
        "train": [{"table": "train.csv", "audio": "audio/train"}],
        "test_sets": {
            "st3": {"table": "st2.csv", "truth": "st2_judgements.csv", "audio": "audio/st2"}
        },
    }
    other = tmp_path / "other.yaml"
    other.write_text(yaml.safe_dump({"data": str(tiny_run / "work/demo/data"), "corpus": corpus}))
    target = "results/st3_dfull.tsv"
    (tiny_copy / "results/notes.txt").write_text("mine")

    assert {"train_gmm", "evaluate_systems"} <= workflow.plan(tiny_copy, target, recipe=other)
    workflow.run(tiny_copy, target, "--until", "claim_results", "prepare_training", recipe=other)
    assert (tiny_copy / "work/other/corpus/train.tsv").exists()
    assert [path.name for path in (tiny_copy / "results").glob("[!.]*")] == ["notes.txt"]

    allowed = ["--allowed-rules", "all", "claim_results", "publish_table", "publish_model"]
    workflow.run(tiny_copy, *allowed)
    assert workflow.tables(tiny_copy) == workflow.tables(tiny_run)
    assert workflow.plan(tiny_copy) == set()


@pytest.mark.slow
def test_a_second_clean_run_needs_no_network_and_gives_the_same_tables(
    workflow, tiny_run, tmp_path
):
    workflow.share_downloads(tmp_path)
    workflow.run(tmp_path, cores=1, prefix=["unshare", "--map-root-user", "--net"])
    assert workflow.tables(tmp_path) == workflow.tables(tiny_run)
