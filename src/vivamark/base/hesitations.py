"""Hesitations, as transcribers and recognisers spell them, at any length: er, errm, uhh, mhm."""

import re

_HESITATION = re.compile(
    r"e+[rhm]+|u+[rhmn]+|(?:a+e?|ä+)h+m*|o+h+|h*m+(?:h+m*)?|h+u+[hm]|hah|aa+|ee+|uu+|nn+"
)
# Spelt like hesitations, but words: "p m", "five oh five".
_WORDS = frozenset(["m", "oh", "hum", "urn"])


def is_hesitation(word: str) -> bool:
    return word not in _WORDS and bool(_HESITATION.fullmatch(word))
