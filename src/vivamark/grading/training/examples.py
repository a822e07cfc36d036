"""Labelled training responses, in the form that the grader learns from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from vivamark.corpus.grammar import find_exercise, read_grammar
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Exercise, Grammar, Hypothesis, Labels, NBest, Response
from vivamark.grading.evidence import has_evidence
from vivamark.grading.postprocess import too_long

# Without speakers' names, rows that are neighbours in a table are taken to be one speaker's.
UNNAMED_RUN = 50
# Another recogniser's errors are like those of the corpus's own, but not the same.
OTHER_WEIGHT = 0.5


@dataclass(frozen=True)
class TrainingSource:
    """How far a training file's labels, and its RecResult column, are to be trusted."""

    weight: float
    trust_recognised: bool


@dataclass(frozen=True, slots=True)
class TrainingExample:
    """One response. `said` is its transcription, or failing that its recognised text.

    `given` is the corpus's own transcript, `others` are other recognisers', and `nbest` is a list
    with acoustic evidence. Each may be absent.
    """

    exercise: Exercise
    speaker: str
    labels: Labels
    weight: float
    said: str
    given: str | None = None
    others: tuple[str, ...] = ()
    nbest: tuple[Hypothesis, ...] = ()

    @property
    def heard(self) -> tuple[str, ...]:
        return self.others if self.given is None else (self.given, *self.others)

    @property
    def read(self) -> list[tuple[str, float]]:
        """The texts to learn the label from, each with its weight."""
        given = [] if self.given is None else [(self.given, self.weight)]
        others = [(text, OTHER_WEIGHT * self.weight) for text in self.others]
        return given + others or [(self.said, self.weight)]


def load_examples(
    responses: Path,
    nbest: Path,
    others: Sequence[Path],
    grammar: Path,
    sources: Mapping[str, TrainingSource],
) -> list[TrainingExample]:
    tables = read_nbest(nbest), [read_nbest(path) for path in others]
    return gather_examples(load_responses(responses), read_grammar(grammar), *tables, sources)


def gather_examples(
    responses: Sequence[Response],
    grammar: Grammar,
    nbest: NBest,
    others: Sequence[NBest],
    sources: Mapping[str, TrainingSource],
) -> list[TrainingExample]:
    """A response that would be rejected for its length alone teaches nothing, and is left out."""
    examples = []
    unnamed: Counter[str] = Counter()
    run = max(1, min(UNNAMED_RUN, len(responses) // 100))
    for response in responses:
        source, hypotheses = sources[response.source], nbest.get(response.id, [])
        best = hypotheses[0].text if hypotheses else None
        said = best if response.transcription is None else response.transcription
        if response.labels is None or said is None or not source.weight:
            continue
        exercise = find_exercise(grammar, response.prompt)
        alternatives = tuple(one[response.id][0].text for one in others if one.get(response.id))
        if any(too_long(text, exercise) for text in (said, best or "", *alternatives)):
            continue
        speaker = response.speaker
        if speaker in ("", response.id):
            speaker = f"{response.source}/{unnamed[response.source] // run}"
            unnamed[response.source] += 1
        acoustic = has_evidence(hypotheses)
        examples.append(
            TrainingExample(
                exercise,
                speaker,
                response.labels,
                source.weight,
                said,
                given=best if source.trust_recognised and not acoustic else None,
                others=alternatives,
                nbest=tuple(hypotheses) if acoustic else (),
            )
        )
    return examples
