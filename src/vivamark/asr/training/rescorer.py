"""Adapts Whisper's decoder to learners' speech, and writes what `Rescorer` loads."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

from vivamark.asr.decoding.word_pieces import END, WordPieces, write_word_pieces
from vivamark.asr.frontend.activity import LONGEST_WINDOW
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.hidden_sentences import read_hidden_sentences
from vivamark.asr.training.data.utterances import Utterance, split_held_out
from vivamark.asr.training.whisper_decoder import Decoder, export_decoder
from vivamark.asr.training.whisper_export import load_whisper
from vivamark.base.networks.device import (
    frozen_in_training_precision,
    mixed_precision,
    training_device,
)
from vivamark.base.networks.fitting import fit
from vivamark.base.networks.lora import lora

_UTTERANCES_A_STEP = 16
_LONGEST_TOKENS = 200
_HIDDEN = -1e9


@dataclass(frozen=True)
class RescorerSettings:
    utterances: int
    epochs: int
    final_repeats: int
    rank: int
    learning_rate: float


class _Transcriptions:
    """The cost that `Rescorer` gives to what was said."""

    def __init__(
        self,
        decoder: Decoder,
        embeddings: Tensor,
        pieces: WordPieces,
        store: FeatureStore,
        utterances: Sequence[Utterance],
    ) -> None:
        self._decoder, self._embeddings, self._pieces = decoder, embeddings, pieces
        self._store = store
        self._tokens = {u.key: pieces.tokens(u.text.split())[:_LONGEST_TOKENS] for u in utterances}
        self._keys = [u.key for u in utterances]
        self.steps_an_epoch = -(-len(utterances) // _UTTERANCES_A_STEP)

    def losses(self, chance: np.random.Generator) -> Iterator[tuple[Tensor, float]]:
        # Recordings of much the same length share a step, so that little is padding.
        keys = sorted(self._keys, key=self._store.length)
        batches = np.array_split(keys, self.steps_an_epoch)
        for number in chance.permutation(self.steps_an_epoch):
            yield self._loss(batches[number].tolist())

    def _loss(self, keys: list[str]) -> tuple[Tensor, float]:
        pieces, device = self._pieces, self._decoder.output.device
        frames = [torch.from_numpy(self._store.for_network(key).frames[:, -1]) for key in keys]
        speech = pad_sequence(frames, batch_first=True).to(device).float()
        padding = pad_sequence([torch.zeros(len(f)) for f in frames], True, _HIDDEN).to(device)
        tokens = pad_sequence([torch.tensor(pieces.start + self._tokens[k]) for k in keys], True)
        depths = torch.arange(tokens.shape[1], device=device)
        mask = _HIDDEN * (depths[None] > depths[:, None])
        rows, places, spellings = zip(
            *(
                (row, place, spelling)
                for row, key in enumerate(keys)
                for place, spelling in enumerate(
                    [*map(pieces.spelling.get, self._tokens[key]), END], len(pieces.start) - 1
                )
            ),
            strict=True,
        )
        with mixed_precision(device):
            embedded = self._embeddings[tokens].to(device)
            heard = self._decoder.listen(speech)
            states, _ = self._decoder.attend(embedded, depths, mask, heard, padding[:, None, None])
            scores = self._decoder.predict(states[rows, places])
        columns = pad_sequence([torch.tensor(pieces.columns[s]) for s in spellings], True, -1)
        columns = columns.to(device)
        right = scores.gather(1, columns.clamp(min=0)).masked_fill(columns < 0, _HIDDEN)
        hits = (columns == scores.argmax(dim=1, keepdim=True)).any(dim=1)
        return -right.logsumexp(dim=1).mean(), hits.float().mean().item()


def train_rescorer(
    pretrained: Path,
    utterances: Path,
    held_out: Path | None,
    hidden: Path | None,
    features: Sequence[Path],
    folder: Path,
    settings: RescorerSettings,
    seed: int,
    checkpoint: Path | None = None,
) -> None:
    """It is a language model too, so it learns none of the `hidden` sentences."""
    whisper = load_whisper(pretrained)
    folder.mkdir()
    write_word_pieces(pretrained / "tokenizer.json", _start_tokens(pretrained), folder)
    pieces, store = WordPieces(folder), FeatureStore(features)
    embeddings = whisper.decoder.embed_tokens.weight.detach()
    np.save(folder / "embeddings.npy", embeddings.half().numpy())
    decoder = Decoder(whisper, list(pieces.spelling)).requires_grad_(False)

    unseen = read_hidden_sentences(hidden)
    usable = [
        u
        for u in split_held_out(utterances, held_out)[0]
        if u.key in store
        and store.length(u.key) <= LONGEST_WINDOW
        and not u.misread
        and not {u.text, u.intended, u.cut_from} & unseen
    ]
    if chosen := random.Random(seed).sample(usable, min(settings.utterances, len(usable))):
        if held_out is None:
            chosen += [u for u in chosen if u.id] * (settings.final_repeats - 1)
        torch.manual_seed(seed)
        criterion = _Transcriptions(
            decoder.to(training_device()), embeddings, pieces, store, chosen
        )
        with lora(decoder.adaptable(), settings.rank) as adapters:
            rate = settings.learning_rate
            with frozen_in_training_precision(decoder):
                fit(adapters, criterion, settings.epochs, rate, seed, checkpoint)

    export_decoder(decoder.cpu(), folder)


def _start_tokens(pretrained: Path) -> list[int]:
    generation = json.loads((pretrained / "generation_config.json").read_text(encoding="utf-8"))
    language = {"language": "en", "task": "transcribe"} if generation["is_multilingual"] else {}
    return AutoTokenizer.from_pretrained(pretrained, **language).prefix_tokens
