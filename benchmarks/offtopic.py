"""P(off topic) for new prompts and responses, beside cosines from all-mpnet-base-v2."""

from pathlib import Path
from random import Random

import torch
from sentence_transformers import SentenceTransformer

from benchmarks.timing import Timing, seconds
from vivamark import Assessor
from vivamark.corpus.tables import read_table
from vivamark.offtopic.training.corpus import GENERAL_ANSWERS, read_corpus
from vivamark.offtopic.training.records import UNSEEN

PEER = "sentence-transformers/all-mpnet-base-v2"
RESPONSES = 250
WARM_UP = [("How was your day?", "it was long but i enjoyed it")]

Pairs = list[tuple[str, str]]


def measure(data: Path | None, model: Path | None) -> list[Timing]:
    """On JLE's interviews if `data` has them, else on the package's general answers."""
    if not (model and model.is_dir()):
        return []
    name, pairs = _pairs(data)
    assessor = Assessor(model)
    torch.set_num_threads(assessor.threads)
    peer = SentenceTransformer(PEER, device="cpu")

    def ours(pairs: Pairs) -> list[float]:
        return list(assessor.off_topic_all(pairs))

    def theirs(pairs: Pairs) -> list[float]:
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        vectors = dict(zip(texts, peer.encode(texts, normalize_embeddings=True), strict=True))
        return [vectors[prompt] @ vectors[response] for prompt, response in pairs]

    ours(WARM_UP), theirs(WARM_UP)
    ours_s, peer_s = seconds(lambda: ours(pairs)), seconds(lambda: theirs(pairs))
    note = (
        f"{name}: {len(pairs)} responses with their prompts, threads: {assessor.threads}; "
        f"{len(pairs) / ours_s:.0f} a second against {len(pairs) / peer_s:.0f}"
    )
    return [Timing("offtopic", "all-mpnet-base-v2 in sentence-transformers", ours_s, peer_s, note)]


def _pairs(data: Path | None) -> tuple[str, Pairs]:
    if data and (data / "offtopic/jle").is_dir():
        trials = read_corpus(data / "offtopic/jle")[1]
        own = [(t.prompt, t.response) for t in trials if t.split == UNSEEN and not t.off_topic]
        return f"jle {UNSEEN}", Random(1).sample(list(dict.fromkeys(own)), RESPONSES)
    return "general answers", [(r["prompt"], r["response"]) for r in read_table(GENERAL_ANSWERS)]
