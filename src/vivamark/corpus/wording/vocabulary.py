"""Classes of words that tell how a figure beside them is read."""

import re
from typing import NamedTuple


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Unit(NamedTuple):
    abbreviations: list[str]
    singulars: list[str]
    plurals: list[str]


def _unit(abbreviations: str, names: str, plurals: str = "") -> Unit:
    singulars = names.split(", ")
    regular = [re.sub(r"^\w+", r"\g<0>s", name) for name in singulars]
    return Unit(abbreviations.split(", "), singulars, [plurals] if plurals else regular)


UNITS = [
    _unit("kg, kgs", "kilo, kilogram, kilogramme"),
    _unit("g", "gram, gramme"),
    _unit("mg", "milligram, milligramme"),
    _unit("km", "kilometre, kilometer"),
    _unit("m", "metre, meter"),
    _unit("cm", "centimetre, centimeter"),
    _unit("mm", "millimetre, millimeter"),
    _unit("l", "litre, liter"),
    _unit("ml", "millilitre, milliliter"),
    _unit(
        "km h, kph", "kilometre per hour, kilometre an hour, kilometer per hour, kilometer an hour"
    ),
    _unit("mph", "mile per hour, mile an hour"),
    _unit("mi", "mile"),
    _unit("ft", "foot", "feet"),
    _unit("lb, lbs, gbp", "pound"),
    _unit("oz", "ounce"),
    _unit("tsp", "teaspoon"),
    _unit("tbsp", "tablespoon"),
    _unit("h, hr, hrs", "hour"),
    _unit("min, mins", "minute"),
    _unit("sec, secs", "second"),
    _unit("yr, yrs", "year"),
    _unit("p", "penny", "pence"),
    _unit("ct", "cent"),
    _unit("eur", "euro"),
    _unit("usd", "dollar"),
    _unit("chf, fr", "franc"),
]
UNIT_WORDS = frozenset(name.split()[0] for unit in UNITS for names in unit for name in names)
MEASURES = UNIT_WORDS | word_set("cup glass pint bottle spoon slice dozen inch day week month")

MONTHS = word_set(
    "january february march april may june july august september october november december"
)
LABELS = word_set(
    """room flight bus line route gate platform number page extension code postcode pin seat
    highway apartment flat suite box call dial"""
)
"""A number after one of these names something, and may be read digit by digit."""
BEFORE_A_TIME = word_set("at until till from to by before after past around about between since")
BEFORE_A_YEAR = MONTHS | word_set("in since year until till before after")

_NO_PLURALS = word_set("is was has his as this does its us yes thanks always sometimes perhaps")
_COUNTED = word_set("people children men women feet percent hundred thousand million billion")


def is_counted(word: str) -> bool:
    """Whether a number before this word is a quantity, and so no year, time or name."""
    plural = word.endswith("s") and word not in _NO_PLURALS and not word.endswith(("ss", "'s"))
    return plural or word in UNIT_WORDS or word in _COUNTED
