"""Sequence training: raises the expected share of right frames over each utterance's lattice."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from _kalpy.hmm import SequentialPosteriorReader
from torch import Tensor

from vivamark.asr.archives import entries, write_matrices
from vivamark.asr.decoding.search import Beams
from vivamark.asr.kaldi import run
from vivamark.asr.training.data.training_set import TrainingSet
from vivamark.asr.training.network import AcousticNetwork, load_network, save_network
from vivamark.base.networks.fitting import fit
from vivamark.base.phonetics.pronunciation import SILENCE

_UTTERANCES_A_STEP = 16


@dataclass(frozen=True)
class SmbrSettings:
    utterances: int
    epochs: int
    learning_rate: float
    cross_entropy_weight: float
    lattices: Beams


class Denominators:
    """Lattices of what else each utterance might be, and Kaldi's sMBR pass over them."""

    def __init__(self, archives: Sequence[Path], model: Path, scratch: Path, scale: float) -> None:
        self._model, self._scratch, self._scale = model, scratch, scale
        self.places: dict[str, str] = {}
        for number, archive in enumerate(archives):
            if archive.stat().st_size:
                index = run(["lattice-copy", f"ark:{archive}", f"ark,scp:{scratch}/{number}.ark,-"])
                self.places |= {line.split()[0]: line for line in index.splitlines()}

    def gradients(
        self,
        likelihoods: Mapping[str, np.ndarray],
        alignments: Mapping[str, np.ndarray],
        state_of: np.ndarray,
    ) -> dict[str, np.ndarray]:
        """d(expected right frames) / d(log likelihood of a state at a frame).

        That is scale x occupancy x (accuracy of the paths through it - mean accuracy).
        """
        scores, references, output = (self._scratch / name for name in ("scores", "ali", "post"))
        write_matrices(scores, likelihoods.items())
        references.write_text(
            "".join(
                f"{key} {' '.join(map(str, alignments[key].tolist()))}\n" for key in likelihoods
            )
        )
        options = [
            f"--acoustic-scale={self._scale}",
            f"--silence-phones={SILENCE}",
            "--one-silence-class=true",
        ]
        tables = [f"ark:{references}", "ark:-", f"ark:{output}"]
        run(
            ["lattice-copy", "scp:-", "ark:-"],
            ["lattice-rescore-mapped", self._model, "ark:-", f"ark:{scores}", "ark:-"],
            ["lattice-to-smbr-post", *options, self._model, *tables],
            feed="".join(f"{self.places[key]}\n" for key in likelihoods),
        )
        gradients = {key: np.zeros_like(matrix) for key, matrix in likelihoods.items()}
        for key, frames in entries(SequentialPosteriorReader, f"ark:{output}"):
            cells = np.array([cell for frame in frames for cell in frame]).reshape(-1, 2)
            times = np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])
            states = state_of[cells[:, 0].astype(int)]
            np.add.at(gradients[key], (times, states), self._scale * cells[:, 1])
        return gradients


class StateMinimumBayesRisk:
    """sMBR, with a little supervised loss so that states outside the lattices do not drift."""

    def __init__(
        self, network: AcousticNetwork, data: TrainingSet, lattices: Denominators, smoothing: float
    ) -> None:
        self._network, self._data = network, data
        self._lattices, self._smoothing = lattices, smoothing
        self._keys = [key for key in data.keys if key in lattices.places]
        self.steps_an_epoch = max(len(self._keys) // _UTTERANCES_A_STEP, 1)

    def losses(self, chance: np.random.Generator) -> Iterator[tuple[Tensor, float]]:
        network, data, device = self._network, self._data, self._network.mix.device
        for drawn in np.array_split(chance.permutation(self._keys), self.steps_an_epoch):
            keys = drawn.tolist()
            batch = data.batch(keys, device)
            states, phones = network(batch.frames.float())
            posteriors = states[: len(batch.states)]
            scores = (posteriors.detach() - network.log_priors).cpu().split(batch.lengths)
            likelihoods = {key: each.numpy() for key, each in zip(keys, scores, strict=True)}
            gradients = self._lattices.gradients(likelihoods, data.alignments, data.state_of)
            gradient = torch.from_numpy(np.concatenate([gradients[key] for key in keys]))
            # Not the risk itself, but it has the risk's gradient.
            risk = -(posteriors * gradient.to(device)).sum() / len(posteriors)
            right = (posteriors.argmax(dim=1) == batch.states).float().mean().item()
            yield risk + self._smoothing * network.supervised_loss(states, phones, batch), right


def train_smbr(
    utterances: Path,
    held_out: Path | None,
    features: Sequence[Path],
    alignments: Sequence[Path],
    gmm: Path,
    lattices: Sequence[Path],
    start: Path,
    folder: Path,
    settings: SmbrSettings,
    seed: int,
    checkpoint: Path | None = None,
) -> None:
    data = TrainingSet(utterances, held_out, features, alignments, gmm)
    network = load_network(start)
    with tempfile.TemporaryDirectory() as scratch:
        scale = settings.lattices.acoustic_scale
        denominators = Denominators(lattices, gmm / "model.mdl", Path(scratch), scale)
        smoothing = settings.cross_entropy_weight
        criterion = StateMinimumBayesRisk(network, data, denominators, smoothing)
        fit(network, criterion, settings.epochs, settings.learning_rate, seed, checkpoint)
    save_network(network, folder)
