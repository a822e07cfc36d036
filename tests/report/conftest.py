"""Reports on a small made-up run, with tables written by the real evaluation jobs."""

import sys
import wave
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from vivamark.corpus.nbest import one_best, write_nbest
from vivamark.corpus.prepared import save_responses
from vivamark.corpus.records import Labels, Response
from vivamark.corpus.tables import write_table
from vivamark.decisions import COLUMNS, Decision
from vivamark.evaluation import systems
from vivamark.evaluation.word_errors import evaluate_recognisers
from vivamark.grading.scores import SystemScores, write_scores
from vivamark.report.build import ReportSettings, write_report
from vivamark.workflow.fingerprint import PACKAGE

MARKUP = "\"'></script><img/src=x/onerror=document.title='run'>{{7*7}}$\\frac$"
SYSTEM_TABLES = (
    "dfull published paired groups referral curves calibration mistakes prompts left_out"
)
RECOGNISER_TABLES = "wer wer_groups confusions"
RUN_TABLES = "run_config run_versions run_times run_left_out"
# Id, prompt, said, heard, nearest, language, meaning, score
ANSWERS = [
    ("007", "Sag: Käse", "some cheese", "sum cheese", "some cheese", True, True, 0.1),
    ("7", "Sag: 2 Eier", "two egg", "two egg", "two eggs", False, True, 0.8),
    (MARKUP, MARKUP, f"a {MARKUP}", MARKUP, "tea", False, False, 0.7),
    ("lost", "Sag: Tee", "tea", "", "", True, True, None),
    *[(f"good{n}", "Sag: Tee", "tea", "tea", "tea", True, True, 0.9) for n in range(12)],
    *[(f"bad{n}", "Sag: Tee", "bee", "bee", "tea", False, True, 0.2) for n in range(8)],
]


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def write_tone():
    def write_tone(path, seconds=0.5, rate=8000):
        tone = 8000 * np.sin(2 * np.pi * 440 * np.arange(int(seconds * rate)) / rate)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(tone.astype("<i2").tobytes())
        return path

    return write_tone


def evaluate(folder, recording, answers, published):
    """The tables of a test set named st2."""
    responses, decisions = [], []
    for row, (id, prompt, said, heard, nearest, language, meaning, score) in enumerate(answers):
        speaker = {"speaker": str(row), "age": str(9 + row), "gender": ["f", MARKUP][row % 2]}
        known = {"transcription": said, "labels": Labels(language, meaning)}
        responses.append(Response(id, prompt, recording=recording, **known, **speaker))
        if score is None:
            decisions.append(Decision.not_judged(id, prompt, f"{MARKUP} is damaged"))
        else:
            verdict = "accept" if score >= 0.5 else "reject"
            decisions.append(Decision(id, prompt, heard, verdict, score, 0, nearest, prompt))
    judged = [one for one in decisions if one.score is not None]
    ids = [one.id for one in judged]
    save_responses(folder / "truth.tsv", responses)
    write_table(folder / "decisions.tsv", COLUMNS, [one.row() for one in decisions])
    write_nbest(folder / "nbest.tsv", one_best((one.id, one.hypothesis) for one in judged))
    rule = SystemScores("rule", ids, [one.hypothesis == one.nearest for one in judged])
    paper = SystemScores("word2vec-dp0", ids, [one.score for one in judged])
    write_scores(folder / "scores.tsv", [rule, paper])

    of_systems, of_recognisers = (
        {name: folder / f"st2_{name}.tsv" for name in names.split()}
        for names in (SYSTEM_TABLES, RECOGNISER_TABLES)
    )
    common = {"corpus": "shop", "test_set": "st2", "resamples": 200, "seed": 1, "adult_age": 18}
    grader = SimpleNamespace(
        threshold=0.5, tuned_on="train", refer=lambda scores, _: [one == 0.7 for one in scores]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(systems, "Grader", lambda _: grader)
        systems.evaluate_systems(
            truth=folder / "truth.tsv",
            decisions=folder / "decisions.tsv",
            scores=[folder / "scores.tsv"],
            grader=folder,
            referral_shares=[0.05],
            published_figures=published,
            **common,
            **of_systems,
        )
    evaluate_recognisers(
        truth=folder / "truth.tsv",
        nbests=[folder / "nbest.tsv"],
        names=[("smbr", "open")],
        **common,
        **of_recognisers,
    )
    return [*of_systems.values(), *of_recognisers.values()]


def off_topic_tables(folder):
    origin = {"corpus": "shop", "split": "test_unseen", "system": "default", "example": MARKUP}
    scores = {"precision": 0.91, "recall": 0.72, "F05": 0.864, "F05_best": 0.877, "AUC": None}
    words = list(enumerate(["my", MARKUP, "my"]))
    tables = {
        "f05": [scores],
        "curves": [{"precision": 1 - n / 10, "recall": n / 5} for n in range(5)],
        "prompts": [{"prompt": MARKUP, "distance": 0.4, "F05": 0.8}],
        "grid": [
            {
                "prompt_position": down,
                "prompt_word": asked,
                "response_position": across,
                "response_word": answered,
                "similarity": 0.8 if asked == answered else -0.1,
            }
            for down, asked in words[:2]
            for across, answered in words
        ],
        "attention": [{"prompt": MARKUP, "word": word, "weight": n / 3} for n, word in words],
        "robustness": [{"note": MARKUP}],
    }
    for name, rows in tables.items():
        rows = [origin | row for row in rows]
        write_table(folder / f"offtopic_{name}.tsv", list(rows[0]), rows)
    return [folder / f"offtopic_{name}.tsv" for name in tables]


@pytest.fixture(scope="session")
def make_report(tmp_path_factory, write_tone):
    def make_report(graded=True, speech=True, faultless=False, published=(), **changes):
        folder = tmp_path_factory.mktemp("results")
        recording = write_tone(folder / "tone.wav") if speech else None
        answers = ANSWERS[4:] if faultless else ANSWERS
        (folder / "unaligned.txt").write_text("Id\tCause\ntrain/4\tdoes not align\n")
        arguments = {
            "set_tables": evaluate(folder, recording, answers, published) if graded else [],
            "corpus_tables": [] if graded and not speech else off_topic_tables(folder),
            "responses": [folder / "truth.tsv"] * graded,
            "test_sets": ["st2"] * graded,
            "absent_sets": [],
            "corpus": "shop",
            "embeddings": ["word2vec"],
            "pretrained": [],
            "benchmarks": str(folder / "times"),
            "settings": ReportSettings(mistakes=500, recordings=2),
            "config": {"corpus": {"grammar": MARKUP}},
            "templates": sorted((PACKAGE / "report/page").iterdir()),
            "page": folder / "report.html",
            "unused_in_training": [folder / "unaligned.txt"] * (graded and speech),
            **{name: folder / f"{name}.tsv" for name in RUN_TABLES.split()},
        }
        write_report(**arguments | changes)
        return folder / "report.html"

    return make_report


@pytest.fixture(scope="session")
def report(make_report):
    published = [systems.PublishedFigure("word2vec-dp0", 7.25, MARKUP)]
    return make_report(published=published)


@pytest.fixture(scope="module")
def browser():
    """The Chromium that `make test` puts in place with tests/fetch-chromium."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=f"{sys.prefix}/bin/chromium")
