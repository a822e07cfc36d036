"""Whisper's decoder proposes a transcript of its own, and scores those of others."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein, Prefix

from vivamark.asr.decoding.token_tree import DecoderModel, TokenTree
from vivamark.asr.decoding.word_pieces import END
from vivamark.asr.frontend.front_end import Speech
from vivamark.base.learner_errors import Sentence

_TREES_KEPT = 2  # each holds some 100 MB
# A pass reads all the weights, which takes as long as some 25 tokens do.
_FIRST_PASS_NODES, _LOOKAHEAD = 22, 10
_FRAMES_A_TOKEN = 5  # no speech is faster, so a decoder that loops is stopped
_FURTHER_EDIT = 5.0


class Rescorer:
    """The decoder at work on one recording. Texts are given by the number of their window."""

    def __init__(self, model: DecoderModel, speech: Speech) -> None:
        self._model, self._pieces, self._speech = model, model.pieces, speech
        self._trees: dict[int, TokenTree] = {}
        self._proposed: dict[int, list[int]] = {}
        # The decoder's own tokens for the words that it has proposed.
        self._spelt: dict[str, list[int]] = {}

    def propose(self, window: int, drafts: Sequence[Sentence]) -> Sentence:
        """The greedy transcript. Where it agrees with a draft, one pass checks many tokens."""
        if self._model.listen is None:
            return drafts[0]
        tree, spelling = self._tree(window), self._pieces.spelling
        guess = self._pieces.tokens(drafts[0])
        for draft in drafts:
            if len(tree) < _FIRST_PASS_NODES:
                tree.add(self._pieces.tokens(draft))
        edges = self._speech.edges
        said: list[int] = []
        node = tree.root
        while len(said) < 3 + (edges[window + 1] - edges[window]) // _FRAMES_A_TOKEN:
            token = tree.likeliest(node)
            if spelling[token] == END:
                break
            forms = (self._pieces.outputs[n] for n in self._pieces.columns[spelling[token]])
            known = next((form for form in forms if tree.has_child(node, form)), None)
            said.append(token if known is None else known)
            node = tree.add([said[-1], *(self._rest(said, guess) if known is None else ())], node)[
                1
            ]
        self._proposed[window] = said
        words = self._pieces.words(said)
        self._spelt |= dict(words)
        return tuple(word for word, _ in words)

    def costs(
        self, window: int, texts: Sequence[Sentence], hopeless: Sequence[float]
    ) -> np.ndarray:
        """Negative log probabilities.

        A text that leaves the proposal at more than its `hopeless` cost only gets an estimate.
        """
        tree, spelling = self._tree(window), self._pieces.spelling
        proposed = self._proposed.get(window)
        own = [spelling[token] for token in proposed or ()]
        nodes = tree.add(proposed or ())
        paths, extra = [], np.zeros(len(texts))
        for row, text in enumerate(texts):
            tokens = self._pieces.tokens(text, self._spelt)
            pieces = [*(spelling[token] for token in tokens), END]
            shared = Prefix.similarity(pieces, own)
            if proposed is not None:
                leaving = tree.cost(nodes[shared], pieces[shared])
                if leaving > hopeless[row]:
                    edits = Levenshtein.distance(pieces[:-1], own)
                    extra[row] = leaving + _FURTHER_EDIT * (edits - 1)
                    paths.append(list(zip(nodes, [*own, END], strict=True)))
                    continue
            path = nodes[:shared] + tree.add(tokens[shared:], nodes[shared])
            paths.append(list(zip(path, pieces, strict=True)))
        steps = {step: tree.cost(*step) for step in set().union(*paths)}
        return extra + [sum(steps[step] for step in path) for path in paths]

    def _tree(self, window: int) -> TokenTree:
        if window not in self._trees:
            if len(self._trees) == _TREES_KEPT:
                self._trees.popitem()  # the newest, since windows are gone through in order
            start, end = self._speech.edges[window : window + 2]
            self._trees[window] = TokenTree(self._model, self._speech.frames[start:end, -1])
        return self._trees[window]

    def _rest(self, said: list[int], guess: list[int]) -> list[int]:
        """How the draft goes on from the place that best matches what has been said."""
        ours, theirs = ([self._pieces.spelling[token] for token in each] for each in (said, guess))
        places = reversed(range(len(guess) + 1))
        place = min(places, key=lambda end: Levenshtein.distance(ours, theirs[:end]))
        return guess[place : place + _LOOKAHEAD]
