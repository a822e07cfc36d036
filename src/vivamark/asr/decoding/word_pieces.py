"""Whisper's tokens, narrowed to what a hypothesis can hold: pieces of words, and an end."""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

from tokenizers import Tokenizer

END = ""
_WORD_PIECE = re.compile(r" ?[A-Za-z']+")
_SENTENCE_ENDS = (".", "?", "!", "<|endoftext|>")


def write_word_pieces(tokenizer_file: Path, start: list[int], folder: Path) -> None:
    """With the rest left out, Whisper's liking for digits and commas costs a hypothesis nothing."""
    shutil.copyfile(tokenizer_file, folder / "tokenizer.json")
    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    pieces = tokenizer.decode_batch([[token] for token in range(tokenizer.get_vocab_size(False))])
    kept = {n: piece.lower() for n, piece in enumerate(pieces) if _WORD_PIECE.fullmatch(piece)}
    vocabulary = tokenizer.get_vocab()
    kept |= {vocabulary[end]: END for end in _SENTENCE_ENDS}
    tokens = {"start": start, "outputs": list(kept), "spellings": list(kept.values())}
    (folder / "tokens.json").write_text(json.dumps(tokens), encoding="utf-8")


class WordPieces:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokens = json.loads((folder / "tokens.json").read_text(encoding="utf-8"))
        self.start: list[int] = tokens["start"]
        self.spelling: dict[int, str] = dict(
            zip(tokens["outputs"], tokens["spellings"], strict=True)
        )
        # Hypotheses have no capitals, so a piece is credited with all its capitalisations.
        self.columns: dict[str, list[int]] = defaultdict(list)
        for column, spelling in enumerate(tokens["spellings"]):
            self.columns[spelling].append(column)

    def tokens(self, text: str) -> list[int]:
        """Whisper's likeliest spelling: a name is the word that takes fewer pieces capitalised."""
        tokens: list[int] = []
        for word in text.split():
            lower, capital = (
                self._tokenizer.encode(f" {form}", add_special_tokens=False).ids
                for form in (word, word.capitalize())
            )
            capitalised = not tokens or word.split("'")[0] == "i" or len(capital) < len(lower)
            tokens += capital if capitalised else lower
        return [token for token in tokens if token in self.spelling]
