from random import Random

import pytest

from vivamark.corpus.records import Exercise, Labels, Response
from vivamark.corpus.tables import read_table
from vivamark.evaluation.spoiling import SPOILERS
from vivamark.evaluation.unlisted import shortened


def test_a_short_grammar_keeps_what_was_rightly_said_most_often():
    grammar = {"p": Exercise("p", tuple("abcde"), written=tuple("ABCDE"))}
    said = [("e", True), ("e", True), ("d", True), ("c", False), ("c", False), ("z", True)]
    training = [Response("", "p", transcription=t, labels=Labels(right, True)) for t, right in said]
    assert shortened(grammar, training)["p"].written == ("E", "D", "A")


@pytest.mark.parametrize(
    ("kind", "text", "changed"),
    [
        ("negated", "i want a kite", {"don't"}),
        ("negated", "the kite is red", {"not"}),
        ("negated", "i don't want it", None),
        ("other number", "i want a kite", None),
        ("other name", "see you on monday", {"monday", "wednesday"}),
    ],
)
def test_an_answer_is_spoiled_only_in_a_way_that_fits(kind, text, changed):
    spoiled = SPOILERS[kind](text, Random(1))
    assert (set(spoiled.split()) ^ set(text.split()) if spoiled else None) == changed


def test_the_tiny_model_rejects_spoiled_answers(tiny_run):
    columns = ["answers", "wrong", "wrong_rejected"]
    rows = read_table(tiny_run / "results/st3_unlisted.tsv", columns)
    spoiled = [row for row in rows if row["answers"] in SPOILERS and int(row["wrong"])]
    assert len(spoiled) >= 4 and all(float(row["wrong_rejected"]) > 0.9 for row in spoiled)
