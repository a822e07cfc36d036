"""Off-topic trials from a test set's labels of meaning."""

from pathlib import Path

from vivamark.corpus.grammar import read_grammar
from vivamark.offtopic.training.records import Trial, save_trials
from vivamark.offtopic.training.spoken import heard_answers


def meaning_trials(
    truth: Path, nbest: Path, grammar: Path, trials: Path, corpus: str, test_set: str
) -> None:
    """A test set's responses with their own prompts: off topic if labelled wrong in meaning."""
    labelled = (
        Trial(corpus, f"{test_set}_meaning", *answer, off_topic=not response.labels.meaning)
        for response, answer in heard_answers(truth, nbest, read_grammar(grammar))
        if response.labels
    )
    save_trials(trials, labelled)
