"""The service's endpoints."""

from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from typing import Annotated

from fastapi import APIRouter, Depends, File, Form, HTTPException, UploadFile
from fastapi.security import HTTPBearer

from vivamark.assessor import Assessor
from vivamark.base.machine import has_kaldi
from vivamark.base.phonetics.espeak import speak
from vivamark.corpus.grammar import find_exercise
from vivamark.corpus.wording.marking import written_differences
from vivamark.decisions import Decision
from vivamark.errors import InputError
from vivamark.model.folder import Part
from vivamark.service import messages
from vivamark.service.settings import Settings
from vivamark.service.uploads import Uploads

Upload = Annotated[UploadFile, File(description="WAV, FLAC, MP3, Opus, WebM or M4A")]


def api(assessor: Assessor, settings: Settings) -> APIRouter:
    """The endpoints for one model, whose parts are loaded here and never again."""
    grades = assessor.folder.holds(Part.GRADER)
    hears = assessor.folder.holds(Part.RECOGNISER) and has_kaldi()
    _warm_up(assessor, grades, hears)
    uploads = Uploads(settings, assessor.threads)
    state = messages.Health(
        version=metadata.version("vivamark"),
        grades=grades,
        hears=hears,
        keeps_recordings=bool(settings.keep_recordings),
        max_megabytes=settings.max_megabytes,
        max_seconds=uploads.max_seconds,
    )
    router = APIRouter(
        # AccessGuard checks the token. This only shows it in the OpenAPI description.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if settings.token else [],
        responses={status: {"model": messages.Refusal} for status in (413, 422, 501)},
    )

    def require(able: bool, what: str) -> None:
        if not able:
            raise HTTPException(501, f"This service has no {what}. /health says what it can do.")

    def marked(decision: Decision) -> messages.Grade:
        exact = find_exercise(assessor.grammar, decision.prompt).exact
        differences = written_differences(decision.hypothesis, decision.nearest, exact)
        return messages.Grade.model_validate(asdict(decision) | {"differences": differences})

    @router.get("/health")
    async def health() -> messages.Health:
        """What the service can do, and its limits."""
        return state

    @router.get("/prompts")
    async def prompts() -> messages.Prompts:
        """The prompts that can be graded, in the grammar's order."""
        return messages.Prompts(prompts=list(assessor.grammar) if grades else [])

    @router.post("/grade")
    def grade(request: messages.GradeRequest) -> messages.Grade:
        """Accept or reject a transcript."""
        require(grades, "grader")
        return marked(assessor.grade(request.prompt, request.transcript, typed=request.typed))

    @router.post("/grade/recording")
    async def grade_recording(
        prompt: Annotated[messages.Prompt, Form()], recording: Upload
    ) -> messages.Grade:
        """Accept or reject a recording."""
        require(hears, "recogniser")
        return await uploads.process(
            recording, lambda samples: marked(assessor.grade(prompt, recording=samples))
        )

    @router.post("/offtopic")
    def off_topic(request: messages.OffTopicRequest) -> messages.OffTopic:
        """The probability that a transcript answers some other question."""
        return messages.OffTopic(off_topic=assessor.off_topic(request.prompt, request.transcript))

    @router.post("/transcribe")
    async def transcribe(
        recording: Upload, nbest: Annotated[int, Form(ge=1, le=messages.MAX_HYPOTHESES)] = 1
    ) -> messages.Transcripts:
        """What was said, decoded with no knowledge of a prompt."""
        require(hears, "recogniser")
        heard = await uploads.process(
            recording, lambda samples: assessor.transcribe(samples, nbest)
        )
        return messages.Transcripts(hypotheses=list(map(messages.Transcript.model_validate, heard)))

    return router


def _warm_up(assessor: Assessor, grades: bool, hears: bool) -> None:
    """Load every part now: a damaged one stops the start, and the first learner does not wait."""
    assessor.off_topic("Say hello.", "hello")
    if grades:
        prompt = next(iter(assessor.grammar))
        assessor.grade(prompt, "hello")
        if assessor.judge:
            assessor.judge.load()
        if hears:
            with suppress(InputError):  # silence would not reach the lexicon, which loads late
                assessor.grade(prompt, recording=speak("can you hear me", words_per_minute=220))
