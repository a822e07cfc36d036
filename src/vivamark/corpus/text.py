"""One spelling for what was said, whoever or whatever wrote it down."""

import re
import unicodedata

_QUOTES = str.maketrans(dict.fromkeys("’‘‚ʼ`´′", "'") | dict.fromkeys("“”„", '"'))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
# The Shared Task's *silence and word*z, and recognisers' <unk> and [noise].
_MARKS = re.compile(r"\*(?:silence|silent|noise|[vzax])\b|<[a-z_/]+>|\[[a-z_ ]+\]")
_NOT_WORDS = {"xxx", "ggg"}
_INITIALS = re.compile(r"\b(?:[a-z]\.)+[a-z]\b")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_NUMBER = re.compile(
    r"(?P<hour>\b[012]?\d)(?::|\.(?=\d\d ?[ap]m\b))(?P<minute>[0-5]\d)(?!\d)"
    r"|(?P<currency>[£$€] ?)?(?P<whole>\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
    r"(?:\.(?P<fraction>\d+)|(?P<ordinal>st|nd|rd|th)\b)?"
)
_CURRENCIES = {"£": "pound", "$": "dollar", "€": "euro"}
_SYMBOLS = str.maketrans(
    {"&": " and ", "%": " percent "} | {sign: f" {name}s " for sign, name in _CURRENCIES.items()}
)
_LONGEST_NUMBER = 9  # digits; anything longer is a telephone or card number


def normalise(text: str) -> str:
    """Lower-case words, with numbers spelled out and no punctuation or transcribers' marks.

    Hyphens separate words, so that `42`, `forty-two` and `forty two` are one response.
    """
    text = unicodedata.normalize("NFKC", tidy(text)).translate(_QUOTES).lower()
    text = _INITIALS.sub(lambda match: match[0].replace(".", ""), _MARKS.sub(" ", text))
    text = _NUMBER.sub(_spell, text).translate(_SYMBOLS)
    return " ".join(word for word in _WORD.findall(text) if word not in _NOT_WORDS)


def tidy(text: str) -> str:
    """The text as it reads, whichever editor saved it. Prompts are compared in this form."""
    text = _INVISIBLE.sub("", text).translate(_QUOTES)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _spell(match: re.Match[str]) -> str:
    if match["hour"]:
        minute = int(match["minute"])
        past = f"{'oh' if minute < 10 else ''} {_in_words(str(minute))}" if minute else ""
        return f" {_in_words(str(int(match['hour'])))} {past} "
    whole = _in_words(match["whole"].replace(",", ""), ordinal=bool(match["ordinal"]))
    fraction = match["fraction"] or ""
    unit = ""
    if match["currency"]:
        unit = _CURRENCIES[match["currency"][0]] + ("" if whole == "one" else "s")
        if len(fraction) == 2:
            return f" {whole} {unit} {_in_words(str(int(fraction))) if int(fraction) else ''} "
    point = f"point {' '.join(map(_in_words, fraction))}" if fraction else ""
    return f" {whole} {point} {unit} "


def _in_words(digits: str, ordinal: bool = False) -> str:
    from num2words import num2words  # slow to import, and most transcripts have no digits

    if len(digits) > _LONGEST_NUMBER or (len(digits) > 1 and digits.startswith("0")):
        return " ".join(map(_in_words, digits))
    return str(num2words(int(digits), ordinal=ordinal))
