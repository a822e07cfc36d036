"""Real speech with a made error: a word or an ending cut out, or a small word put in."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from vivamark.asr.archives import read_alignments, read_model
from vivamark.asr.decoding.word_times import AlignedWord, WordTimer
from vivamark.asr.frontend.activity import RATE
from vivamark.asr.frontend.front_end import frames_a_second
from vivamark.asr.training.data.features import FeatureStore, utterance_samples
from vivamark.asr.training.data.made import write_made
from vivamark.asr.training.data.utterances import Utterance, read_utterances
from vivamark.base.learner_errors import EASILY_ADDED, SMALL_WORDS, mistaken_for
from vivamark.base.phonetics.pronunciation import pronunciations

_FADE = RATE // 200
_LONGEST_WORDS = 12
_PAUSE_SECONDS = 0.12
_MARGIN_SECONDS = 0.25
# `none` and `alone` are cut and joined as the others are, so that a join is no sign of an error.
_KINDS = {"small": 30, "word": 8, "ending": 12, "insert": 15, "replace": 12, "none": 15, "alone": 8}


@dataclass(frozen=True)
class _Piece:
    """A word, or a pause if `text` is empty, by its place in an utterance."""

    text: str
    source: Utterance
    start: float
    end: float


def join(pieces: Sequence[np.ndarray]) -> np.ndarray:
    """End to end, with fades too short to hear but long enough to leave no click."""
    faded = []
    for piece in pieces:
        steps = np.arange(len(piece))
        faded.append(piece * np.minimum(np.minimum(steps, steps[::-1]) / _FADE, 1))
    return np.concatenate(faded).astype(np.float32)


def splice_utterances(
    utterances: Path,
    features: Sequence[Path],
    alignments: Sequence[Path],
    front_end: Path,
    gmm: Path,
    folder: Path,
    share: float,
    seed: int,
) -> None:
    """As many as that share of the recorded utterances, from their forced alignments."""
    store, aligned = FeatureStore(features), read_alignments(alignments)
    timer = WordTimer(read_model(gmm / "model.mdl")[0], frames_a_second(front_end))
    timed = [
        (u, timer(u.text.split(), aligned[u.key], store.start(u.key)))
        for u in read_utterances(utterances)
        if u.key in aligned and u.text and not u.misread
    ]
    spare: dict[tuple[str, str], list[_Piece]] = defaultdict(list)
    for utterance, words in timed:
        for word in words:
            if word.text in SMALL_WORDS:
                spare[_within_reach(utterance)].append(
                    _Piece(word.text, utterance, word.start, word.end)
                )
    chance = random.Random(seed)

    def spliced() -> Iterator[tuple[Utterance, np.ndarray]]:
        drawn = chance.choices(timed, k=round(share * len(timed)))
        for utterance, words in sorted(drawn, key=lambda each: _within_reach(each[0])[0]):
            kinds = chance.choices(list(_KINDS), list(_KINDS.values()), k=10)
            attempts = (
                _edit(k, utterance, words, spare[_within_reach(utterance)], chance) for k in kinds
            )
            if found := next(filter(None, attempts), None):
                yield _rendered(*found)

    write_made(folder, spliced())


def _within_reach(utterance: Utterance) -> tuple[str, str]:
    """Its speaker, and first its file if it is a segment: a long file is read only once."""
    return utterance.recording if utterance.segment else "", utterance.speaker


def _edit(
    kind: str,
    utterance: Utterance,
    words: Sequence[AlignedWord],
    spare: Sequence[_Piece],
    chance: random.Random,
) -> tuple[str, list[_Piece]] | None:
    """The intended sentence and the pieces that are said instead, if this kind fits."""
    if kind == "alone":
        word = max(words, key=lambda each: len(each.phones) + 2 * chance.random())
        return word.text, [_Piece(word.text, utterance, word.start, word.end + 0.04)]
    words, start, end = _phrase(words, chance)
    options = [
        (word, replacement)
        for word in words
        for replacement in _replacements(kind, utterance, word, spare, chance)
    ]
    if not options or len(words) < 2:
        return None
    word, replacement = chance.choice(options)
    place = words.index(word)
    before = _Piece(_text(words[:place]), utterance, start, word.start)
    after = _Piece(_text(words[place + 1 :]), utterance, word.end, end)
    return _text(words), [before, *replacement, after]


def _replacements(
    kind: str,
    utterance: Utterance,
    word: AlignedWord,
    spare: Sequence[_Piece],
    chance: random.Random,
) -> Iterator[list[_Piece]]:
    itself = _Piece(word.text, utterance, word.start, word.end)
    if kind == "none":
        yield [itself]
    elif kind == "word" or (kind == "small" and word.text in SMALL_WORDS):
        yield []
    elif kind == "ending":
        for stem in sorted(mistaken_for(word.text) - SMALL_WORDS):
            for phones in pronunciations(stem):
                if len(phones) < len(word.phones) and word.phones[: len(phones)] == phones:
                    yield [_Piece(stem, utterance, word.start, word.edges[len(phones)])]
    elif kind in ("insert", "replace"):
        wanted = set(EASILY_ADDED) if kind == "insert" else mistaken_for(word.text)
        if fitting := [piece for piece in spare if piece.text in wanted - {word.text}]:
            yield [chance.choice(fitting), *([itself] if kind == "insert" else [])]


def _phrase(
    words: Sequence[AlignedWord], chance: random.Random
) -> tuple[Sequence[AlignedWord], float, float]:
    """A short answer's worth of words, between pauses if there are any, and its start and end."""
    first, last = 0, len(words)
    if len(words) > _LONGEST_WORDS:
        gaps = enumerate(pairwise(words), start=1)
        breaks = [0, *(n for n, (a, b) in gaps if b.start - a.end >= _PAUSE_SECONDS), len(words)]
        phrases = [(a, b) for a in breaks for b in breaks if 3 <= b - a <= _LONGEST_WORDS]
        first, last = chance.choice(phrases or [(0, _LONGEST_WORDS)])
    start = max(words[first].start - _MARGIN_SECONDS, words[first - 1].end if first else 0)
    end = words[last - 1].end + _MARGIN_SECONDS
    return words[first:last], start, min(end, words[last].start) if words[last:] else end


def _rendered(intended: str, pieces: Sequence[_Piece]) -> tuple[Utterance, np.ndarray]:
    whole = {piece.source.key: piece.source for piece in pieces}
    samples = {key: utterance_samples(source) for key, source in whole.items()}
    cut = [samples[p.source.key][round(p.start * RATE) : round(p.end * RATE)] for p in pieces]
    said = " ".join(piece.text for piece in pieces if piece.text)
    utterance = Utterance(
        "",
        pieces[0].source.speaker,
        said,
        origin="spliced",
        cut_from=pieces[0].source.text,
        intended=intended if intended != said else "",
    )
    return utterance, np.pad(join(cut), RATE // 10 if len(pieces) == 1 else 0)


def _text(words: Sequence[AlignedWord]) -> str:
    return " ".join(word.text for word in words)
