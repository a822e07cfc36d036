"""What a teacher writes under Response: several answers, alternatives and optional words."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod

from vivamark.errors import InputError

MAX_NESTING = 20

_ESCAPED = r"\\[\W_]"
_SPECIAL = re.compile(r"[\\;|()\[\]]|(?<!\d)/|/(?!\d)|\?(?=[\w(\[£$€])")
_GAP = re.compile(
    r"(?<= )(?:\.\.\.|…)|(?<!\\)_(?=_)|(?<!\\)[\[(<](?:your \w+|name|age|city|country)[\])>]"
)
_NOTE = re.compile(r"[.?!] \((?!please|thank)[^|/()]*\)$", re.IGNORECASE)
_OR = re.compile(r"(?<=[.?!]) (?:OR|[Oo]r:) ")
# A slash that belongs to what is said, as in 1/2 or km/h.
_SPOKEN_SLASH = r"\d/\d|[£$€][\d.]+/(?=[a-z])|\b(?:km/h|m/s|and/or)\b"
_PATTERN_TOKEN = re.compile(
    rf"(?P<optional>(?<![^\s(\[|])\?(?=[\w(\[£$€]))|(?P<gap>\s+|[,.!?](?!\w))"
    rf"|(?P<escaped>{_ESCAPED})|{_SPOKEN_SLASH}|."
)
_CLOSERS = {"(": ")", "[": "]"}
# Spaces and commas that stay behind when an optional word goes.
_LEFT_OVER = re.compile(r"^, ?|[, ]+(?=[,.!?](?: |$))|,$")
_LIST_MARK = re.compile(r"^(?:[-–•*]\s+|•|\(?(?:\d{1,2}|[a-z])[.)]\s+)")
_SEPARATOR = re.compile(rf"{_ESCAPED}|{_SPOKEN_SLASH}|[()\[\];]|\s/\s*|/\s+|/")
_CONNECTIVE = re.compile(r"(?:and|but|so|however|therefore|then|otherwise|instead)\b")
_FUNCTION_WORDS = re.compile(
    r"(?:(?:i|you|he|she|it|we|they|am|is|are|can|could|may|will|would|a|an|the)\b\W*)+", re.I
)
_HOW_TO_WRITE = (
    "Give each whole answer a row of its own, write alternatives as (bus | train), "
    "or put \\ before a sign that belongs to the answer."
)

# A pattern is a choice among sequences, whose items are text or patterns.
_Choice = list[list["str | _Choice"]]


def escape(answer: str) -> str:
    """The cell that stands for this one answer."""
    cell = _GAP.sub(r"\\\g<0>", _SPECIAL.sub(r"\\\g<0>", answer))
    return _OR.sub(r"\\\g<0>", cell)


def split_answers(cell: str) -> list[str]:
    """The answers on lines of their own, or with a slash or a semicolon between them."""
    lines = [line.strip() for line in _OR.sub("\n", cell).splitlines() if line.strip()]
    if len(lines) > 1 and all(map(_LIST_MARK.match, lines)):
        lines = [_LIST_MARK.sub("", line) for line in lines]
    elif any(line.endswith(",") for line in lines[:-1]) or _is_one_sentence(lines):
        raise InputError(
            "may be one answer on several lines, or several answers. Take the line breaks out, "
            "or give each answer a row of its own."
        )
    return [answer for line in lines for answer in _split_line(line)]


class Pattern:
    """(a | b) is a choice, and ?a, ?(a b), (a) and [a] are optional.

    `count` is known before any sentence is made, so that too many can be refused at once.
    """

    __slots__ = ("_choice", "count")

    def __init__(self, text: str) -> None:
        plain = not _SPECIAL.search(text)
        self._choice: _Choice = [[text]] if plain else _parse(_PATTERN_TOKEN.finditer(text), "", 0)
        self.count = 1 if plain else _count(self._choice)

    def sentences(self) -> list[str]:
        sentences = [" ".join(text.split()) for text in _texts(self._choice)]
        if self.count == 1:
            return sentences
        return list(dict.fromkeys(_LEFT_OVER.sub("", sentence) for sentence in sentences))


def _split_line(line: str) -> list[str]:
    if gap := _GAP.search(line):
        raise InputError(f"has a gap to fill. List whole answers, or write \\{gap[0]}.")
    if _NOTE.search(line):
        raise InputError("may end in a note. Move it to another column, or write ?(…) if optional.")
    if ";" not in line and "/" not in line:
        return [line]
    parts, start, depth = [], 0, 0
    for match in _SEPARATOR.finditer(line):
        sign = match[0].strip()
        depth += (sign in _CLOSERS) - (sign in _CLOSERS.values())
        if depth > 0 or sign not in (";", "/"):
            continue
        if match[0] == "/" and not line[: match.start()].endswith((".", "?", "!")):
            raise InputError(f"has a slash between two words. {_HOW_TO_WRITE}")
        parts.append(line[start : match.start()].strip())
        start = match.end()
    parts = [part for part in (*parts, line[start:].strip()) if part]
    if len(parts) > 1 and (_is_one_sentence(parts) or _has_fragment(parts)):
        raise InputError(f"may be one answer or several. {_HOW_TO_WRITE}")
    return parts


def _is_one_sentence(parts: list[str]) -> bool:
    """Whether the parts go on from each other, as in "It rained; we stayed in."."""
    if len(parts) < 2 or parts[0].endswith((".", "?", "!")):
        return False
    punctuated = parts[0][0].isupper() and parts[-1][0].islower() and parts[-1][-1] in ".?!"
    return (punctuated and " " in parts[0]) or any(map(_CONNECTIVE.match, parts[1:]))


def _has_fragment(parts: list[str]) -> bool:
    """Whether a part may only replace some words of another, as in "I go by bus / train"."""
    words = [re.findall(r"[\w'’]+", part.lower()) for part in parts]
    longest = max(words, key=len)
    for part, own in zip(parts, words, strict=True):
        if _FUNCTION_WORDS.fullmatch(part) and not _FUNCTION_WORDS.fullmatch(" ".join(longest)):
            return True
        continues = parts[0][0].isupper() and part[0].islower()
        short = len(own) * (1.5 if continues else 3) <= len(longest)
        if short and not any(w[:5] == other[:5] for w in own[-1:] for other in longest):
            return True
    return False


def _parse(tokens: Iterator[re.Match[str]], closer: str, depth: int) -> _Choice:
    if depth > MAX_NESTING:
        raise InputError(f"has brackets within brackets past the limit of {MAX_NESTING}.")
    choice: _Choice = [[]]
    optional: list[str | _Choice] | None = None  # the word that follows a ?
    for match in tokens:
        token = match[0]
        if token == closer:
            return choice
        if token in _CLOSERS.values():
            raise InputError(f'has a "{token}" that closes nothing. Remove it, or write \\{token}.')
        if token == "|" or (token == "/" and closer):
            choice.append([])
            optional = None
        elif match["gap"]:
            choice[-1].append(token)
            optional = None
        elif match["optional"]:
            optional = []
            choice[-1].append([optional, []])
        elif token in _CLOSERS:
            inner = _parse(tokens, _CLOSERS[token], depth + 1)
            if token == "[":
                inner = [[], *inner]
            elif len(inner) == 1 and optional is None:
                inner = [*inner, []]
            (choice[-1] if optional is None else optional).append(inner)
        else:
            text = token[-1] if match["escaped"] else token
            (choice[-1] if optional is None else optional).append(text)
    if closer:
        raise InputError(f'lacks a "{closer}". Add it, or put \\ before the opening bracket.')
    return choice


def _count(choice: _Choice) -> int:
    return sum(prod(_count(item) for item in items if isinstance(item, list)) for items in choice)


def _texts(choice: _Choice) -> Iterator[str]:
    for items in choice:
        options = ([item] if isinstance(item, str) else _texts(item) for item in items)
        yield from map("".join, product(*options))
