import random

import jiwer
import pytest

from vivamark.corpus.nbest import write_nbest
from vivamark.corpus.prepared import save_responses
from vivamark.corpus.records import Hypothesis, Response
from vivamark.corpus.tables import read_table
from vivamark.evaluation.bootstrap import Bootstrap
from vivamark.evaluation.word_errors import Recognition, evaluate_recognisers, word_error_rate

SAID = [
    Response("a", "p", "s1", transcription="three red kites", age="9"),
    Response("b", "p", "s2", transcription="one red kite", age="30"),
    Response("c", "p", "s2", transcription="", age="30"),
]


def evaluate(folder, recognitions, responses=SAID):
    save_responses(folder / "truth.tsv", responses)
    nbests = [folder / f"{number}.tsv" for number in range(len(recognitions))]
    for path, lists in zip(nbests, recognitions.values(), strict=True):
        write_nbest(path, {id: list(map(Hypothesis, texts)) for id, texts in lists.items()})
    tables = {name: folder / f"{name}.tsv" for name in ("wer", "wer_groups", "confusions")}
    evaluate_recognisers(
        truth=folder / "truth.tsv",
        nbests=nbests,
        names=list(recognitions),
        corpus="kites",
        test_set="test",
        resamples=200,
        seed=1,
        adult_age=18,
        **tables,
    )
    return {name: read_table(path) for name, path in tables.items()}


def cells(table, names):
    return [tuple(row[name] for name in names.split()) for row in table]


def test_each_recogniser_has_a_row_and_the_final_list_an_oracle(tmp_path):
    tables = evaluate(
        tmp_path,
        {
            ("gmm", "open"): {"a": ["tree", "three red kites"], "b": [""], "c": [""]},
            ("smbr", "open"): {
                "a": ["three red kite", "three red kites"],
                "b": ["one kite", "one"],
                "c": ["oh"],
            },
            ("partial", "prompted"): {"b": ["one red kite"], "unknown": ["hello"]},
        },
    )
    assert tables["wer"].columns[:5] == ["corpus", "set", "system", "condition", "WER"]
    assert cells(tables["wer"], "system condition WER words missing") == [
        ("gmm", "open", "100.0", "6", "0"),
        ("smbr", "open", "50.0", "6", "0"),
        ("partial", "prompted", "0.0", "3", "2"),
        ("oracle", "open", "33.3333", "6", "0"),
    ]
    assert cells(tables["wer"], "substitutions deletions insertions")[1] == ("1", "1", "1")
    assert cells(tables["confusions"], "system said heard count") == [
        ("smbr", "", "oh", "1"),
        ("smbr", "kites", "kite", "1"),
        ("smbr", "red", "", "1"),
    ]
    assert {
        ("children", "smbr", "33.3333"),
        ("adults", "smbr", "66.6667"),
        ("children", "partial", "nan"),
    } <= set(cells(tables["wer_groups"], "group system WER"))


def test_without_transcriptions_the_rate_is_undefined(tmp_path):
    tables = evaluate(tmp_path, {("smbr", "open"): {"a": ["kite"]}}, [Response("a", "p")])
    assert cells(tables["wer"], "WER words") == [("nan", "0")]


def test_the_rate_is_jiwers_on_random_sentences():
    choose = random.Random(0)
    said, heard = (
        [
            " ".join(choose.choices(["a", "i", "red", "kite"], k=choose.randint(1, 8)))
            for _ in range(200)
        ]
        for _ in range(2)
    )
    responses = [Response(str(id), "p", transcription=text) for id, text in enumerate(said)]
    texts = {str(id): text for id, text in enumerate(heard)}
    row = word_error_rate(Recognition("any", "open", texts), responses, Bootstrap())
    assert row["WER"] == pytest.approx(100 * jiwer.wer(said, heard))
    assert row["WER_low"] < row["WER"] < row["WER_high"]
