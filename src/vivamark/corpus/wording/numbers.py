"""Other readings of numbers, years, times, dates, prices and units.

The rules start from words, not digits, so that they also serve where the teacher wrote words and
the answer has digits.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from vivamark.corpus.wording.figures import YEARS, digit_by_digit, in_pairs, in_words
from vivamark.corpus.wording.sentence import Sentence, Variant
from vivamark.corpus.wording.vocabulary import (
    BEFORE_A_TIME,
    BEFORE_A_YEAR,
    LABELS,
    MONTHS,
    UNIT_WORDS,
    UNITS,
    is_counted,
    word_set,
)

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
NUMBER_WORDS = frozenset(_VALUES | _SCALES)
_DIGITS = {word: str(value) for word, value in _VALUES.items() if value < 10} | {"oh": "0"}
_ROMAN = {"ii": 2, "iii": 3, "iv": 4, "vi": 6, "vii": 7, "viii": 8, "ix": 9, "xiv": 14, "xvi": 16}
_CENTS = {"pound": ["pence", "p"], "dollar": ["cents"], "euro": ["cents"], "franc": ["centimes"]}
_DETERMINERS = word_set("a an the this that my your his her our their every each only number")
_STREETS = word_set("street st road rd avenue ave lane drive")


class _Number(NamedTuple):
    start: int
    end: int
    value: int


def number_variants(sentence: Sentence) -> Iterator[Variant]:
    # Asked for exactly, "half past nine" is not "nine thirty"; but 9.30 is either.
    free = not sentence.exact or any(map(str.isdigit, sentence.written))
    numbers = list(_numbers(sentence))
    for number in numbers:
        yield from _cardinals(sentence, number)
        yield from _years(sentence, number)
        yield from _labels(sentence, number)
        yield from _digits(sentence, number)
        yield from _units(sentence, number.end, number)
        yield from _without_signs(sentence, number)
        if free:
            yield from _prices(sentence, number)
            yield from _decimals(sentence, number)
            yield from _times(sentence, number)
    for place, word in enumerate(sentence.words):
        if word in MONTHS and free:
            yield from _dates(sentence, place)
        elif word in ("a", "an"):
            yield from _articles(sentence, place)
        elif word in ("degrees", "degree") and free:
            yield from _temperatures(sentence, place)
        elif word == "per":
            yield from _units(sentence, place + 1, _Number(place, place + 1, 1))
            if "/" in sentence.written and sentence[place + 1][:1] not in "aeiouh":
                yield Variant(place, place + 1, "a")
        elif word == "square":
            yield from _units(sentence, place + 1, _number_at(sentence, place - 1))
        elif word in _ROMAN and place:  # Henry VIII, World War II
            yield Variant(place, place + 1, f"the {in_words(_ROMAN[word], 'ordinal')}")
            yield Variant(place, place + 1, in_words(_ROMAN[word]))
        elif word == "minus" and sentence[place - 1] not in NUMBER_WORDS and free:
            yield Variant(place, place + 1, "negative")


def _numbers(sentence: Sentence) -> Iterator[_Number]:
    end = 0
    for place, word in enumerate(sentence.words):
        if place >= end and word in _VALUES:
            yield (number := _number_at(sentence, place))
            end = number.end


def _number_at(sentence: Sentence, start: int) -> _Number:
    """The longest cardinal that starts there. Its value is -1 if there is none."""
    total, group, room, end = 0, 0, 100, start
    while word := sentence.following(end) if end > start else sentence[end]:
        if _VALUES.get(word, room) < room and (word != "zero" or end == start):
            group += _VALUES[word]
            room = 10 if _VALUES[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, room = 100 * group, 100
        elif word in _SCALES and word != "hundred" and group:
            total, group, room = total + group * _SCALES[word], 0, 100
        elif not (word == "and" and _joins(sentence, end)):
            break
        end += 1
    return _Number(start, end, total + group if end > start else -1)


def _joins(sentence: Sentence, place: int) -> bool:
    """Whether an "and" there is part of a number, unlike that of "one hundred and two hundred"."""
    further = place + (3 if sentence[place + 2] in _DIGITS else 2)
    within = sentence[place - 1] in _SCALES and sentence[place + 1] in _VALUES
    return within and sentence[further] != "hundred"


def _pair_at(sentence: Sentence, place: int) -> _Number:
    """The last two digits of a time or a year: "oh five", or ten to ninety nine."""
    if sentence.following(place) == "oh" and sentence[place + 1] in _DIGITS:
        return _Number(place, place + 2, int(_DIGITS[sentence[place + 1]]))
    number = _number_at(sentence, place)
    return number if sentence.following(place) and 10 <= number.value < 100 else _Number(0, 0, -1)


def _with_and_without_and(value: int) -> list[str]:
    return [in_words(value), in_words(value).replace(" and ", " ")]


def _cardinals(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    start, end, value = number
    before, after = sentence[start - 1], sentence[start + 1]
    scaled = after in _SCALES or (after in ("half", "quarter", "third") and not sentence.exact)
    if sentence[start] == "one" and before not in _DETERMINERS and before not in LABELS:
        measured = after in UNIT_WORDS and len(after) > 3 and before != "point"
        if scaled or (measured and not sentence.exact):
            yield Variant(start, start + 1, "an" if after[0] in "eo" or after == "hour" else "a")
    yield from _ands(sentence, start, end)
    if 1100 <= value < 2000 and value % 100 == 0:
        for text in (in_words(value), in_words(value, "year")):
            yield Variant(start, end, text)


def _ands(sentence: Sentence, start: int, end: int) -> Iterator[Variant]:
    """British English has an "and" before the tens, and American English need not."""
    for place in range(start, end - 1):
        if sentence[place] in _SCALES and sentence[place + 1] == "and":
            yield Variant(place, place + 2, sentence[place])
        elif sentence[place] in _SCALES and 0 < _number_at(sentence, place + 1).value < 100:
            yield Variant(place, place + 1, f"{sentence[place]} and")


def _articles(sentence: Sentence, place: int) -> Iterator[Variant]:
    """The article as a number: a hundred, half a kilo, a third."""
    following = sentence[place + 1]
    if following in _SCALES:
        yield Variant(place, place + 1, "one")
        if sentence[place + 2] == "and" and _joins(sentence, place + 2):
            yield Variant(place + 2, place + 3, "")
        elif 0 < _number_at(sentence, place + 2).value < 100:
            yield Variant(place + 1, place + 2, f"{following} and")
    elif sentence[place - 1] in ("half", "of"):
        yield from _units(sentence, place + 1, _Number(place, place + 1, 1))
    elif following in ("half", "quarter", "third") and sentence[place + 2] in ("", "of"):
        yield Variant(place, place + 1, "one")
        if following == "half" and sentence[place - 1] != "and":
            yield Variant(place, place + 1, "")
    elif following in UNIT_WORDS and len(following) > 3 and sentence[place + 2] in ("", "of"):
        yield from _units(sentence, place + 1, _Number(place, place + 1, 1))
        if not sentence.exact and sentence[place - 1] not in UNIT_WORDS:  # not "£2 a kilo"
            yield Variant(place, place + 1, "one")


def _years(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    start, end, value = number
    if value in YEARS and not is_counted(sentence.following(end)):
        if f"{value:,}" not in sentence.written:
            yield Variant(start, end, in_words(value, "year"))
        if 2000 < value < 2010:
            yield Variant(start, end, in_pairs(20, value % 100))
    elif 11 <= value <= 20 and (pair := _pair_at(sentence, end)).value >= 0:
        year, dated = 100 * value + pair.value, sentence[start - 1] in BEFORE_A_YEAR
        # "Born in one thousand nine hundred…" is a learner's error, but 1250 may be a quantity.
        recent = year >= 1900 and sentence[start - 1] not in ("costs", "cost", "equals")
        in_digits = str(year) in sentence.written
        if (dated or in_digits) if year > 2000 else (in_digits and not dated and not recent):
            for text in _with_and_without_and(year):
                yield Variant(start, pair.end, text)


def _labels(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    """Room 101, and telephone and house numbers."""
    start, end, value = number
    before = sentence[start - 2] if sentence[start - 1] == "is" else sentence[start - 1]
    house = not _STREETS.isdisjoint(sentence.words[end + 1 : end + 3]) and value >= 100
    if before not in LABELS and not house:
        return
    digits = str(value)
    while (word := sentence.following(end)) == "oh" or word in _VALUES:
        more = _Number(end, end + 1, 0) if word == "oh" else _number_at(sentence, end)
        digits, end = digits + str(more.value), more.end
    timed = re.search(r"\d[:.]\d", sentence.written)
    if len(digits) < 3 or timed or (is_counted(sentence.following(end)) and not house):
        return
    texts = [digit_by_digit(digits), digit_by_digit(digits).replace("zero", "oh")]
    if len(digits) <= 6 and digits[0] != "0":
        texts += _with_and_without_and(int(digits))
    if len(digits) <= 4 and digits[0] != "0" and int(digits) % 100:
        texts.append(in_pairs(*divmod(int(digits), 100)))
    texts += [re.sub(r"\b(\w+) \1\b", r"double \1", text) for text in texts[:2]]
    yield from (Variant(start, end, text) for text in texts)


def _digits(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    """Within a row of digits: oh for zero, and "double"."""
    start, end, _ = number
    word, neighbours = sentence[start], (sentence[start - 1], sentence[start + 1])
    if word not in _DIGITS or end > start + 1:
        return
    if word == "zero" and any(other in _DIGITS or other == "point" for other in neighbours):
        yield Variant(start, end, "oh")
        yield Variant(start, end, "o", audible=False)
    if word == "zero" and not sentence.exact:
        yield Variant(start, end, "nought")
    if word == "zero" and re.search(r"(?<![\d-])(?:\d-0|0-\d)(?![\d-])", sentence.written):
        yield Variant(start, end, "nil")
    if sentence[end] == "oh" and sentence[end + 1] in _DIGITS:
        yield Variant(end, end + 1, "o", audible=False)
    if sentence[end] == word and (sentence[start - 1] in _DIGITS or sentence[end + 1] in _DIGITS):
        for digit in ("zero", "oh") if word == "zero" else (word,):
            yield Variant(start, end + 1, f"double {digit}")
    if sentence[start - 1] == "double":
        yield Variant(start - 1, end, f"{word} {word}")


def _units(sentence: Sentence, place: int, number: _Number) -> Iterator[Variant]:
    if sentence[place] not in UNIT_WORDS:
        return
    before = sentence[number.start - 1]
    # One kilo, and a two kilo bag.
    one = (number.value == 1 and before != "point") or before in ("a", "an")
    for unit in UNITS:
        for names in unit:
            for name in (name for name in names if sentence.has(place, name)):
                end = place + len(name.split())
                short = names is unit.abbreviations
                spoken = (unit.singulars if one else unit.plurals) if short else names
                if short or not sentence.exact:
                    yield from (Variant(place, end, text) for text in spoken)
                if "gbp" not in unit.abbreviations or "£" not in sentence.written:
                    yield from (Variant(place, end, text, False) for text in unit.abbreviations)


def _without_signs(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    """20 C lacks its degree sign, and a format-1 model folder has 1/2 kg as "one two kg"."""
    start, end, _ = number
    if scale := {"c": "celsius", "f": "fahrenheit"}.get(sentence[end]):
        for text in ("degrees", f"degrees {scale}") if sentence[start - 1] not in LABELS else ():
            yield Variant(end, end + 1, text)
    if sentence.has(start, "one two") and "one two" in sentence.written:
        for unit in (unit for unit in UNITS if sentence[start + 2] in unit.abbreviations):
            for name in (*unit.singulars, *unit.abbreviations):
                yield Variant(start, start + 3, f"half {'an' if name[0] in 'ho' else 'a'} {name}")


def _prices(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    start, end, value = number
    unit = sentence[end]
    if not (names := _CENTS.get(unit.removesuffix("s"))):
        return
    cents = _number_at(sentence, end + 1 + (sentence[end + 1] == "and"))
    last = cents.end + (sentence[cents.end] in names)
    if not 0 < cents.value < 100 or is_counted(sentence.following(last)):
        return
    words = in_words(cents.value)
    texts = [f"{unit} {words}", *map(" ".join, product([unit, f"{unit} and"], [words], names))]
    yield from (Variant(end, last, text) for text in texts)
    if value < 100:
        yield Variant(start, last, in_pairs(value, cents.value))


def _decimals(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    start, end, value = number
    if sentence[end] != "point":
        return
    digits = ""
    while (word := sentence.following(end + 1 + len(digits))) in _DIGITS:
        digits += _DIGITS[word]
    last = end + 1 + len(digits)
    if digits and value == 0:
        yield Variant(start, end, "")
    elif digits == "5" and sentence[last] not in _SCALES:
        yield Variant(end, last, "and a half")
    elif len(digits) == 2 and value == 1 and sentence[last] in ("m", "metres", "meters"):
        for unit in ("metre", "meter"):
            yield Variant(end, last + 1, f"{unit} {in_words(int(digits))}")
    elif len(digits) == 2 and int(digits) and not is_counted(sentence.following(last)):
        if sentence[start - 1] in ("costs", "cost"):
            yield Variant(start, last, in_pairs(value, int(digits)))
        elif value < 24 and int(digits) in range(5, 60, 5):
            yield from (Variant(start, last, text) for text in _clock(value, int(digits)))


def _times(sentence: Sentence, number: _Number) -> Iterator[Variant]:
    start, end, hour = number
    if hour > 24 or sentence[start - 1] == "oh":
        return
    before, minutes = sentence[start - 1], _pair_at(sentence, end)
    minute, last = (minutes.value, minutes.end) if 0 < minutes.value < 60 else (0, end)
    following = sentence.following(last)
    if following in ("am", "pm"):
        part = "morning" if following == "am" else "afternoon" if hour % 12 < 6 else "evening"
        yield Variant(last, last + 1, f"{following[0]} m", audible=False)
        if hour != 12:
            for clock in [""] if minute else ["", "o'clock "]:
                yield Variant(last, last + 1, f"{clock}in the {part}")
        if minute and hour <= 12:
            yield from (Variant(start, last, text) for text in _clock(hour, minute))
        return
    if following == "o'clock":
        yield Variant(last, last + 1, "")
        yield Variant(last, last + 1, "o clock", audible=False)
        return
    if not minute and (told := _told_before(sentence, number)):
        first, hour, minute = told
        yield from (Variant(first, end, text) for text in _clock(hour, minute))
        return
    shown = re.search(rf"(?<!\d)0?{hour}([:.]){minute:02}(?!\d)", sentence.written)
    cued = before == "at" or sentence.has(start - 2, "it is") or before == "it's"
    whole_hour = before == "at" and hour <= 12 and following in ("", "in", "on", "every")
    worded = cued and (minute or whole_hour) and not is_counted(following)
    if shown or (worded and (before == "at" or not re.search(r"\d", sentence.written))):
        yield from (Variant(start, last, text) for text in _clock(hour, minute))
    if shown and shown[1] == "." and minute and before not in BEFORE_A_TIME - {"to", "about"}:
        yield Variant(start, last, f"{in_words(hour)} point {digit_by_digit(f'{minute:02}')}")


def _told_before(sentence: Sentence, hour: _Number) -> tuple[int, int, int] | None:
    """Where a time such as "a quarter to nine" starts, and its hour and minute."""
    link, place = sentence[hour.start - 1], hour.start - 2
    if link not in ("past", "to") or not 1 <= hour.value <= 12:
        return None
    if sentence[place] in ("half", "quarter"):
        minutes = 30 if sentence[place] == "half" else 15
        first = place - (sentence[place - 1] == "a")
    else:
        place -= (counted := sentence[place] == "minutes")
        first = place - (sentence[place - 1] == "twenty")
        minutes = _number_at(sentence, first).value
        ranged = not counted and sentence[first - 1] not in ("at", "is", "it's")  # from five to six
        if not 0 < minutes < 30 or (link == "to" and (ranged or (minutes % 5 and not counted))):
            return None
    return (
        (first, hour.value, minutes)
        if link == "past"
        else (first, hour.value - 1 or 12, 60 - minutes)
    )


def _clock(hour: int, minute: int) -> list[str]:
    """The ways to tell a time."""
    on_face = hour % 12 or 12
    if not minute:
        face = in_words(on_face)
        texts = [f"{face} o'clock", face]
        texts += {0: ["midnight"], 12: ["noon", "midday"], 24: ["midnight"]}.get(hour, [])
        return texts + ([f"{face} pm", f"{in_words(hour)} hundred"] if 12 < hour < 24 else [])
    texts = [in_pairs(hour, minute), in_pairs(on_face, minute)]
    texts += [f"{texts[1]} pm"] if hour > 12 else []
    links = ["past", "after"] if minute < 30 else ["past"] if minute == 30 else ["to"]
    face, away = in_words(on_face if minute <= 30 else on_face % 12 + 1), min(minute, 60 - minute)
    spans = {30: ["half"], 15: ["a quarter", "quarter"]}.get(away) or [
        f"{in_words(away)} minute{'s' * (away > 1)}",
        in_words(away),
    ]
    return texts + [f"{span} {link} {face}" for link in links for span in spans]


def _dates(sentence: Sentence, place: int) -> Iterator[Variant]:
    month = sentence[place]
    for day in range(31, 0, -1):
        ordinal, cardinal = in_words(day, "ordinal"), in_words(day)
        right = [f"the {ordinal} of {month}", f"{month} {ordinal}", f"{month} the {ordinal}"]
        clipped = [f"the {ordinal} {month}", f"{ordinal} of {month}", f"{ordinal} {month}"]
        for form in (*right, *clipped, f"{cardinal} {month}", f"{month} {cardinal}"):
            words = form.split()
            start = place - words.index(month)
            end = start + len(words)
            year = form == f"{month} {cardinal}" and (
                _pair_at(sentence, end).value >= 0 or is_counted(sentence.following(end))
            )
            if sentence.has(start, form) and not year:
                yield from (Variant(start, end, text) for text in right)
                return


def _temperatures(sentence: Sentence, place: int) -> Iterator[Variant]:
    word, scale = sentence[place], sentence[place + 1]
    if scale in ("celsius", "centigrade", "c"):
        for text in ("", " celsius", " centigrade", " c"):
            yield Variant(place, place + 2, word + text)
    elif scale in ("fahrenheit", "f"):
        for text in ("", " fahrenheit", " f"):
            yield Variant(place, place + 2, word + text)
    elif sentence[place - 1] in NUMBER_WORDS:
        yield Variant(place, place + 1, f"{word} celsius")
