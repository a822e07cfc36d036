"""Whisper's tokens, narrowed to what a hypothesis can hold: pieces of words, and an end."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

END = ""
_WORD_PIECE = re.compile(r" ?[A-Za-z']+")


def write_word_pieces(tokenizer_file: Path, start: list[int], folder: Path) -> None:
    """With the rest left out, Whisper's liking for digits and commas costs a hypothesis nothing."""
    shutil.copyfile(tokenizer_file, folder / "tokenizer.json")
    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    pieces = tokenizer.decode_batch([[token] for token in range(tokenizer.get_vocab_size(False))])
    kept = {n: piece.lower() for n, piece in enumerate(pieces) if _WORD_PIECE.fullmatch(piece)}
    kept[tokenizer.get_vocab()["<|endoftext|>"]] = END
    tokens = {"start": start, "outputs": list(kept), "spellings": list(kept.values())}
    (folder / "tokens.json").write_text(json.dumps(tokens), encoding="utf-8")


class WordPieces:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokens = json.loads((folder / "tokens.json").read_text(encoding="utf-8"))
        self.start: list[int] = tokens["start"]
        self.outputs: list[int] = tokens["outputs"]
        self.spelling: dict[int, str] = dict(
            zip(tokens["outputs"], tokens["spellings"], strict=True)
        )
        self._encoded = lru_cache(maxsize=50_000)(self._encode)
        # Hypotheses have no capitals, so a piece is credited with all its capitalisations.
        self.columns: dict[str, list[int]] = defaultdict(list)
        for column, spelling in enumerate(tokens["spellings"]):
            self.columns[spelling].append(column)

    def tokens(
        self, words: Sequence[str], spelt: Mapping[str, list[int]] | None = None
    ) -> list[int]:
        """A word's tokens are those in `spelt`, or else Whisper's likeliest."""
        return [
            token
            for place, word in enumerate(words)
            for token in (spelt or {}).get(word) or self._encoded(word, place == 0)
        ]

    def words(self, tokens: Sequence[int]) -> list[tuple[str, list[int]]]:
        """Each word with its tokens. Quotation marks around a word are not part of it."""
        groups: list[list[int]] = []
        for token in tokens:
            if not groups or self.spelling[token][0] == " ":
                groups.append([])
            groups[-1].append(token)
        texts = ("".join(self.spelling[token] for token in group).strip(" '") for group in groups)
        return [(text, group) for text, group in zip(texts, groups, strict=True) if text]

    def _encode(self, word: str, first: bool) -> list[int]:
        """A name is the word that takes fewer pieces capitalised."""
        lower, capital = (
            self._tokenizer.encode(f" {form}", add_special_tokens=False).ids
            for form in (word, word.capitalize())
        )
        capitalised = first or word.split("'")[0] == "i" or len(capital) < len(lower)
        return [token for token in (capital if capitalised else lower) if token in self.spelling]
