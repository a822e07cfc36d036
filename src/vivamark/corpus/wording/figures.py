"""Digits and signs in words, as they are most often read in their place."""

import re
from collections.abc import Callable
from functools import lru_cache

from vivamark.corpus.wording.vocabulary import (
    BEFORE_A_TIME,
    LABELS,
    MEASURES,
    MONTHS,
    UNIT_WORDS,
    is_counted,
)

YEARS = range(1100, 2100)
_LONGEST_NUMBER = 9  # digits; anything longer is a telephone or card number
_CURRENCIES = {"£": "pound", "$": "dollar", "€": "euro", "chf": "franc"}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_MONTHS = {name: month for month in MONTHS for name in (month, month[:3])} | {"sept": "september"}
_SIGNS = str.maketrans(
    {"&": " and ", "%": " percent ", "°": " degrees "}
    | {sign: f" {name}s " for sign, name in _CURRENCIES.items() if len(sign) == 1}
)

_START = r"(?<![\w.,:/])"
_END = r"(?![\w/]|[.,:]\d)"
_WHOLE = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_AMOUNT = rf"(?P<whole>{_WHOLE})(?:(?:\.|,(?=\d\d(?!\d)))(?P<fraction>\d+))?"
_MONTH = rf"(?P<month>{'|'.join(sorted(_MONTHS))})\b"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_TELEPHONE = (
    r"0\d{1,4}\)?(?:[ -]\d{2,8}){1,4}|(?:\d{3}\)?[ -])?\d{3}-\d{4}"
    r"|(?<=plus )\d{1,3}(?: \d{1,8}){2,5}"
)
_CLOCK = r"\d{1,2}(?:[:.]\d\d)?(?: ?[ap]m)?"


def spell_figures(text: str) -> str:
    """Takes lower-case text. No digit is left."""
    if re.search(r"\d", text):
        for pattern, spell in _READERS:
            text = pattern.sub(spell, text)
    return text.translate(_SIGNS)


@lru_cache(maxsize=4096)
def in_words(number: int, form: str = "cardinal") -> str:
    """`form` may also be "ordinal" or "year"."""
    from num2words import num2words  # slow to import, and most transcripts have no digits

    return " ".join(re.findall("[a-z]+", num2words(number, to=form)))


def digit_by_digit(digits: str) -> str:
    return " ".join(in_words(int(digit)) for digit in digits)


def in_pairs(first: int, second: int) -> str:
    """As 7:05 and room 705 are read."""
    return f"{in_words(first)} {'oh ' if second < 10 else ''}{in_words(second)}"


def _cardinal(digits: str, form: str = "cardinal") -> str:
    digits = digits.replace(",", "")
    if len(digits) > _LONGEST_NUMBER or (len(digits) > 1 and digits.startswith("0")):
        return digit_by_digit(digits)
    return in_words(int(digits), form)


def _decimal(whole: str, fraction: str | None) -> str:
    return _cardinal(whole) + (f" point {digit_by_digit(fraction)}" if fraction else "")


def _before(match: re.Match[str]) -> str:
    found = re.search(r"([a-z']+) *$", match.string[max(0, match.start() - 20) : match.start()])
    return found[1] if found else ""


def _after(match: re.Match[str]) -> str:
    found = re.match(r"[ -]*([a-z']+|[%°])", match.string[match.end() : match.end() + 20])
    return {"%": "percent", "°": "degrees"}.get(found[1], found[1]) if found else ""


def _range(match: re.Match[str]) -> str:
    first, last = (int(re.split(r"\D", match[name])[0]) for name in ("first", "last"))
    score = first >= last and _before(match) != "from" and match[0].replace("-", "").isdigit()
    if score and not (first > 5 and _before(match) in ("open", "work", "works")):
        return match[0]
    return f"{match['first']} {'and' if _before(match) == 'between' else 'to'} {match['last']}"


def _date(match: re.Match[str]) -> str:
    month, day = _MONTHS[match["month"]], in_words(int(match["day"]), "ordinal")
    if match.start("day") < match.start("month"):
        return f" the {day} of {month} "
    return match[0] if is_counted(_after(match)) else f" {month} {day} "


def _price(match: re.Match[str]) -> str:
    unit, fraction = _CURRENCIES[match["sign"]], match["fraction"] or ""
    if scale := match.groupdict().get("scale"):
        return f" {_decimal(match['whole'], fraction)} {_SCALES.get(scale, scale)} {unit}s "
    cents = int(fraction) if len(fraction) == 2 else 0
    if match["whole"] == "0" and cents:
        return f" {in_words(cents)} {'pence' if unit == 'pound' else 'cents'} "
    amount = _decimal(match["whole"], fraction if len(fraction) != 2 else "")
    singular = amount == "one" or _before(match) in ("a", "an")  # a £5 note
    return f" {amount} {unit}{'' if singular else 's'} {in_words(cents) if cents else ''} "


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match["hour"]), int(match["minute"])
    if match["sign"] == "." and _after(match) not in ("am", "pm", "o'clock"):
        told = _before(match) in ("is", "it's") and minute % 5 == 0
        if not (hour and (told or _before(match) in BEFORE_A_TIME)) or is_counted(_after(match)):
            return match[0]
    return f" {in_pairs(hour, minute) if minute else in_words(hour)} "


