"""Whole runs on corpora laid out by a user, made from the tiny run's files."""

import shutil

import pytest
import yaml

from vivamark.corpus.tables import read_table, write_table

LABELLED = ["Id", "Prompt", "Wavfile", "Transcription", "language", "meaning"]


@pytest.fixture
def data(tiny_run, tmp_path):
    return shutil.copytree(tiny_run / "work/demo/data", tmp_path / "my data")


@pytest.fixture
def run(workflow, tmp_path, data):
    def run(target, train, test, **settings):
        corpus = {"name": "mine", "grammar": "referenceGrammar.xml", "train": train}
        corpus["test_sets"] = {"spring": test}
        recipe = tmp_path / "recipe.yaml"
        recipe.write_text(yaml.safe_dump({"data": str(data), "corpus": corpus, **settings}))
        workflow.share_downloads(tmp_path)
        workflow.run(tmp_path, *target, recipe=recipe)

    return run


def column(table, name):
    return [row[name] for row in read_table(table, [name])]


@pytest.mark.slow
def test_the_text_task_with_awkward_transcripts_and_prompts(run, data, tmp_path):
    units = [("Sag: Zwei", "i'd like two tickets please"), ("To be", "to be"), ("To be", "or not")]
    added = "".join(
        f"<prompt_unit><prompt>{prompt}</prompt><response>{text}</response></prompt_unit>"
        for prompt, text in units
    )
    grammar = data / "referenceGrammar.xml"
    grammar.write_text(grammar.read_text().replace("</grammar>", f"{added}</grammar>"))
    columns = ["Id", "Prompt", "RecResult", "language", "meaning"]
    rows = [row | {"RecResult": row["Transcription"]} for row in read_table(data / "train.csv")]
    for name, half in (("a.csv", rows[::2]), ("b.csv", rows[1::2])):
        write_table(data / name, columns, (row | {"Id": n} for n, row in enumerate(half)))
    answers = [
        ("whisper", "Sag: Zwei", "I’d like 2 tickets, please.", "yes", "yes"),
        ("merged", "To be", "or not", "yes", "yes"),
        *((word, "Sag: Zwei", word, "no", "no") for word in ("nan", "null", "none", "zzyzx")),
        ("empty", "Sag: Zwei", "", "no", "no"),
        ("marks", "Sag: Zwei", "*silence xxx ggg", "no", "no"),
    ]
    write_table(data / "spring.csv", columns, (dict(zip(columns, a, strict=True)) for a in answers))

    run([], [{"table": "a.csv"}, {"table": "b.csv"}], {"table": "spring.csv"})

    assert len(set(column(tmp_path / "work/mine/corpus/train.tsv", "Id"))) == len(rows)
    decided = {row["Id"]: row for row in read_table(tmp_path / "results/spring_decisions.tsv")}
    assert [key for key in decided if decided[key]["Judgement"] != "reject"] == [
        "whisper",
        "merged",
    ]
    assert decided["whisper"]["Hypothesis"] == "i'd like two tickets please"
    assert all(decided[word]["Hypothesis"] == word for word in ("nan", "null", "none"))
    assert decided["empty"]["Reason"] == decided["marks"]["Reason"] == "no speech"
    assert all(
        0 <= float(row[name]) <= 1 for row in decided.values() for name in ("Score", "OffTopic")
    )
    assert all(
        0 <= float(p) <= 1 for p in column(tmp_path / "work/mine/grading/spring.paper.tsv", "Score")
    )


@pytest.mark.slow
def test_the_papers_front_end_with_an_extra_corpus_and_bad_recordings(run, data, tmp_path):
    rows = read_table(data / "train.csv")
    (data / "audio/train" / rows[0]["Wavfile"]).write_bytes(b"damaged")
    (data / "audio/train" / rows[1]["Wavfile"]).unlink()
    rows[2]["Transcription"] = "far more words than the recording has time for " * 20
    rows[3]["Transcription"] = f"ggg {rows[3]['Transcription']} bike*z xxx"
    write_table(data / "train.csv", LABELLED, rows)

    files = column(data / "st2.csv", "Wavfile")
    texts = column(data / "st2_judgements.csv", "Transcription")
    (data / "extra").mkdir()
    for name, values in {
        "wav.scp": [f"audio/st2/{file}" for file in files],
        "utt2spk": [file.partition("_")[0] for file in files],
        "text": [f"{texts[0]} zeppelin", *texts[1:]],
    }.items():
        (data / "extra" / name).write_text("".join(f"x{n} {v}\n" for n, v in enumerate(values)))

    run(
        [
            "results/spring_wer.tsv",
            "results/spring_decisions.tsv",
            "work/mine/asr/train.left_out.tsv",
        ],
        [{"table": "train.csv", "audio": "audio/train"}],
        {"table": "st3.csv", "truth": "st3_judgements.csv", "audio": "audio/st3"},
        asr={"front_end": "mfcc", "extra_corpora": ["extra"]},
    )

    asr = tmp_path / "work/mine/asr"
    words = set((asr / "language_models/final.arpa").read_text().split())
    assert "zeppelin" in words
    assert not {word for word in words if word in {"xxx", "ggg"} or "*" in word}
    left_out = set(column(asr / "train.left_out.tsv", "Id"))
    assert {f"train/{row['Id']}" for row in rows[:3]} <= left_out
    assert not list((tmp_path / "work/mine/model").rglob("encoder.onnx"))
    rates = {
        row["system"]: float(row["WER"]) for row in read_table(tmp_path / "results/spring_wer.tsv")
    }
    assert rates["smbr"] < 30
    assert "accept" in column(tmp_path / "results/spring_decisions.tsv", "Judgement")
