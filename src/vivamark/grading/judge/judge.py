"""Runs the exported judge."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession
from rapidfuzz import fuzz, process
from scipy.special import expit, softmax
from tokenizers import Tokenizer

from vivamark.base.networks.onnx_session import open_session
from vivamark.corpus.records import Exercise
from vivamark.grading.judge.corrections import find_correction
from vivamark.grading.judge.edit_tags import TAGS
from vivamark.grading.judge.encoding import MOST_REFERENCES, Context, Tokens
from vivamark.grading.judge.opinion import SURELY_WRONG, Meaning, Opinion, Reader

MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
CAUTION = 1.0
"""Taken off both log odds: real errors are harder to see than those of the training examples."""
_LEAST_EDIT_CHANCE = 0.03
_MOST_EDITS = 4
_GOOD_ALONE = 0.85
_FIRST_EDIT = TAGS.index("delete")

ExerciseText = tuple[Exercise, str]


class Judge:
    """Thread-safe. The network is loaded when an answer first needs it."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._folder, self._threads = folder, threads

    @cached_property
    def _session(self) -> InferenceSession:
        return open_session(self._folder / MODEL_FILE, threads=1)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer.from_file(str(self._folder / TOKENIZER_FILE))

    @cached_property
    def _read_alone(self) -> Reader:
        """Beside an exercise that shares no word with the answer, only its English can count."""
        return self._reader(Context(self._tokenizer, "Question 1", ["zebra"]))

    def opinions(
        self, texts: Iterable[ExerciseText], to_correct: Container[ExerciseText] = ()
    ) -> dict[ExerciseText, Opinion]:
        """Those of the texts that are in `to_correct` also get a correction, if they are wrong."""
        groups: dict[tuple[str, tuple[str, ...]], list[ExerciseText]] = defaultdict(list)
        for exercise, text in dict.fromkeys(texts):
            groups[exercise.prompt, _references(text, exercise)].append((exercise, text))
        if not groups:
            return {}
        self.load()  # here, or each thread might load its own

        def judge_group(key: tuple[str, tuple[str, ...]]) -> dict[ExerciseText, Opinion]:
            read = self._reader(Context(self._tokenizer, *key))
            found = {}
            for exercise, text in groups[key]:
                # A pass for each, so that no opinion depends on the others even in its last bit.
                (opinion,) = read([text])
                if (exercise, text) in to_correct and opinion.correctable:
                    fixed = find_correction(text, opinion, key[1], read, self._is_word)
                    blamed = opinion.language < SURELY_WRONG
                    good_alone = blamed and self._read_alone([text])[0].language > _GOOD_ALONE
                    opinion = replace(opinion, correction=fixed, good_alone=good_alone)
                found[exercise, text] = opinion
            return found

        with ThreadPoolExecutor(self._threads) as pool:
            return dict(pair for part in pool.map(judge_group, groups) for pair in part.items())

    def load(self) -> None:
        self._read_alone  # noqa: B018

    def _is_word(self, word: str) -> bool:
        """Whether it is among the tens of thousands that are common enough to be one token."""
        return self._tokenizer.token_to_id(f"▁{word}") is not None

    def _reader(self, context: Context) -> Reader:
        shape = [
            size if isinstance(size, int) else 0 for size in self._session.get_inputs()[-1].shape
        ]
        past = self._run(context.tokens, np.zeros(shape, np.float32))[-1]

        def read(answers: Sequence[str]) -> list[Opinion]:
            tokens, rows = context.encode(answers)
            language, meaning, tags, _ = self._run(tokens, past)
            language -= CAUTION
            meaning[:, Meaning.SAME] -= CAUTION
            return [
                Opinion(
                    float(expit(language[first])),
                    tuple(softmax(meaning[first].astype(float)).tolist()),
                    _likeliest_edits(softmax(tags[words], axis=1)[:, _FIRST_EDIT:]),
                )
                for first, *words in rows
            ]

        return read

    def _run(self, tokens: Tokens, past: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, {**tokens._asdict(), "past": past})


def _references(text: str, exercise: Exercise) -> tuple[str, ...]:
    """The listed answers that are most like the text, in the teacher's order."""
    alike = process.extract(text, exercise.responses, scorer=fuzz.ratio, limit=MOST_REFERENCES)
    return tuple(exercise.responses[place] for place in sorted(place for *_, place in alike))


def _likeliest_edits(chances: np.ndarray) -> tuple[tuple[int, str], ...]:
    places, tags = np.nonzero(chances > _LEAST_EDIT_CHANCE)
    order = np.argsort(-chances[places, tags], kind="stable")[:_MOST_EDITS]
    return tuple((int(places[one]), TAGS[_FIRST_EDIT + tags[one]]) for one in order)
