"""Easy data augmentation (Wei and Zou, 2019) of prompts, with WordNet's synonyms."""

import random
from collections import defaultdict
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from vivamark.offtopic.text import STOP_WORDS

Synonyms = dict[str, list[str]]


def wordnet_synonyms(words: Iterable[str]) -> Synonyms:
    """For each content word that has any, the other one-word lemmas of its synsets."""
    folder = Path(str(distribution("wn").locate_file("wn/data/wordnet-3.0")))
    wanted = set(words) - STOP_WORDS
    found: dict[str, set[str]] = defaultdict(set)
    for path in folder.glob("data.*"):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):  # the licence
                continue
            # offset, file, part of speech, number of lemmas in hexadecimal, then lemma and sense
            *_, count, rest = line.split(" ", 4)
            listed = rest.lower().split(" ", 2 * int(count, 16))[:-1:2]
            lemmas = {lemma.partition("(")[0] for lemma in listed}
            for word in lemmas & wanted:
                found[word] |= {other for other in lemmas if other != word and other.isalpha()}
    return {word: sorted(others) for word, others in found.items() if others}


def easy_variant(
    words: list[str], synonyms: Synonyms, alpha: float, chance: random.Random
) -> list[str]:
    """Replace, insert, swap or delete a share `alpha` of the words, and at least one."""
    words = list(words)
    replaceable = [place for place, word in enumerate(words) if word in synonyms]
    operations = ["replace", "insert"] * bool(replaceable) + ["swap", "delete"] * (len(words) > 1)
    if not operations:
        return words
    count = max(1, round(alpha * len(words)))
    match chance.choice(operations):
        case "replace":
            for place in chance.sample(replaceable, min(count, len(replaceable))):
                words[place] = chance.choice(synonyms[words[place]])
        case "insert":
            for word in [words[place] for place in chance.choices(replaceable, k=count)]:
                words.insert(chance.randint(0, len(words)), chance.choice(synonyms[word]))
        case "swap":
            for _ in range(count):
                first, second = chance.sample(range(len(words)), 2)
                words[first], words[second] = words[second], words[first]
        case "delete":
            for _ in range(min(count, len(words) - 1)):
                words.pop(chance.randrange(len(words)))
    return words
