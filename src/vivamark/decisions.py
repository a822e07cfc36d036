"""The decision on one response, and its row in a table."""

from dataclasses import dataclass
from typing import Literal

COLUMNS = (
    "Id",
    "Prompt",
    "Hypothesis",
    "Judgement",
    "Score",
    "OffTopic",
    "Nearest",
    "Reason",
    "Language",
    "Meaning",
)
DECIMALS = 6


@dataclass(frozen=True, slots=True)
class Decision:
    """`score` is P(correct) and `off_topic` is P(off topic).

    `language` and `meaning` are P(right in language) and P(right in meaning), whose product is
    `score`. Where no words could be judged, `language` is None.

    A response that could not be judged has the judgement `error`, no scores, and the cause as
    its reason.
    """

    id: str
    prompt: str
    hypothesis: str
    judgement: Literal["accept", "reject", "error"]
    score: float | None
    off_topic: float | None
    nearest: str
    reason: str
    language: float | None = None
    meaning: float | None = None

    @classmethod
    def not_judged(cls, id: str, prompt: str, cause: str) -> "Decision":
        return cls(id, prompt, "", "error", None, None, "", cause)

    def row(self) -> dict[str, object]:
        """The fields under their names in `COLUMNS`."""
        cells = (getattr(self, field) for field in self.__slots__)
        return dict(zip(COLUMNS, cells, strict=True))
