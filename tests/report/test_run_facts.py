import numpy

from vivamark.corpus.tables import read_table
from vivamark.report.run_facts import write_settings, write_times, write_versions


def cells(path):
    return [tuple(row.values())[1:] for row in read_table(path)]


def test_times_are_summed_by_rule_with_the_longest_first(tmp_path):
    (tmp_path / "times/decode").mkdir(parents=True)
    jobs = {
        "decode/0": "2.0\t90.2",
        "decode/1": "3.5\t300.4",
        "align.st2": "0.1\tNA",
        "train": "9\t-",
    }
    for name, row in jobs.items():
        (tmp_path / f"times/{name}.tsv").write_text(f"s\tmax_rss\n{row}\n")
    (tmp_path / "times/killed.tsv").touch()
    write_times(tmp_path / "out.tsv", "shop", tmp_path / "times")
    assert cells(tmp_path / "out.tsv") == [
        ("train", "1", "9.0", ""),
        ("decode", "2", "5.5", "300"),
        ("align", "1", "0.1", ""),
    ]


def test_settings_are_listed_under_their_dotted_names(tmp_path):
    write_settings(tmp_path / "out.tsv", "shop", {"a": {"b": [1, "ü"], "c": {}}, "d": None})
    assert cells(tmp_path / "out.tsv") == [("a.b", '[1, "ü"]'), ("a.c", "{}"), ("d", "null")]


def test_versions_are_those_installed(tmp_path):
    write_versions(tmp_path / "out.tsv", "shop", [str(tmp_path / "deleted/download@abc123")])
    versions = dict(cells(tmp_path / "out.tsv"))
    assert versions["deleted/download"] == "abc123"
    assert versions["numpy"] == numpy.__version__
    assert versions["kaldi"].startswith("5.")
