"""Words to phones: CMUdict, and eSpeak NG's letter-to-sound rules for the words it lacks."""

import re
from functools import cache, lru_cache
from pathlib import Path

import pocketsphinx

from vivamark.base.phonetics.espeak import phonemes

Pronunciation = tuple[int, ...]

# ARPAbet phones, and the symbols that eSpeak NG writes for each.
_IPA = {
    "AA": "ɑ ɒ a", "AE": "æ", "AH": "ʌ ə ɐ", "AO": "ɔ o", "AW": "aʊ", "AY": "aɪ", "B": "b",
    "CH": "tʃ", "D": "d", "DH": "ð", "EH": "ɛ e", "ER": "ɜ ɚ", "EY": "eɪ", "F": "f", "G": "ɡ",
    "HH": "h", "IH": "ɪ ᵻ", "IY": "i", "JH": "dʒ", "K": "k x", "L": "l ɬ", "M": "m", "N": "n",
    "NG": "ŋ", "OW": "oʊ", "OY": "ɔɪ", "P": "p", "R": "ɹ r", "S": "s", "SH": "ʃ", "T": "t ɾ ʔ",
    "TH": "θ", "UH": "ʊ", "UW": "u", "V": "v", "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}  # fmt: skip

SILENCE = 1
PHONES = {name: number for number, name in enumerate(["SIL", *_IPA], start=SILENCE)}

_BY_IPA = {symbol: PHONES[name] for name, symbols in _IPA.items() for symbol in symbols.split()}
_IPA_SYMBOL = re.compile("|".join(sorted(_BY_IPA, key=len, reverse=True)))


@cache
def dictionary() -> dict[str, list[str]]:
    """CMUdict's entries by word. Left as text: splitting them all would take a second."""
    entries: dict[str, list[str]] = {}
    path = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict"))
    for line in path.read_text(encoding="utf-8").splitlines():
        word, _, phones = line.partition(" ")
        entries.setdefault(word.partition("(")[0], []).append(phones)
    return entries


@lru_cache(maxsize=100_000)
def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """One or more sequences of phone numbers, without stress."""
    listed = {
        tuple(PHONES[phone] for phone in entry.split()) for entry in dictionary().get(word, ())
    }
    return tuple(sorted(listed)) or (letter_to_sound(word),)


def letter_to_sound(word: str) -> Pronunciation:
    """A word that eSpeak NG cannot say becomes a neutral vowel: the lexicon has no empty words."""
    spoken = re.sub(r"\(.*?\)", "", phonemes(word))  # it notes a change of language in brackets
    return tuple(_BY_IPA[symbol] for symbol in _IPA_SYMBOL.findall(spoken)) or (PHONES["AH"],)
