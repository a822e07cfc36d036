import numpy as np
import pytest

from vivamark.corpus.nbest import read_nbest, write_nbest
from vivamark.corpus.recognisers import read_hypotheses
from vivamark.corpus.records import Hypothesis
from vivamark.errors import InputError


def test_reads_back_what_was_written(tmp_path):
    best = Hypothesis("a map", -1 / 3, np.float64(2.5), 1e-9, (0.5, 1.0), ((0, 0.1), (0.1, 0.52)))
    nbest = {"007": [best, Hypothesis("a cap")], "7": [Hypothesis("")]}
    write_nbest(tmp_path / "nbest.tsv", nbest)
    assert read_nbest(tmp_path / "nbest.tsv") == nbest


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "Id,RecResult\n007,A map.\n7,\n", ["a map"]),
        ("text", "007 A MAP \n7\n", ["a map"]),
        ("a.tsv", "Id\tRank\tText\n007\t10\tcap\n007\t2\tA map\n7\t1\t\n", ["a map", "cap"]),
    ],
)
def test_reads_other_recognisers_formats(tmp_path, name, content, texts):
    (tmp_path / name).write_text(content)
    expected = {"007": [Hypothesis(text) for text in texts], "7": [Hypothesis("")]}
    assert read_hypotheses(tmp_path / name) == expected


@pytest.mark.parametrize("numbers", ["first\t0.5", "1.0\tNaN", "1.0\t0,5"])
def test_a_bad_number_names_its_row(tmp_path, numbers):
    (tmp_path / "nbest.tsv").write_text(f"Id\tText\tRank\tPosterior\n1\ta map\t{numbers}\n")
    with pytest.raises(InputError, match=r"row 2: .*not a number"):
        read_nbest(tmp_path / "nbest.tsv")


@pytest.mark.parametrize("posterior", ["-0.7", "inf", "-inf", "85", "0"])
def test_a_posterior_that_is_no_probability_names_its_row(tmp_path, posterior):
    rows = f"Id,Rank,Text,Posterior\n1,1,a map,1\n1,2,a cap,0\n2,1,a map,{posterior}\n"
    (tmp_path / "nbest.csv").write_text(rows)
    with pytest.raises(InputError, match=f"row 4: the Posterior is {posterior}"):
        read_nbest(tmp_path / "nbest.csv")
