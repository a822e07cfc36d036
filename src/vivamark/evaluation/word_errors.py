"""The workflow job that measures recognisers: word error rates and confusions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from vivamark.base.edits import word_differences
from vivamark.base.metrics.outcomes import ratio
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import NBest, Response
from vivamark.evaluation.bootstrap import Bootstrap, interval, number_speakers
from vivamark.evaluation.groups import GROUP_COLUMNS, speaker_groups
from vivamark.evaluation.result_tables import Figures, write_results

ORACLE = "oracle"
CONFUSIONS_KEPT = 100
_EDITS = {"replace": "substitutions", "delete": "deletions", "insert": "insertions"}
WER_COLUMNS = (
    *("system", "condition", "WER", "WER_low", "WER_high"),
    *(*_EDITS.values(), "words", "responses", "missing"),
)
CONFUSION_COLUMNS = ("system", "condition", "said", "heard", "count")


@dataclass(frozen=True)
class Recognition:
    """One recogniser's text for each response that it covers, by Id."""

    system: str
    condition: str
    texts: dict[str, str]


def evaluate_recognisers(
    *,
    truth: Path,
    nbests: Sequence[Path],
    wer: Path,
    wer_groups: Path,
    confusions: Path,
    names: Sequence[tuple[str, str]],
    corpus: str,
    test_set: str,
    resamples: int,
    seed: int,
    adult_age: int,
) -> None:
    """`names` has the system and condition of each of `nbests`, a condition's final system last.

    The oracle and the confusions are those of the final systems.
    """
    responses = [one for one in load_responses(truth) if one.transcription is not None]
    recognitions = []
    finals: dict[str, tuple[Recognition, NBest]] = {}
    for (system, condition), path in zip(names, nbests, strict=True):
        nbest = read_nbest(path)
        best = Recognition(system, condition, {id: found[0].text for id, found in nbest.items()})
        recognitions.append(best)
        finals[condition] = best, nbest
    recognitions += [
        Recognition(ORACLE, condition, oracle_texts(responses, nbest))
        for condition, (_, nbest) in finals.items()
        if any(len(hypotheses) > 1 for hypotheses in nbest.values())
    ]

    bootstrap = Bootstrap(resamples, seed)
    overall = (word_error_rate(one, responses, bootstrap) for one in recognitions)
    write_results(wer, WER_COLUMNS, overall, corpus, test_set)
    by_group = (
        group | word_error_rate(one, list(compress(responses, chosen)), bootstrap)
        for group, chosen in speaker_groups(responses, adult_age)
        for one in recognitions
    )
    write_results(wer_groups, (*GROUP_COLUMNS, *WER_COLUMNS), by_group, corpus, test_set)
    commonest = (row for best, _ in finals.values() for row in confusion_rows(best, responses))
    write_results(confusions, CONFUSION_COLUMNS, commonest, corpus, test_set)


def oracle_texts(responses: Iterable[Response], nbest: NBest) -> dict[str, str]:
    """The hypothesis of each list that has the fewest word errors."""
    return {
        response.id: min(
            (hypothesis.text for hypothesis in nbest[response.id]),
            key=lambda text: Levenshtein.distance(_words(response), text.split()),
        )
        for response in responses
        if response.id in nbest
    }


def word_error_rate(
    recognition: Recognition, responses: Sequence[Response], bootstrap: Bootstrap
) -> Figures:
    """The WER_COLUMNS, in per cent. Responses that have no hypothesis are counted as `missing`."""
    covered = [response for response in responses if response.id in recognition.texts]
    edits = [
        [edit.tag for edit in Levenshtein.editops(_words(one), recognition.texts[one.id].split())]
        for one in covered
    ]
    counts = np.array([[len(tags) for tags in edits], [len(_words(one)) for one in covered]], int)
    errors, words = counts.sum(axis=1)
    units = number_speakers([response.speaker for response in covered])
    low, high = interval(100 * ratio(*bootstrap.totals(counts, units)))
    return {
        "system": recognition.system,
        "condition": recognition.condition,
        "WER": 100 * ratio(errors, words),
        "WER_low": low,
        "WER_high": high,
        **{name: sum(tags.count(tag) for tags in edits) for tag, name in _EDITS.items()},
        "words": words,
        "responses": len(covered),
        "missing": len(responses) - len(covered),
    }


def confusion_rows(recognition: Recognition, responses: Iterable[Response]) -> Iterator[Figures]:
    """The commonest errors. `said` is empty for an insertion and `heard` for a deletion."""
    pairs = Counter(
        (step.expected, step.heard)
        for response in responses
        if (text := recognition.texts.get(response.id)) not in (None, response.transcription)
        for step in word_differences(text or "", response.transcription or "")
        if step.kind != "same"
    )
    for pair in sorted(pairs, key=lambda pair: (-pairs[pair], pair))[:CONFUSIONS_KEPT]:
        cells = (recognition.system, recognition.condition, *pair, pairs[pair])
        yield dict(zip(CONFUSION_COLUMNS, cells, strict=True))


def _words(response: Response) -> list[str]:
    return (response.transcription or "").split()
