"""The paper's baseline: accept a response if it is in the grammar."""

from pathlib import Path

from vivamark.corpus.grammar import read_grammar
from vivamark.grading.postprocess import postprocess, references_of
from vivamark.grading.scores import SystemScores, write_scores
from vivamark.grading.training.recognised import RecognisedResponse, load_recognised


def in_grammar(recognised: RecognisedResponse, rank: int = 1, cleaned: bool = False) -> bool:
    text = recognised.text(rank)
    if cleaned:
        text = postprocess(text, recognised.exercise)
    return text in references_of(recognised.exercise).texts


def score_rules(responses: Path, nbest: Path, grammar: Path, scores: Path) -> None:
    recognised = load_recognised(responses, nbest, read_grammar(grammar))
    systems = {"rule": (1, False), "rule-post": (1, True)}
    if any(len(one.nbest) > 1 for one in recognised):
        systems["rule-post-2nd"] = (2, True)
    ids = [one.response.id for one in recognised]
    write_scores(
        scores,
        (
            SystemScores(name, ids, [in_grammar(one, *options) for one in recognised])
            for name, options in systems.items()
        ),
    )
