"""The similarity grid model (SGM), with several embeddings (MSGM) or with IDF channels."""

from dataclasses import dataclass
from typing import Any

import torch
from pydantic import TypeAdapter
from torch import Tensor, nn
from torch.nn import functional

from vivamark.offtopic.paper.network import Batch, Epoch, Network
from vivamark.offtopic.paper.vocabulary import PADDING, Vocabulary
from vivamark.offtopic.training.records import Answer


@dataclass(frozen=True)
class GridSizes:
    embedding: int
    side: int
    stem: int
    widths: list[int]
    depths: list[int]
    block: str
    epochs: int
    learning_rate: float


def resizing(lengths: Tensor, width: int, side: int) -> Tensor:
    """Matrices (rows x side x width) that stretch each row's first `length` items to `side`.

    A product with one on each side of a grid is its bilinear resize, for a whole padded batch.
    """
    last = lengths[:, None] - 1
    centres = (torch.arange(side, device=lengths.device) + 0.5) * lengths[:, None] / side - 0.5
    centres = centres.clamp(min=0).minimum(last)
    return (1 - (centres[..., None] - torch.arange(width, device=lengths.device)).abs()).relu()


class GridModel(Network):
    """Reads the cosine similarities of prompt and response words as an image."""

    content_only = True

    def __init__(
        self, words: int, size: GridSizes, channels: int = 1, idf: Tensor | None = None
    ) -> None:
        from transformers import ResNetConfig, ResNetModel  # slow, and the ATM does without

        super().__init__()
        self.size, self.channels = size, channels
        # One table serves prompts and responses; each channel has its own part of a row.
        self.embedding = nn.Embedding(words, channels * size.embedding, padding_idx=PADDING)
        self.idf: Tensor | None
        self.register_buffer("idf", idf, persistent=False)
        shape = ResNetConfig(
            num_channels=channels + 2 * (idf is not None),
            embedding_size=size.stem,
            hidden_sizes=size.widths,
            depths=size.depths,
            layer_type=size.block,
        )
        self.resnet = ResNetModel(shape)
        self.output = nn.Linear(size.widths[-1], 1)

    def epochs(self) -> int:
        return self.size.epochs

    def begin_epoch(self, epoch: int) -> Epoch:
        return Epoch(self.size.learning_rate, list(self.parameters()))

    def forward(self, batch: Batch) -> Tensor:
        return self.output(self.resnet(self.images(batch)).pooler_output.flatten(1))[:, 0]

    def images(self, batch: Batch) -> Tensor:
        """Pairs x channels x side x side, with a row for each response word before resizing."""
        # Resizing is linear, so it is done to each text's vectors once and not to each grid.
        across, asked = self._stretched(batch.prompts, batch.prompt_rows)
        down, said = self._stretched(batch.responses, batch.response_rows)
        images = down @ across.mT
        if asked is None or said is None:
            return images
        rarities = torch.broadcast_tensors(asked.mT, said)
        return torch.cat([images, torch.stack(rarities, dim=1).to(images.dtype)], dim=1)

    def word_vectors(self, texts: Tensor) -> Tensor:
        """Texts x channels x words x dimensions, of length one."""
        vectors = self.embedding(texts).unflatten(2, (self.channels, -1)).transpose(1, 2)
        return functional.normalize(vectors, dim=3)

    def _stretched(self, texts: Tensor, rows: Tensor) -> tuple[Tensor, Tensor | None]:
        stretch = resizing((texts != PADDING).sum(dim=1), texts.shape[1], self.size.side)
        vectors = (stretch[:, None] @ self.word_vectors(texts)).index_select(0, rows)
        return vectors, None if self.idf is None else (stretch @ self.idf[texts][..., None])[rows]


def sgm(system: dict[str, Any], words: Vocabulary, answers: list[Answer]) -> Network:
    idf = words.idf if system.get("idf") else None
    return GridModel(
        len(words), TypeAdapter(GridSizes).validate_python(system), system.get("channels", 1), idf
    )
