"""The bodies of requests and answers. OpenAPI is generated from them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from vivamark.base.edits import Difference

MAX_CHARACTERS = 10_000
MAX_HYPOTHESES = 50

Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
Prompt = Annotated[str, Field(max_length=MAX_CHARACTERS, pattern=r"\S")]


class GradeRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    prompt: Prompt = Field(description="One of /prompts")
    transcript: Text | Annotated[list[Text], Field(max_length=MAX_HYPOTHESES)] = Field(
        description="What was said, or a recogniser's hypotheses with the best first"
    )
    typed: bool = Field(False, description="The learner typed it, so it was not misheard")


class Grade(BaseModel):
    judgement: Literal["accept", "reject"]
    score: float = Field(description="P(correct)")
    language: float | None = Field(description="P(right in language); null if there are no words")
    meaning: float = Field(description="P(right in meaning)")
    off_topic: float = Field(description="P(off topic)")
    hypothesis: str = Field(description="What was heard")
    nearest: str = Field(description="The closest correct response, as the teacher wrote it")
    reason: str = Field(description="What is wrong, for the learner; empty if accepted")
    differences: list[Difference] = Field(description="hypothesis against nearest, word by word")


class OffTopicRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    prompt: Prompt = Field(description="Any question")
    transcript: Text


class OffTopic(BaseModel):
    off_topic: float = Field(description="P(off topic)")


class Transcript(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    text: str
    posterior: float | None
    confidences: list[float] = Field(description="One for each word")
    times: list[tuple[float, float]] = Field(description="Each word's start and end, in seconds")


class Transcripts(BaseModel):
    hypotheses: list[Transcript] = Field(description="Best first; no speech is an empty text")


class Prompts(BaseModel):
    prompts: list[str]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str
    grades: bool = Field(description="False for a model that only scores topic")
    hears: bool = Field(description="Whether recordings can be used")
    keeps_recordings: bool
    max_megabytes: int
    max_seconds: int
    max_characters: int = MAX_CHARACTERS


class Refusal(BaseModel):
    detail: str = Field(description="The cause, and the next step")
