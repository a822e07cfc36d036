"""Small HCLG graphs that hold a sentence and variants of it, compiled while grading."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pywrapfst
from _kalpy.decoder import TrainingGraphCompiler, TrainingGraphCompilerOptions
from _kalpy.fstext import VectorFst
from _kalpy.hmm import TransitionModel
from _kalpy.tree import ContextDependency
from _kalpy.util import Input

from vivamark.asr.lang.graph import SELF_LOOP_SCALE
from vivamark.asr.lang.lexicon import Lexicon, Pronouncer
from vivamark.base.learner_errors import Edit, Sentence


def read_tree(path: Path) -> ContextDependency:
    source, tree = Input(), ContextDependency()
    source.Open(str(path), True)
    tree.Read(source.Stream(), True)
    source.Close()
    return tree


class SentenceGraph:
    """It has a lexicon of its own, so its words need not have been known in training."""

    def __init__(
        self,
        sentence: Sentence,
        edits: Sequence[Edit],
        pronounce: Pronouncer,
        transitions: TransitionModel,
        tree: ContextDependency,
    ) -> None:
        lexicon = Lexicon([*sentence, *(word for edit in edits for word in edit.words)], pronounce)
        self.words = lexicon.words
        compiler = TrainingGraphCompiler(
            transitions,
            tree,
            _to_kaldi(lexicon.transducer()),
            lexicon.disambiguation,
            TrainingGraphCompilerOptions(transition_scale=1.0, self_loop_scale=SELF_LOOP_SCALE),
        )
        self.fst = VectorFst()
        compiler.CompileGraph(_to_kaldi(_acceptor(sentence, edits, lexicon.numbers)), self.fst)


def _acceptor(
    sentence: Sentence, edits: Sequence[Edit], numbers: Mapping[str, int]
) -> pywrapfst.Fst:
    """The sentence twice, before and after the one edit that leads from the first to the second."""
    fst, free = pywrapfst.VectorFst(), pywrapfst.Weight.one("tropical")
    before, after = ([fst.add_state() for _ in range(len(sentence) + 1)] for _ in range(2))
    fst.set_start(before[0]).set_final(before[-1]).set_final(after[-1])

    def connect(source: int, words: Sentence, target: int, cost: float = 0.0) -> None:
        *inner, last = [numbers[word] for word in words] or [0]
        for label in inner:
            fst.add_arc(source, pywrapfst.Arc(label, label, free, source := fst.add_state()))
        fst.add_arc(source, pywrapfst.Arc(last, last, pywrapfst.Weight("tropical", cost), target))

    for place, word in enumerate(sentence):
        for states in (before, after):
            connect(states[place], (word,), states[place + 1])
    for start, end, words, cost in edits:
        connect(before[start], words, after[end], cost)
    return pywrapfst.determinize(fst.rmepsilon()).minimize().arcsort()


def _to_kaldi(fst: pywrapfst.Fst) -> VectorFst:
    return VectorFst.from_string(fst.write_to_string())
