"""What the detectors read of a prompt or a response."""

import re
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import LCSseq

from vivamark.base.hesitations import is_hesitation
from vivamark.corpus.records import Exercise
from vivamark.corpus.text import normalise

_FUNCTION_WORDS = """
    a an the this that these those some any each all both few more most other such no not nor own
    same i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves what which who
    whom whose when where why how am is are was were be been being have has had having do does did
    doing can could will would shall should may might must and but if or because as until while so
    than then of at by for with about against between into through during before after above below
    to from up down in out on off over under again further once here there only too very just now
    i'm i've i'd i'll you're you've you'd you'll he's she's it's we're we've they're they've that's
    what's there's don't doesn't didn't isn't aren't wasn't weren't can't couldn't won't wouldn't
    haven't hasn't
"""
STOP_WORDS = frozenset(_FUNCTION_WORDS.split())
# One of these makes an answer of a question's own words.
_ANSWERING = {"yes", "yeah", "no", "not", "don't", "because", "same", "more", "both", "very"}

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
# "Read: ...", "Say you want: ...": such a prompt gives the words that the learner is to speak.
_DICTATION = re.compile(r"\s*(?:read|say|repeat|ask)\b[^:.?]{0,30}:\s*", re.IGNORECASE)
_OPTIONAL = re.compile(r"(?<![\w)])\?(?=[\w(])")
_CHOICE = re.compile(r"\(([^()|]*)[^()]*\)")


def spoken_words(text: str) -> list[str]:
    """Normalised words, without hesitations, "oh" and immediate repetitions."""
    words = (word for word in normalise(text).split() if word != "oh" and not is_hesitation(word))
    return [word for word, _ in groupby(words)]


def content_words(words: list[str]) -> list[str]:
    return [word for word in words if word not in STOP_WORDS]


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text.strip())


def exercise_prompt(exercise: Exercise) -> str:
    """English text for an exercise, whose own prompt may be in the learner's language."""
    if exercise.translation:
        text = _first_reading(exercise.translation)
        return text if _DICTATION.match(text) else f"Say: {text}"
    return f"Say: {exercise.responses[0]}" if exercise.responses else exercise.prompt


def _first_reading(pattern: str) -> str:
    """One sentence from a pattern such as `?please (open | shut) it`."""
    text, changes = _OPTIONAL.sub("", pattern), 1
    while changes:
        text, changes = _CHOICE.subn(r"\1", text)
    return " ".join(text.partition("|")[0].split())


def is_no_answer(prompt: str, response: list[str]) -> bool:
    """Whether a response is empty, or says the question again and nothing else."""
    if not response:
        return True
    if _DICTATION.match(prompt):
        return False
    asked, *parts = _questions(prompt)
    added = set(response).difference(asked)
    new_words = len(added - STOP_WORDS)
    if added & _ANSWERING or new_words > len(asked) // 8:
        return False

    def repeats(question: list[str]) -> bool:
        # A recogniser gets some words of a long echo wrong: a new word may stand for a lost one.
        lost = set(content_words(question)).difference(response)
        if new_words > min(len(lost), len(question) // 8):
            return False
        return LCSseq.similarity(question, response) >= 0.8 * len(question) > 0

    return any(map(repeats, (asked, *parts)))


@lru_cache(8192)
def _questions(prompt: str) -> list[list[str]]:
    """The words of a whole prompt, of its last sentence and of each question in it."""
    *opening, last = sentences(prompt)
    parts = [prompt, last, *(part for part in opening if part.endswith("?"))]
    return [spoken_words(part) for part in parts]