def _fraction(match: re.Match[str]) -> str:
    above, below = int(match["above"]), int(match["below"])
    if above >= below:
        return match[0]
    name = {2: "half", 4: "quarter"}.get(below) or in_words(below, "ordinal")
    part = f"{'an' if below == 8 else 'a'} {name}" if above == 1 else f"{in_words(above)} {name}s"
    if match["whole"]:
        return f" {_cardinal(match['whole'])} and {part} "
    following = _after(match)
    article = "an" if following in ("hour", "h", "hr", "inch", "ounce", "oz") else "a"
    if _before(match) in ("a", "an"):
        return f" {name if above == 1 else part} "
    if following in MEASURES and (following in UNIT_WORDS or not is_counted(following)):
        return f" half {article} " if below == 2 else f" {part} of {article} "
    return " half " if below == 2 and following else f" {part} "


def _degrees(match: re.Match[str]) -> str:
    scale = {"c": "celsius", "f": "fahrenheit"}.get(match["scale"], "")
    return f"{match['number']} degree{'' if match['number'] == '1' else 's'} {scale} "


def _decade(match: re.Match[str]) -> str:
    words = in_words(int(match[1]), "year" if len(match[1]) == 4 else "cardinal")
    return f" {re.sub('y$', 'ie', words)}s "


def _year(match: re.Match[str]) -> str:
    if int(match[0]) not in YEARS or _before(match) in LABELS or is_counted(_after(match)):
        return match[0]
    return f" {in_words(int(match[0]), 'year')} "


def _number(match: re.Match[str]) -> str:
    if match["ordinal"]:
        return f" {_cardinal(match['whole'], 'ordinal')} "
    return f" {_decimal(match['whole'], match['fraction'])} "


_STEPS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (
        rf"{_START}(?<!\d )(?<!\+)[1-9]\d{{0,2}}(?: \d{{3}}){{0,2}} 000{_END}",
        lambda match: match[0].replace(" ", ","),
    ),
    (r"([£$€][\d.]{1,12})/(?=[a-z])", r"\1 per "),
    (r"(?:#|(?<=\w )no\.) ?(?=\d)", " number "),
    (r"(?<=\d) ?\+ ?(?=\d)|(?<![^\s(])\+(?=\d)", " plus "),
    (r"(?<=\d) ?= ?(?=[-−]?\d)", " equals "),
    (r"(?<=\d)(?: ?× ?| x )(?=\d)", " times "),
    (r"(?<=\d) ?÷ ?(?=\d)", " divided by "),
    (r"(?<=\d) [-−–] (?=\d+ equals)", " minus "),
    (
        rf"{_START}(?:{_TELEPHONE}){_END}",
        lambda match: f" {digit_by_digit(re.sub('[^0-9]', '', match[0]))} ",
    ),
    (rf"{_START}(?<![-–])(?P<first>{_CLOCK}) ?[-–] ?(?P<last>{_CLOCK})(?![-–]){_END}", _range),
    (rf"{_START}([12]\d{{3}})[-–](?=[12]\d{{3}}{_END})", r"\1 to "),
    (r"(?<![^\s(])[-−–](?=[£$€]?\d)", " minus "),
    (rf"(?:\bthe )?{_START}{_DAY}\.?(?: of)? {_MONTH}", _date),
    (rf"\b{_MONTH}\.? {_DAY}{_END}", _date),
    (
        rf"(?P<sign>[£$€]|\bchf) ?{_AMOUNT}(?: ?(?P<scale>k|m|bn|thousand|million|billion)\b)?",
        _price,
    ),
    (rf"{_START}{_AMOUNT} ?(?P<sign>[£$€])", _price),
    (r"\b(?P<hour>[012]?\d)(?P<sign>[:.])(?P<minute>[0-5]\d)(?!\d|\.\d)", _time),
    (rf"{_START}(?:(?P<whole>\d+) )?(?P<above>[1-9])/(?P<below>10|[2-9])(?![\d/])", _fraction),
    (r"(?P<number>(?<![\d.])1|\d) ?°(?: ?(?P<scale>[cf])\b)?", _degrees),
    (rf"{_START}((?:1\d|20)\d0|[2-9]0)'?s\b", _decade),
    (rf"{_START}\d{{4}}{_END}", _year),
    (rf"(?P<whole>{_WHOLE})(?:\.(?P<fraction>\d+)|(?P<ordinal>st|nd|rd|th)\b)?", _number),
]
_READERS = [(re.compile(pattern), spell) for pattern, spell in _STEPS]
