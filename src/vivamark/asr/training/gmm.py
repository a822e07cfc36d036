"""Trains the GMM-HMMs that supply the network's states and alignments.

Monophones start flat. Triphones and LDA+MLLT each start from the model before them.
"""

import random
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vivamark.asr.frontend.gmm_features import SPLICED, delta_transform
from vivamark.asr.kaldi import Command, run
from vivamark.asr.training.alignment import Aligner
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.utterances import read_utterances
from vivamark.base.phonetics.pronunciation import PHONES, SILENCE
from vivamark.errors import InputError

_LDA_DIMENSION = 40
_MLLT_ITERATIONS = (2, 4, 6)


@dataclass(frozen=True)
class GmmSettings:
    utterances: int
    iterations: int
    gaussians: int
    leaves: int = 0  # monophones have one for each state of each phone


def train_gmm(
    utterances: Path,
    features: Sequence[Path],
    previous: Path | None,
    folder: Path,
    stage: str,
    settings: GmmSettings,
    states: int,
    seed: int,
) -> None:
    """Write model.mdl, tree and transform.npy for `mono`, `triphone` or `lda_mllt`."""
    store = FeatureStore(features)
    usable = [u for u in read_utterances(utterances) if u.key in store and not u.misread]
    if not any(u.text for u in usable):
        cause = next(iter(store.problems.values()), "they hold no speech.")
        raise InputError(f"None of the training recordings can be used: {cause}")
    random.Random(seed).shuffle(usable)
    if stage == "mono":  # an equal split of a short utterance is nearly an alignment
        usable.sort(key=lambda u: (not u.text, store.length(u.key)))
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "topology").write_text(_topology(states))
        data = Aligner(scratch, usable[: settings.utterances], store)
        transform = delta_transform()
        if previous:
            data.align_afresh(previous)
            if stage == "lda_mllt":
                transform = _estimate_lda(data, previous, scratch)
                data.use_transform(transform)
            _grow_tree(data, previous, folder, scratch, settings.leaves)
        else:
            data.use_transform(transform)
            _start_flat(data, folder, scratch)
        leaves = settings.leaves or states * len(PHONES)
        for iteration in range(settings.iterations):
            if iteration and iteration % (2 if stage == "mono" else 4) == 0:
                data.align(folder)
            if stage == "lda_mllt" and iteration in _MLLT_ITERATIONS:
                transform = _estimate_mllt(data, folder, scratch) @ transform
                data.use_transform(transform)
            growth = min(1.0, (iteration + 1) / (0.75 * settings.iterations))
            _reestimate(data, folder, scratch, leaves + growth * (settings.gaussians - leaves))
    np.save(folder / "transform.npy", transform)


def _topology(states: int) -> str:
    """Left to right for every phone, silence too."""
    emitting = "".join(
        f"<State> {n} <PdfClass> {n} <Transition> {n} 0.75 <Transition> {n + 1} 0.25 </State>\n"
        for n in range(states)
    )
    phones = " ".join(map(str, PHONES.values()))
    return (
        f"<Topology> <TopologyEntry> <ForPhones> {phones} </ForPhones>\n"
        f"{emitting}<State> {states} </State> </TopologyEntry> </Topology>\n"
    )


def _start_flat(data: Aligner, folder: Path, scratch: Path) -> None:
    sizes = [scratch / "topology", len(delta_transform())]
    outputs = [folder / "model.mdl", folder / "tree"]
    run(["gmm-init-mono", f"--train-feats={data.features}", *sizes, *outputs])
    data.use_tree(folder)
    run(["align-equal-compiled", data.graphs, data.features, data.alignments])


def _grow_tree(data: Aligner, previous: Path, folder: Path, scratch: Path, leaves: int) -> None:
    old, new, tree = previous / "model.mdl", folder / "model.mdl", folder / "tree"
    statistics, sets, roots, topology, questions, compiled, converted = (
        scratch / name
        for name in ("statistics", "sets", "roots", "topology", "questions", "compiled", "ali")
    )
    sets.write_text("".join(f"{phone}\n" for phone in PHONES.values()))
    roots.write_text("".join(f"shared split {phone}\n" for phone in PHONES.values()))
    aligned = [data.features, data.alignments]
    run(["acc-tree-stats", f"--ci-phones={SILENCE}", old, *aligned, statistics])
    run(["cluster-phones", statistics, sets, questions])
    run(["compile-questions", topology, questions, compiled])
    run(["build-tree", f"--max-leaves={leaves}", statistics, roots, compiled, topology, tree])
    run(["gmm-init-model", tree, statistics, topology, new])
    run(["convert-ali", old, new, tree, data.alignments, f"ark:{converted}"])
    converted.replace(scratch / "alignments.ark")
    data.use_tree(folder)


def _reestimate(data: Aligner, folder: Path, scratch: Path, gaussians: float) -> None:
    model, statistics = folder / "model.mdl", scratch / "statistics"
    run(["gmm-acc-stats-ali", model, data.features, data.alignments, statistics])
    run(["gmm-est", f"--mix-up={round(gaussians)}", "--power=0.25", model, statistics, model])


def _estimate_lda(data: Aligner, gmm: Path, scratch: Path) -> np.ndarray:
    data.use_transform(np.eye(SPLICED, dtype=np.float32))
    statistics = _accumulate("acc-lda", data, gmm, scratch)
    return _matrix(run(["est-lda", "--binary=false", f"--dim={_LDA_DIMENSION}", "-", statistics]))


def _estimate_mllt(data: Aligner, gmm: Path, scratch: Path) -> np.ndarray:
    """The next rotation of the features. The model's means are turned with it."""
    statistics = _accumulate("gmm-acc-mllt", data, gmm, scratch)
    rotation = run(["est-mllt", "--binary=false", "-", statistics])
    run(["gmm-transform-means", "-", gmm / "model.mdl", gmm / "model.mdl"], feed=rotation)
    return _matrix(rotation)


def _accumulate(program: str, data: Aligner, gmm: Path, scratch: Path) -> Path:
    """Statistics over a random quarter of the frames that are not silence."""
    model, statistics = gmm / "model.mdl", scratch / "statistics"
    speech: list[Command] = [
        ["ali-to-post", data.alignments, "ark:-"],
        ["weight-silence-post", 0.0, SILENCE, model, "ark:-", "ark:-"],
    ]
    run(*speech, [program, "--rand-prune=4.0", model, data.features, "ark:-", statistics])
    return statistics


def _matrix(text: str) -> np.ndarray:
    return np.loadtxt(text.strip("[] \n").splitlines(), dtype=np.float32)
