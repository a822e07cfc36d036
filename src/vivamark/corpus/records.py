"""The data types that every stage speaks."""

from dataclasses import dataclass, field
from pathlib import Path

from vivamark.corpus.wording.readings import spoken_forms


@dataclass(frozen=True, slots=True)
class Exercise:
    """A prompt and the responses that count as correct, normalised and without repeats.

    `written` has each response as the teacher wrote it. An `exact` exercise asks for the very
    words of a response, so that no paraphrase is right.
    """

    prompt: str
    responses: tuple[str, ...]
    translation: str = ""
    written: tuple[str, ...] = field(default=(), hash=False)
    exact: bool = False

    def __post_init__(self) -> None:
        if not self.written:
            object.__setattr__(self, "written", self.responses)

    @property
    def spoken(self) -> tuple[str, ...]:
        """What a recogniser should listen for: `responses`, then other ways to say them."""
        return spoken_forms(self.responses, self.written, self.exact)

    def as_written(self, response: str) -> str:
        """One of `responses`, as it is shown to people."""
        return self.written[self.responses.index(response)]


@dataclass(frozen=True, slots=True)
class Labels:
    """What people said of one response."""

    language: bool
    meaning: bool

    @property
    def correct(self) -> bool:
        return self.language and self.meaning


@dataclass(frozen=True, slots=True)
class Response:
    """One row of a response table. None means that the table has no such column."""

    id: str
    prompt: str
    speaker: str = ""
    recording: Path | None = None
    recognised: str | None = None
    transcription: str | None = None
    labels: Labels | None = None
    source: str = ""
    age: str = ""
    gender: str = ""


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One entry of an n-best list. Costs are negative natural logarithms.

    `posterior` is the probability of the words given the recording, and sums to one over a
    list. `confidences` and `times` (start and end in seconds) have an item for each word.
    """

    text: str
    acoustic_cost: float | None = None
    language_cost: float | None = None
    posterior: float | None = None
    confidences: tuple[float, ...] = ()
    times: tuple[tuple[float, float], ...] = ()


Grammar = dict[str, Exercise]
"""Exercises by prompt."""

NBest = dict[str, list[Hypothesis]]
"""Hypotheses by response Id, best first."""
