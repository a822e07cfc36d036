from dataclasses import replace

import pytest

from vivamark.corpus.records import Labels
from vivamark.grading.training.examples import load_examples
from vivamark.grading.training.fitting import train
from vivamark.grading.training.thresholds import OperatingPoint

# Speakers, what each says, and what is heard. The last is rare, though its words are common.
PLANTED = [
    (["a"] * 5, "i am ottokar", "i am autocar"),
    (["a", "b"], "i want a red kite for gwendolyn", "i want a red kite for gwendolyn"),
    (["a", "b", "c"], "i want a red kite for granny", "i want a red kite for granny"),
    (["d"], "kite boat lamp drum", "kite boat lamp drum"),
]
RARE = ["ottokar", "autocar", "gwendolyn", "boat lamp"]


@pytest.fixture
def stored(corpus, general_judge, tmp_path):
    examples = load_examples(**corpus.train, others=[], sources=corpus.settings["sources"])[:150]
    planted = [
        replace(examples[0], speaker=who, said=said, given=heard, labels=Labels(right, True))
        for speakers, said, heard in PLANTED
        for who in speakers
        for right in (True, False)
    ]

    def stored(**options):
        train(
            examples + planted,
            general_judge,
            tmp_path / "grader",
            OperatingPoint(0.8, 0.7),
            2,
            1,
            **options,
        )
        return "".join(file.read_text("latin-1") for file in (tmp_path / "grader").iterdir())

    return stored


def test_no_file_holds_what_fewer_than_three_speakers_said(stored):
    content = stored()
    assert [text for text in RARE if text in content] == []
    assert "i want a red kite for granny" in content


def test_everything_can_be_kept(stored):
    content = stored(min_speakers=1)
    assert all(text in content for text in RARE)
