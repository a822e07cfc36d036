"""The recogniser's n-gram model: transcriptions, grammar and general English, interpolated."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from vivamark.asr.kaldi import run
from vivamark.asr.lang.ngram import NgramModel, mix, parse_arpa
from vivamark.asr.training.data.hidden_sentences import read_hidden_sentences
from vivamark.asr.training.data.utterances import read_utterances, split_held_out
from vivamark.corpus.grammar import read_grammar
from vivamark.errors import InputError


def train_language_model(
    utterances: Path,
    held_out: Path | None,
    grammar: Path,
    general: Path | None,
    hidden: Path | None,
    arpa: Path,
    order: int,
    weights: dict[str, float],
) -> None:
    training, _ = split_held_out(utterances, held_out)
    exercises, unseen = read_grammar(grammar), read_hidden_sentences(hidden)
    sources = {
        "transcriptions": [u.text for u in training if u.origin == "response"],
        "grammar": [text for exercise in exercises.values() for text in exercise.responses],
    }
    parts = []
    for source, texts in sources.items():
        if weights[source] and (sentences := [t for t in texts if t and t not in unseen]):
            parts.append((weights[source], estimate(sentences, order)))
    if general:
        parts.append((weights["general"], parse_arpa(general.read_text(encoding="utf-8"))))
    if not parts:
        raise InputError(
            "asr.language_model.without_test_responses leaves no sentence to train on. "
            "Turn it off, or give the general model some weight."
        )
    mix(parts, order).write_arpa(arpa)


def train_unigram(utterances: Path, arpa: Path) -> None:
    """The weak model of sMBR's denominator, which leaves the network mistakes to learn from."""
    estimate([u.text for u in read_utterances(utterances) if u.text], order=1).write_arpa(arpa)


def estimate(sentences: Sequence[str], order: int) -> NgramModel:
    """Kneser-Ney smoothing, by OpenGrm."""
    vocabulary = sorted({word for sentence in sentences for word in sentence.split()})
    with tempfile.TemporaryDirectory() as scratch:
        text, symbols, archive = (Path(scratch, name) for name in ("text", "symbols", "far"))
        text.write_text("".join(f"{sentence}\n" for sentence in sentences), encoding="utf-8")
        table = "".join(f"{word}\t{n}\n" for n, word in enumerate(["<epsilon>", *vocabulary]))
        symbols.write_text(table, encoding="utf-8")
        options = ["--fst_type=compact", f"--symbols={symbols}", "--keep_symbols"]
        run(["farcompilestrings", *options, text, archive])
        return parse_arpa(
            run(
                ["ngramcount", f"--order={order}", archive],
                ["ngrammake", "--method=kneser_ney"],
                ["ngramprint", "--ARPA"],
            )
        )
