"""Small HCLG graphs that hold a list of sentences, compiled while grading."""

from collections.abc import Mapping
from pathlib import Path

import pywrapfst
from _kalpy.decoder import TrainingGraphCompiler, TrainingGraphCompilerOptions
from _kalpy.fstext import VectorFst
from _kalpy.hmm import TransitionModel
from _kalpy.tree import ContextDependency
from _kalpy.util import Input

from vivamark.asr.lang.graph import SELF_LOOP_SCALE
from vivamark.asr.lang.lexicon import Lexicon
from vivamark.base.learner_errors import Sentence


def read_tree(path: Path) -> ContextDependency:
    source, tree = Input(), ContextDependency()
    source.Open(str(path), True)
    tree.Read(source.Stream(), True)
    source.Close()
    return tree


class SentenceGraph:
    """It has a lexicon of its own, so its words need not have been known in training."""

    def __init__(
        self, costs: Mapping[Sentence, float], transitions: TransitionModel, tree: ContextDependency
    ) -> None:
        lexicon = Lexicon(word for sentence in costs for word in sentence)
        self.words = lexicon.words
        compiler = TrainingGraphCompiler(
            transitions,
            tree,
            _to_kaldi(lexicon.transducer()),
            lexicon.disambiguation,
            TrainingGraphCompilerOptions(transition_scale=1.0, self_loop_scale=SELF_LOOP_SCALE),
        )
        self.fst = VectorFst()
        compiler.CompileGraph(_to_kaldi(_acceptor(costs, lexicon.numbers)), self.fst)


def _acceptor(costs: Mapping[Sentence, float], numbers: Mapping[str, int]) -> pywrapfst.VectorFst:
    """A prefix tree, minimised so that sentences share their endings too."""
    fst = pywrapfst.VectorFst()
    fst.set_start(fst.add_state())
    free = pywrapfst.Weight.one("tropical")
    children: dict[tuple[int, str], int] = {}
    for sentence, cost in costs.items():
        state = 0
        for word in sentence:
            if (state, word) not in children:
                children[state, word] = child = fst.add_state()
                fst.add_arc(state, pywrapfst.Arc(numbers[word], numbers[word], free, child))
            state = children[state, word]
        fst.set_final(state, cost)
    return fst.minimize().arcsort()


def _to_kaldi(fst: pywrapfst.VectorFst) -> VectorFst:
    return VectorFst.from_string(fst.write_to_string())
