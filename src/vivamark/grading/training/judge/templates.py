"""Reads the exercises of recipes/judge, whose README explains the notation, and draws sentences."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from vivamark.base.phonetics.pronunciation import dictionary
from vivamark.grading.judge.inflection import forms

_PHRASE = re.compile(r"<(\w+)>")
_SLOT = re.compile(r"\{([a-z]+)(2?)(?:\.(\w+))?\}")
_CHOICE = re.compile(r"\(([^()]*)\)")
_OPTIONAL = re.compile(r"(?<![^\s(|])\?([\w']+)")
_ERROR = re.compile(r"\[([^>\]]*)>([^\]]*)\]")
_VERB_FORMS = {"s": "third_person", "ed": "past", "en": "participle", "ing": "gerund"}

Values = dict[str, str]
"""The value of each slot, such as `city` and `city2`, that has been drawn so far."""


@dataclass(frozen=True)
class Template:
    """`kind` is the mark of its first line, and `lines` are its patterns by their mark."""

    kind: str
    prompts: list[str]
    lines: Mapping[str, list[str]]


def read_templates(paths: Iterable[Path]) -> Iterator[Template]:
    for path in paths:
        for block in path.read_text(encoding="utf-8").split("\n\n"):
            first, *rest = block.strip().splitlines()
            lines: dict[str, list[str]] = defaultdict(list)
            for line in rest:
                lines[line[0]] += line[2:].split(" ; ")
            if first[0] != "#":
                yield Template(first[0], first[2:].split(" ; "), lines)


def slots_in(pattern: str) -> list[str]:
    return [name + second for name, second, *_ in _SLOT.findall(pattern)]


class Writer:
    """Draws sentences from patterns. `words` is the content of words.yaml."""

    def __init__(self, words: Mapping[str, Any], chance: Random) -> None:
        self.words, self._chance = words, chance

    def write(self, pattern: str, values: Values) -> str:
        """Slots that `values` lacks are drawn, and added to it."""
        return _with_articles(self._fill(pattern, values))

    def write_error(self, pattern: str, values: Values) -> tuple[str, str]:
        """The wrong and the right form of a pattern with `[wrong>right]` in it."""
        text = self._fill(pattern, values)
        return _with_articles(_ERROR.sub(r"\1", text)), _with_articles(_ERROR.sub(r"\2", text))

    def pick(self, name: str) -> str:
        """From one of the lists of words.yaml."""
        return self._choose(self._chance.choice(self.words[name]))

    def draw(self, slot: str, values: Values) -> str:
        """A value that no slot has."""
        choices = self.words["slots"][slot.removesuffix("2")]
        return self._chance.choice(
            [one for one in choices if one not in values.values()] or choices
        )

    def _fill(self, pattern: str, values: Values) -> str:
        while _PHRASE.search(pattern):
            pattern = _PHRASE.sub(lambda match: self.words["phrases"][match[1]], pattern)

        def value(match: re.Match[str]) -> str:
            slot = match[1] + match[2]
            if slot not in values:
                values[slot] = self.draw(slot, values)
            words = self._choose(values[slot]).split()
            if match[3] == "pl":
                words[-1] = forms(words[-1]).plural
            elif match[3]:
                words[0] = getattr(forms(words[0]), _VERB_FORMS[match[3]])
            return " ".join(words)

        return _SLOT.sub(value, self._choose(pattern))

    def _choose(self, pattern: str) -> str:
        pattern = _OPTIONAL.sub(r"(\1|)", pattern)
        while match := _CHOICE.search(pattern):
            chosen = self._chance.choice(match[1].split("|"))
            pattern = pattern[: match.start()] + chosen + pattern[match.end() :]
        return " ".join(pattern.split())


def _with_articles(text: str) -> str:
    """With "an" for "a" before a vowel sound."""

    def article(match: re.Match[str]) -> str:
        sounds = dictionary().get(match[1], [match[1].upper()])[0]
        return "an" if sounds[0] in "AEIOU" else "a"

    return re.sub(r"(?<![\w'])a(?= (\w+))", article, " ".join(text.split()))
