"""Trains the judge's adapters and heads on a frozen pretrained model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import yaml
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from vivamark.base.networks.device import mixed_precision, training_device
from vivamark.base.networks.fitting import fit
from vivamark.base.networks.lora import lora
from vivamark.grading.judge.edit_tags import TAGS, tags_between
from vivamark.grading.judge.encoding import Context
from vivamark.grading.training.judge.answers import read_learner_errors
from vivamark.grading.training.judge.examples import Example, ExampleMaker
from vivamark.grading.training.judge.network import JudgeNetwork
from vivamark.grading.training.judge.templates import read_templates

EXERCISES_A_STEP = 3
# Some generated labels are wrong, and no sentence should be worth unbounded log odds.
SMOOTHING = 0.01
TAG_WEIGHT = 3.0
_UNKNOWN = -100
# oneDNN compiles kernels for each length, and with too many its cache halves the speed.
_LENGTH_STEP = 16


@dataclass(frozen=True)
class JudgeTraining:
    epochs: int
    steps_an_epoch: int
    learning_rate: float
    rank: int
    tagger: str


class JudgeCriterion:
    """Every step has new examples, so an epoch is only the time between two checkpoints."""

    def __init__(
        self, network: JudgeNetwork, tokenizer: Tokenizer, maker: ExampleMaker, steps: int
    ) -> None:
        self._network, self._tokenizer, self._maker = network, tokenizer, maker
        self.steps_an_epoch = steps

    def losses(self, chance: np.random.Generator) -> Iterator[tuple[Tensor, float]]:
        self._maker.seed(int(chance.integers(2**32)))
        for _ in range(self.steps_an_epoch):
            losses, right = zip(
                *(self._loss(self._maker.make()) for _ in range(EXERCISES_A_STEP)), strict=True
            )
            yield torch.stack(losses).mean(), float(np.mean(right))

    def _loss(self, example: Example) -> tuple[Tensor, float]:
        device, answers = training_device(), example.answers
        context = Context(self._tokenizer, example.prompt, example.references)
        encoded, rows = context.encode([answer.text for answer in answers])
        table = np.hstack([context.tokens, encoded])
        padding = np.tile([[0], [0], [0], [len(answers) + 1]], -table.shape[1] % _LENGTH_STEP)
        inputs = torch.tensor(np.hstack([table, padding]))
        with mixed_precision(device):
            outputs = self._network(*(one.to(device) for one in (*inputs, self._network.no_past)))
        language, meaning, tags = (one[len(context.tokens.tokens) :].cpu() for one in outputs[:3])
        firsts = [own[0] for own in rows]
        language, meaning = language[firsts], meaning[firsts]

        wanted_tags = torch.full((len(tags),), _UNKNOWN)
        for answer, own in zip(answers, rows, strict=True):
            if answer.corrected:
                names = tags_between(answer.text, answer.corrected)
                wanted_tags[own[1:]] = torch.tensor([TAGS.index(name) for name in names])
        good = torch.tensor([float(bool(one.language)) for one in answers])
        known = torch.tensor([float(one.language is not None) for one in answers])
        meant = torch.tensor([_UNKNOWN if one.meaning is None else one.meaning for one in answers])
        loss = (
            binary_cross_entropy_with_logits(language, good.clamp(SMOOTHING, 1 - SMOOTHING), known)
            + cross_entropy(meaning, meant, label_smoothing=SMOOTHING)
            + TAG_WEIGHT * cross_entropy(tags, wanted_tags)
        )
        accepted = (language > 0) & (meaning.argmax(1) == 0)
        return loss, (accepted == ((good > 0) & (meant == 0))).float().mean().item()


def train_judge(
    pretrained: Path,
    exercises: Sequence[Path],
    words: Path,
    learner_errors: Path,
    weights: Path,
    settings: JudgeTraining,
    seed: int,
    checkpoint: Path | None = None,
) -> None:
    maker = ExampleMaker(
        list(read_templates(exercises)),
        yaml.safe_load(words.read_text(encoding="utf-8")),
        read_learner_errors(learner_errors),
        settings.tagger,
    )
    torch.manual_seed(seed)
    network = JudgeNetwork(pretrained).to(training_device())
    with mixed_precision(training_device()):
        # Otherwise the frozen weights would be cast again for every example.
        precision = (torch.ones(1, 1, device=training_device()) @ network.marks.weight[:1]).dtype
    network.layers.to(precision)
    network.no_past = network.no_past.to(precision)
    tokenizer = Tokenizer.from_file(str(pretrained / "tokenizer.json"))
    tokenizer.no_padding()
    criterion = JudgeCriterion(network, tokenizer, maker, settings.steps_an_epoch)
    with lora(network.adapted_layers(), settings.rank) as adapters:
        trained = network.trained_parts(adapters)
        fit(trained, criterion, settings.epochs, settings.learning_rate, seed, checkpoint)
    save_file({name: one.half().cpu() for name, one in trained.state_dict().items()}, weights)
