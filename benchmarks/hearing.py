"""Whether a model hears what was said, in voices and sentences of other origins than its own."""

import argparse
import hashlib
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import recordings
from benchmarks.peer import FasterWhisper, percent_word_errors, standardised
from vivamark import Assessor
from vivamark.base.machine import available_cores
from vivamark.corpus.records import Response
from vivamark.corpus.tables import write_table

COLUMNS = ("test", "system", "recordings", "measure", "value")
TESTS = ("voices", "read_aloud", "cut", "shared_task", "learner_errors")
Row = tuple[str, str, int, str, float]


def peer_texts(responses: Sequence[Response]) -> list[str]:
    """Kept by the recording's checksum, since the peer takes most of the time."""
    folder = recordings.MADE / "peer"
    folder.mkdir(parents=True, exist_ok=True)
    kept = [folder / hashlib.sha256(r.recording.read_bytes()).hexdigest() for r in responses]
    if new := {k: r.recording for k, r in zip(kept, responses, strict=True) if not k.exists()}:
        for file, text in zip(new, _peer()(list(new.values())), strict=True):
            file.write_text(text, encoding="utf-8")
    return [file.read_text(encoding="utf-8") for file in kept]


def transcribing(
    test: str, assessor: Assessor, responses: Sequence[Response], shared: int
) -> Iterator[Row]:
    """The first `shared` recordings are those that the peer gets too."""
    said = [each.transcription for each in responses]
    ours = [found[0].text for found in assessor.transcribe_all(r.recording for r in responses)]
    for system, texts in _with_peer(ours, peer_texts(responses[:shared])):
        yield test, system, len(texts), "open WER", percent_word_errors(said[: len(texts)], texts)


def grading(
    test: str, assessor: Assessor, responses: Sequence[Response], shared: int
) -> Iterator[Row]:
    """The peer accepts where its transcript is one of the responses."""
    decisions = list(assessor.grade_all(responses))
    ours = [(each.hypothesis, each.judgement == "accept") for each in decisions]
    theirs = [
        (text, standardised(text) in map(standardised, assessor.grammar[each.prompt].responses))
        for each, text in zip(responses, peer_texts(responses[:shared]), strict=False)
    ]
    for system, judged in _with_peer(ours, theirs):
        cases = list(zip(responses, judged, strict=False))
        wrong = [case for case in cases if not case[0].labels.correct]
        right = [case for case in cases if case[0].labels.correct]
        shares = {
            "right accepted %": [accepted for _, (_, accepted) in right],
            "listed right accepted %": [
                accepted
                for each, (_, accepted) in right
                if test == "shared_task"
                and each.transcription in assessor.grammar[each.prompt].responses
            ],
            "wrong accepted %": [accepted for _, (_, accepted) in wrong],
            "wrong transcribed as said %": [
                standardised(text) == standardised(each.transcription) for each, (text, _) in wrong
            ],
        }
        yield from (
            (test, system, len(s), name, 100 * np.mean(s)) for name, s in shares.items() if s
        )
    if len(set(correct := [each.labels.correct for each in responses])) > 1:
        scores = [each.score for each in decisions]
        yield test, "vivamark", len(scores), "AUC", roc_auc_score(correct, scores)


def measure(test: str, data: Path, model: Path, most: int, shared: int) -> Iterator[Row]:
    grammar, voices = data / "read_aloud/referenceGrammar.xml", recordings.voices(data)
    responses = recordings.sample(recordings.read_aloud_test(data), most)
    if test == "shared_task":
        grammar = data / "spoken_call/referenceGrammar_v2.8.6.xml"
        responses = recordings.shared_task_test(data)
    elif test == "learner_errors":
        responses, grammar = recordings.learner_errors_test(data)
    assessor = Assessor(model, grammar, workers=available_cores())
    if test == "voices":
        for source in dict.fromkeys(each.source for each in voices):
            part = [each for each in voices if each.source == source]
            yield from transcribing(source, assessor, part, len(part))
        return
    if test == "read_aloud":
        yield from transcribing(test, assessor, responses, shared)
    elif test == "cut":
        responses = list(recordings.with_a_word_cut(responses, assessor))
    else:
        responses = list(recordings.spoken_clearly(recordings.sample(responses, most), test))
    yield from grading(test, assessor, responses, shared)


def _with_peer(ours: Sequence, theirs: Sequence) -> Iterator[tuple[str, Sequence]]:
    yield "vivamark", ours
    if theirs:
        if len(theirs) < len(ours):
            yield "vivamark, on the peer's", ours[: len(theirs)]
        yield "faster-whisper", theirs


@cache
def _peer() -> FasterWhisper:
    return FasterWhisper(1, available_cores())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="*", default=TESTS, help=f"of {', '.join(TESTS)}")
    parser.add_argument("--data", type=Path, required=True, help="the folder of the corpora")
    parser.add_argument("--model", type=Path, default=Path("results/model"))
    parser.add_argument("--most", type=int, default=300, help="recordings in a test but `voices`")
    parser.add_argument("--peer", type=int, default=60, help="of those, for the peer as well")
    options = parser.parse_args()
    rows = (
        dict(zip(COLUMNS, (*row[:-1], round(float(row[-1]), 3)), strict=True))
        for test in options.tests
        for row in measure(test, options.data, options.model, options.most, options.peer)
    )
    write_table(sys.stdout, COLUMNS, rows)


if __name__ == "__main__":
    main()
