"""The open decoding graph HCLG, with the words and the language model that it was made from."""

import json
import math
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from _kalpy.fstext import ConstFst
from _kalpy.lm import ConstArpaLm
from _kalpy.util import Input

from vivamark.asr.kaldi import run
from vivamark.asr.lang.lexicon import BACKOFF, Lexicon
from vivamark.asr.lang.ngram import END, START, parse_arpa
from vivamark.base.phonetics.pronunciation import Pronunciation, pronunciations

SELF_LOOP_SCALE = 0.1
_UNKNOWN_WORD_COST = -math.log(1e-7)


def compile_graph(arpa: Path, gmm: Path, folder: Path) -> None:
    model = parse_arpa(arpa.read_text(encoding="utf-8"))
    lexicon = Lexicon(model.vocabulary())
    folder.mkdir()
    (folder / "words").write_text("\n".join(lexicon.words), encoding="utf-8")
    spoken = {word: pronunciations(word) for word in lexicon.words[1:-3]}
    (folder / "lexicon.json").write_text(json.dumps(spoken), encoding="utf-8")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        lexicon.write(scratch)
        model.write_arpa(scratch / "numbered.arpa", lexicon.numbers)
        ends = [f"--bos-symbol={lexicon.numbers[START]}", f"--eos-symbol={lexicon.numbers[END]}"]
        run(["arpa-to-const-arpa", *ends, scratch / "numbered.arpa", folder / "G.carpa"])
        symbols = [f"--disambig-symbol={BACKOFF}", f"--read-symbol-table={scratch}/words.txt"]
        run(["arpa2fst", *symbols, arpa, scratch / "G.fst"])
        options = [
            f"--read-disambig-syms={scratch}/disambiguation.int",
            f"--self-loop-scale={SELF_LOOP_SCALE}",
        ]
        parts = [gmm / "tree", gmm / "model.mdl", scratch / "L.fst", scratch / "G.fst"]
        run(["compile-graph", *options, *parts, folder / "HCLG.fst"])


class OpenGraph:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self.words = (folder / "words").read_text(encoding="utf-8").split("\n")
        self._numbers = {word: number for number, word in enumerate(self.words)}
        stored = folder / "lexicon.json"
        self._spoken = json.loads(stored.read_bytes()) if stored.exists() else {}

    def knows(self, word: str) -> bool:
        return word in self._numbers

    def pronunciations(self, word: str) -> tuple[Pronunciation, ...]:
        """Those that the graph was made with. Other words get this installation's."""
        return tuple(map(tuple, self._spoken.get(word, ()))) or pronunciations(word)

    @cached_property
    def fst(self) -> ConstFst:
        return ConstFst.Read(str(self._folder / "HCLG.fst"))

    @cached_property
    def _model(self) -> ConstArpaLm:
        source, model = Input(), ConstArpaLm()
        source.Open(str(self._folder / "G.carpa"), True)
        model.Read(source.Stream(), True)
        source.Close()
        return model

    def language_cost(self, words: Sequence[str]) -> float:
        """Negative log probability of a sentence. An unknown word counts as a very rare one."""
        model, cost = self._model, 0.0
        reach = model.NgramOrder() - 1
        history = [self._numbers[START]]
        for word in (*words, END):
            if number := self._numbers.get(word):
                cost -= model.GetNgramLogprob(number, history[-reach:] if reach else [])
                history.append(number)
            else:
                cost += _UNKNOWN_WORD_COST
                history = []
        return cost
