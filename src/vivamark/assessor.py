"""The one class that judges responses, for the workflow, the command line and the service."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from vivamark.base.machine import available_cores, require_kaldi
from vivamark.base.streams import Item, Result, batches, map_in_threads
from vivamark.corpus.audio import read_audio
from vivamark.corpus.grammar import find_exercise, read_grammar
from vivamark.corpus.records import Exercise, Grammar, Hypothesis, NBest, Response
from vivamark.corpus.text import normalise, tidy
from vivamark.decisions import DECIMALS, Decision
from vivamark.errors import InputError
from vivamark.model.folder import ModelFolder, Part

if TYPE_CHECKING:
    from vivamark.asr.recogniser import Recogniser
    from vivamark.grading.grader import Grader
    from vivamark.grading.judge.judge import Judge
    from vivamark.offtopic.detector import Detector

Recording = str | PathLike[str] | bytes | np.ndarray
"""A file's path, a file's content, or mono samples at 16 kHz."""

_TRANSCRIPTS_AT_ONCE = 512
_RECORDINGS_AT_ONCE = 8
_ONE_TEXT = "A typed answer is one text, not a list or a recording."


class _Heard(NamedTuple):
    response: Response
    exercise: Exercise
    hypotheses: list[Hypothesis]


class Assessor:
    """A model folder at work. Each part of it is checked and loaded when first needed.

    `grammar` names a file of exercises to use in place of the model's own. `threads` bounds the
    cores in use, which `workers` recordings share when many are given at once.
    """

    def __init__(
        self,
        model: str | PathLike[str],
        grammar: str | PathLike[str] | None = None,
        *,
        threads: int | None = None,
        workers: int = 1,
    ) -> None:
        self.folder = ModelFolder(Path(model))
        self._grammar_file = None if grammar is None else Path(grammar)
        self.threads = threads or available_cores()
        self._workers = max(1, min(workers, self.threads))

    @cached_property
    def grammar(self) -> Grammar:
        return read_grammar(self._grammar_file or self.folder.verified(Part.GRAMMAR))

    @cached_property
    def grader(self) -> "Grader":
        from vivamark.grading.grader import Grader

        return Grader(self.folder.verified(Part.GRADER), self.judge)

    @cached_property
    def judge(self) -> "Judge | None":
        """None for a folder of format 1."""
        from vivamark.grading.judge.judge import Judge

        held = self.folder.holds(Part.JUDGE)
        return Judge(self.folder.verified(Part.JUDGE), self.threads) if held else None

    @cached_property
    def detector(self) -> "Detector":
        from vivamark.offtopic.detector import Detector

        return Detector(self.folder.verified(Part.DETECTOR), self.threads)

    @cached_property
    def recogniser(self) -> "Recogniser":
        folder = self.folder.verified(Part.RECOGNISER)
        require_kaldi()
        from vivamark.asr.recogniser import Recogniser

        return Recogniser(folder, self.threads // self._workers)

    def grade(
        self,
        prompt: str,
        transcript: str | Sequence[str | Hypothesis] | None = None,
        *,
        recording: Recording | None = None,
        typed: bool = False,
    ) -> Decision:
        """Judge a transcript, an n-best list or a recording. Bad input raises `InputError`.

        A `typed` text is the learner's own, so nothing in it is taken to be misheard or stammered.
        """
        exercise = find_exercise(self.grammar, prompt)
        if typed and not isinstance(transcript, str):
            raise InputError(_ONE_TEXT)
        if transcript is not None and recording is None:
            hypotheses = _normalised([transcript] if isinstance(transcript, str) else transcript)
        elif recording is not None and transcript is None:
            hypotheses = self.recogniser.recognise(_samples(recording), exercise)
        else:
            raise InputError("Give either a transcript or a recording.")
        return self._decide([_Heard(Response("", prompt), exercise, hypotheses)], typed)[0]

    def grade_all(
        self, responses: Iterable[Response], nbest: NBest | None = None, *, typed: bool = False
    ) -> Iterator[Decision]:
        """A decision for each response, in order; a faulty one gets the judgement `error`.

        A response is judged from its entry in `nbest` if that is given, else from its recording
        if it has one, else from its recognised text, which with `typed` is the learner's own.
        """
        grammar = self.grammar

        def hear(response: Response) -> _Heard | Decision:
            try:
                exercise = find_exercise(grammar, response.prompt)
                if typed and (nbest is not None or response.recording):
                    raise InputError(_ONE_TEXT)
                return _Heard(response, exercise, self._hypotheses(response, exercise, nbest))
            except InputError as error:
                return Decision.not_judged(response.id, response.prompt, str(error))

        for spoken, run in groupby(responses, lambda each: nbest is None and bool(each.recording)):
            heard = (self._in_workers if spoken else map)(hear, run)
            for batch in batches(heard, _RECORDINGS_AT_ONCE if spoken else _TRANSCRIPTS_AT_ONCE):
                judged = iter(
                    self._decide([one for one in batch if isinstance(one, _Heard)], typed)
                )
                yield from (each if isinstance(each, Decision) else next(judged) for each in batch)

    def off_topic(self, prompt: str, response: str) -> float:
        """P(off topic). The prompt may be any text."""
        return next(self.off_topic_all([(prompt, response)]))

    def off_topic_all(self, pairs: Iterable[tuple[str, str]]) -> Iterator[float]:
        """P(off topic) for pairs of prompt and response.

        A prompt of the grammar is read with its translation, exactly as `grade` reads it.
        """
        known = self.grammar if self._grammar_file or self.folder.holds(Part.GRAMMAR) else {}
        for batch in batches(pairs, _TRANSCRIPTS_AT_ONCE):
            prompts = [tidy(prompt) for prompt, _ in batch]
            exercises = [known.get(prompt) or Exercise(prompt, ()) for prompt in prompts]
            scores = self.detector.score_exercises(exercises, [normalise(t) for _, t in batch])
            yield from map(_rounded, scores)

    def transcribe(self, recording: Recording, nbest: int = 1) -> list[Hypothesis]:
        """What was said, best first, decoded with no knowledge of the prompt."""
        return self.recogniser.transcribe(_samples(recording), nbest)

    def transcribe_all(
        self, recordings: Iterable[Recording], nbest: int = 1
    ) -> Iterator[list[Hypothesis] | InputError]:
        """Each recording's hypotheses, in order, or the reason why it cannot be read."""

        def attempt(recording: Recording) -> list[Hypothesis] | InputError:
            try:
                return self.transcribe(recording, nbest)
            except InputError as error:
                return error

        return self._in_workers(attempt, recordings)

    def _in_workers(
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        self.recogniser  # noqa: B018  Loaded here, or each worker might load its own.
        return map_in_threads(work, items, self._workers)

    def _hypotheses(
        self, response: Response, exercise: Exercise, nbest: NBest | None
    ) -> list[Hypothesis]:
        if nbest is not None:
            if response.id not in nbest:
                raise InputError("the n-best table has no row for this Id.")
            return _normalised(nbest[response.id])
        if response.recording:
            return self.recogniser.recognise(_samples(response.recording), exercise)
        if response.recognised is None:
            raise InputError("there is neither a transcript nor a recording.")
        return _normalised([response.recognised])

    def _decide(self, batch: Sequence[_Heard], typed: bool) -> list[Decision]:
        if not batch:
            return []
        exercises = [each.exercise for each in batch]
        nbests = [each.hypotheses for each in batch]
        best = [hypotheses[0].text if hypotheses else "" for hypotheses in nbests]
        off_topic = self.detector.score_exercises(exercises, best).tolist()
        verdicts = self.grader.judge(exercises, nbests, off_topic, typed)
        return [
            Decision(
                id=each.response.id,
                prompt=each.response.prompt,
                hypothesis=verdict.hypothesis,
                judgement="accept" if verdict.accept else "reject",
                score=_rounded(verdict.score),
                off_topic=_rounded(strayed),
                nearest=each.exercise.as_written(verdict.nearest),
                reason=verdict.reason,
                language=None if verdict.language is None else _rounded(verdict.language),
                meaning=_rounded(verdict.meaning),
            )
            for each, verdict, strayed in zip(batch, verdicts, off_topic, strict=True)
        ]


def _normalised(entries: Iterable[str | Hypothesis]) -> list[Hypothesis]:
    hypotheses = []
    for entry in entries:
        given = Hypothesis(entry) if isinstance(entry, str) else entry
        text = normalise(given.text)
        if len(text.split()) != len(given.text.split()):  # they would belong to other words
            given = replace(given, confidences=(), times=())
        hypotheses.append(replace(given, text=text))
    return hypotheses


def _samples(recording: Recording) -> np.ndarray:
    if isinstance(recording, np.ndarray):
        if recording.ndim != 1 or recording.dtype.kind != "f":
            raise InputError("Samples must be one channel of floating-point numbers at 16 kHz.")
        return recording.astype(np.float32, copy=False)
    return read_audio(recording if isinstance(recording, bytes) else Path(recording))


def _rounded(probability: float) -> float:
    return round(float(probability), DECIMALS)
