"""One spelling for what was said, whoever or whatever wrote it down."""

import re
import unicodedata

from vivamark.corpus.wording.figures import spell_figures

_QUOTES = str.maketrans(dict.fromkeys("’‘‚ʼ`´′", "'") | dict.fromkeys("“”„", '"'))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
# The Shared Task's *silence and word*z, and recognisers' <unk> and [noise].
_MARKS = re.compile(r"\*(?:silence|silent|noise|[vzax])\b|<[a-z_/]+>|\[[a-z_ ]+\]")
_NOT_WORDS = {"xxx", "ggg"}
_INITIALS = re.compile(r"\b(?:[a-z]\.)+[a-z]\b")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_FRACTION_SIGN = re.compile("(?<=\\d)(?=[¼-¾⅐-⅞])")  # NFKC would make 11/2 of 1½
_AREA = re.compile("(?<![a-z])([kc]?m)²")
_ADDRESS = re.compile(r"(?<=\w)@(?=\w)|(?<=\w)\.(?=(?:com|org|net|edu|co\.uk|ch|de)\b)|(?<=\.co)\.")


def normalise(text: str) -> str:
    """Lower-case words, with numbers spelled out and no punctuation or transcribers' marks.

    Hyphens separate words, so that `42`, `forty-two` and `forty two` are one response.
    """
    text = tidy(text)
    if not text.isascii():
        text = _FRACTION_SIGN.sub(" ", text).replace("º", "°")
        text = _AREA.sub(r" square \1", text)
        text = unicodedata.normalize("NFKC", text).translate(_QUOTES).replace("⁄", "/")
    text = text.lower()
    if "." in text:
        text = _ADDRESS.sub(lambda match: " at " if match[0] == "@" else " dot ", text)
    text = _INITIALS.sub(lambda match: match[0].replace(".", ""), _MARKS.sub(" ", text))
    text = spell_figures(text)
    return " ".join(word for word in _WORD.findall(text) if word not in _NOT_WORDS)


def tidy(text: str) -> str:
    """The text as it reads, whichever editor saved it. Prompts are compared in this form."""
    text = _INVISIBLE.sub("", text).translate(_QUOTES)
    return " ".join(unicodedata.normalize("NFC", text).split())
