"""Aligns utterances with their transcriptions under a GMM."""

import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from vivamark.asr.archives import read_alignments, write_matrices
from vivamark.asr.frontend.gmm_features import transformed
from vivamark.asr.kaldi import run
from vivamark.asr.lang.lexicon import Lexicon
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.utterances import Utterance, read_utterances
from vivamark.corpus.tables import write_table

_SCALES = ("--transition-scale=1.0", "--acoustic-scale=0.1", "--self-loop-scale=0.1")
_BEAM, _RETRY_BEAM = 10, 100


class Aligner:
    """Keeps the transcripts, features, graphs and alignments of some utterances in a folder."""

    def __init__(self, scratch: Path, utterances: Iterable[Utterance], store: FeatureStore) -> None:
        self._scratch, self._store = scratch, store
        self._texts = {u.key: u.text.split() for u in utterances if u.key in store}
        self._lexicon = Lexicon(word for words in self._texts.values() for word in words)
        self._lexicon.write(scratch)
        self.features = f"ark:{scratch}/features.ark"
        self.graphs = f"ark:{scratch}/graphs.ark"
        self.alignments = f"ark:{scratch}/alignments.ark"
        self._keys: list[str] = []

    def use_transform(self, transform: np.ndarray) -> None:
        frames = ((key, mfcc) for key, mfcc in self._store.for_gmm() if key in self._texts)
        path = self._scratch / "features.ark"
        self._keys = write_matrices(path, ((k, transformed(m, transform)) for k, m in frames))

    def use_tree(self, gmm: Path) -> None:
        numbers = self._lexicon.numbers
        transcripts = "".join(
            f"{key} {' '.join(str(numbers[word]) for word in self._texts[key])}\n"
            for key in self._keys
        )
        options = [f"--read-disambig-syms={self._scratch}/disambiguation.int", "--batch-size=50"]
        models = [gmm / "tree", gmm / "model.mdl", self._scratch / "L.fst"]
        run(["compile-train-graphs", *options, *models, "ark:-", self.graphs], feed=transcripts)

    def align(self, gmm: Path) -> None:
        beams = [f"--beam={_BEAM}", f"--retry-beam={_RETRY_BEAM}"]
        tables = [self.graphs, self.features, self.alignments]
        run(["gmm-align-compiled", *_SCALES, *beams, gmm / "model.mdl", *tables])

    def align_afresh(self, gmm: Path) -> None:
        """Align with a finished model, which brings its own features and tree."""
        self.use_transform(np.load(gmm / "transform.npy"))
        self.use_tree(gmm)
        self.align(gmm)


def align_shard(utterances: Path, features: Path, gmm: Path, alignments: Path) -> None:
    store = FeatureStore([features])
    if not len(store):
        alignments.touch()
        return
    with tempfile.TemporaryDirectory() as scratch:
        Aligner(Path(scratch), read_utterances(utterances), store).align_afresh(gmm)
        shutil.move(Path(scratch, "alignments.ark"), alignments)


def list_left_out(
    utterances: Path, features: Sequence[Path], alignments: Sequence[Path], table: Path
) -> None:
    """The training recordings that the acoustic model could not learn from, with the cause."""
    store, aligned = FeatureStore(features), read_alignments(alignments)

    def cause(utterance: Utterance) -> str:
        if utterance.misread:
            return "the ratings say that a word of the transcription was not what was said"
        if (key := utterance.key) in store:
            return f"the transcription does not align with the recording at beam {_RETRY_BEAM}"
        return store.problems.get(key, "no speech in the recording")

    rows = (
        {"Id": utterance.id or utterance.recording, "Cause": cause(utterance)}
        for utterance in read_utterances(utterances)
        if utterance.origin in ("response", "extra")
        and (utterance.misread or utterance.key not in aligned)
    )
    write_table(table, ["Id", "Cause"], rows)
