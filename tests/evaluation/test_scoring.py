import math

import pytest

from vivamark.errors import InputError
from vivamark.evaluation.scoring import score_submission

TRUTH = """Id\tPrompt\tlanguage\tmeaning
007\tSag: Tee\tcorrect\tcorrect
7\tSag: Tee\tcorrect\tcorrect
1_10\tSag: Tee\tcorrect\tcorrect
1_2\tSag: Tee\tincorrect\tcorrect
e\tSag: Tee\tincorrect\tcorrect
f\tSag: Tee\tcorrect\tincorrect
"""
DECISIONS = """Id\tJudgement\tScore
f\taccept\t0.7
007\taccept\t0.9
7\treject\t0.3
1_10\taccept\t0.8
1_2\treject\t0.1
e\taccept\t0.6
"""


@pytest.fixture
def score(tmp_path):
    def score(decisions=DECISIONS, truth=TRUTH):
        (tmp_path / "mine.csv").write_bytes(decisions.encode())
        (tmp_path / "labels.csv").write_bytes(truth.encode())
        return score_submission(tmp_path / "mine.csv", tmp_path / "labels.csv")

    return score


def counts(row):
    return [row[name] for name in ("CA", "FR", "CR", "PFA", "GFA")]


def test_rows_are_matched_by_id_as_text(score):
    row = score()
    assert " ".join(row).startswith(
        "corpus set system CA FR CR PFA GFA D Da Dfull Dfull_low Dfull_high AUC threshold tuned_on"
    )
    assert (row["set"], row["system"], counts(row)) == ("labels", "mine", [2, 1, 1, 1, 1])
    assert (row["D"], row["Da"], row["Dfull"], row["AUC"]) == (0.6, 0.8333, 0.7071, 0.7778)


def test_a_spreadsheets_copy_gives_the_same_row(score):
    saved = DECISIONS.replace("\t", ";").replace(".", ",").replace("\n", "\r\n")
    saved = "\ufeffMy system\r\n" + saved.replace("accept", "Accept").replace(
        "Judgement", "JUDGMENT"
    )
    assert str(score(saved)) == str(score())


def test_a_shared_task_submission_has_no_scores_and_so_no_auc(score):
    rows = [line.split("\t") for line in DECISIONS.splitlines()[1:]]
    submission = "Id\tPrompt\tWavfile\tRecResult\tJudgement\n" + "".join(
        f"{id}\tSag: Tee\t{id}.wav\tsome tea\t{judgement}\n" for id, judgement, _ in rows
    )
    labels = TRUTH.replace("language\tmeaning", "FullyAcceptable\tMeaningAcceptable")
    row = score(submission, labels)
    assert counts(row) == [2, 1, 1, 1, 1]
    assert math.isnan(row["AUC"])
    assert math.isnan(row["Dfull_at_0.5"])


def test_a_row_that_was_not_judged_is_counted_and_rejected(score):
    row = score(DECISIONS.replace("007\taccept\t0.9", "007\terror\t"))
    assert (counts(row), row["not_judged"], row["responses"]) == ([1, 2, 1, 1, 1], 1, 6)
    assert row["AUC"] == round(4 / 9, 4)


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        (DECISIONS.replace("e\taccept\t0.6\n", ""), r'no row for 1 of the labelled Ids \("e"\)'),
        (DECISIONS + "g\taccept\t1\n", r'row 8: .*no labels for 1 of its Ids \("g"\)'),
        (DECISIONS.replace("007", "7"), 'row 4: the Id "7" is also in row 3'),
        (DECISIONS.replace("f\taccept", "f\tmaybe"), 'row 2: the Judgement is "maybe"'),
        (DECISIONS.replace("f\taccept", "f\t"), 'row 2: the Judgement is ""'),
        (DECISIONS.replace("0.9", "nan"), 'row 3: the Score is "nan"'),
        (DECISIONS.replace("Judgement", "Verdict"), "no column Judgement"),
    ],
)
def test_a_faulty_submission_is_refused_with_place_and_cause(score, decisions, message):
    with pytest.raises(InputError, match=rf"mine\.csv.*{message}"):
        score(decisions)


@pytest.mark.parametrize(
    ("truth", "message"),
    [
        (DECISIONS, "no column language or meaning"),
        (TRUTH.replace("correct\tincorrect", "correct\t"), "row 7: the meaning label"),
        (TRUTH.splitlines()[0], "no rows"),
    ],
)
def test_labels_that_are_missing_are_refused(score, truth, message):
    with pytest.raises(InputError, match=rf"labels\.csv.*{message}"):
        score(truth=truth)
