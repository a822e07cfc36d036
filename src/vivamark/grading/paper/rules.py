"""The paper's baseline: accept a response if it is in the grammar."""

from pathlib import Path

from vivamark.corpus.grammar import read_grammar
from vivamark.grading.examples import Example, load_examples
from vivamark.grading.postprocess import postprocess, references_of
from vivamark.grading.scores import SystemScores, write_scores


def in_grammar(example: Example, rank: int = 1, cleaned: bool = False) -> bool:
    text = example.text(rank)
    if cleaned:
        text = postprocess(text, example.exercise)
    return text in references_of(example.exercise).texts


def score_rules(responses: Path, nbest: Path, grammar: Path, scores: Path) -> None:
    examples = load_examples(responses, nbest, read_grammar(grammar))
    systems = {"rule": (1, False), "rule-post": (1, True)}
    if any(len(example.nbest) > 1 for example in examples):
        systems["rule-post-2nd"] = (2, True)
    ids = [example.response.id for example in examples]
    write_scores(
        scores,
        (
            SystemScores(name, ids, [in_grammar(example, *options) for example in examples])
            for name, options in systems.items()
        ),
    )
