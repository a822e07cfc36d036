"""The sentences that no language model may learn, if error rates are to be those of new ones."""

import json
from collections.abc import Sequence
from pathlib import Path

from vivamark.asr.training.data.utterances import read_utterances, split_held_out
from vivamark.corpus.grammar import find_exercise, read_grammar


def list_hidden_sentences(
    utterances: Path,
    held_out: Path | None,
    test_utterances: Sequence[Path],
    grammar: Path,
    hidden: Path,
) -> None:
    """Every response to a prompt of a test set or of a held-out speaker."""
    tested = split_held_out(utterances, held_out)[1]
    tested += [utterance for path in test_utterances for utterance in read_utterances(path)]
    exercises = read_grammar(grammar)
    prompts = {utterance.prompt for utterance in tested if utterance.prompt}
    responses = {text for prompt in prompts for text in find_exercise(exercises, prompt).spoken}
    hidden.write_text(json.dumps(sorted(responses)), encoding="utf-8")


def read_hidden_sentences(hidden: Path | None) -> set[str]:
    return set(json.loads(hidden.read_text(encoding="utf-8"))) if hidden else set()
