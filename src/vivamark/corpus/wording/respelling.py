"""Puts an answer into the teacher's wording, wherever the two differ only in form."""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from vivamark.corpus.records import Exercise
from vivamark.corpus.wording.contractions import is_participle
from vivamark.corpus.wording.politeness import dispensable, is_request, plainer
from vivamark.corpus.wording.readings import analyse
from vivamark.corpus.wording.sentence import Sentence, Variant
from vivamark.corpus.wording.spellings import without_accents

SHORTLIST = 20
"""How many responses, the most alike in spelling, an answer is tried against."""
_NEAREST_FEW = 3
_MOST_EDITS = 10
_LONGEST_ANSWER = 10_000  # letters

_Place = tuple[int, int]  # in the response and in the answer


def is_listed(answer: str, exercise: Exercise) -> bool:
    """Whether a normalised answer is one of the responses, in any form."""
    return respell(answer, exercise) in exercise.responses


@lru_cache(maxsize=30_000)
def respell(answer: str, exercise: Exercise) -> str:
    """The listed response that a normalised answer is a form of.

    Any other answer keeps its own words wherever it really differs from the nearest response, so
    that no correction is about mere form. It never turns into a listed response that way.
    """
    if not answer or answer in exercise.responses or len(answer) > _LONGEST_ANSWER:
        return answer
    cores = [answer] if exercise.exact else plainer(answer)
    alike = process.extract(cores[-1], exercise.responses, scorer=fuzz.ratio, limit=SHORTLIST)
    listed = [analyse(text, exercise.written[row], exercise.exact) for text, _, row in alike]

    def fit(core: str, sentence: Sentence, variants: Sequence[Variant], edits: int) -> str | None:
        response = " ".join(sentence.words)
        if core != answer and not is_request(response):
            return None
        if not exercise.exact and ("please" in response or "excuse me" in response):
            moved = answer.count("please") > core.count("please")
            variants = [*variants, *dispensable(sentence, said_please=moved)]
        return _in_wording_of(sentence, variants, core, edits)

    for core in cores:
        for sentence, variants in listed:
            if response := fit(core, sentence, variants, 0):
                return response

    def distance(text: str) -> int:
        return min((Levenshtein.distance(text.split(), one.words) for one, _ in listed), default=0)

    edits = min(distance(answer) - 1, _MOST_EDITS)
    partly = (
        fit(core, sentence, variants, edits)
        for core in dict.fromkeys([answer, cores[-1]])
        for sentence, variants in listed[: _NEAREST_FEW if edits > 0 else 0]
    )
    return min(
        [answer, *(one for one in partly if one and one not in exercise.responses)], key=distance
    )


def _in_wording_of(
    sentence: Sentence, variants: Sequence[Variant], answer: str, most_edits: int
) -> str | None:
    """The answer with the response's own words for each variant, if few enough edits remain.

    A breadth-first search for the alignment with the fewest word edits, in which a variant is
    free. So a passage with any number of variants takes time in proportion to its length.
    """
    said, plain = answer.split(), without_accents(answer).split()
    wanted = [without_accents(word) for word in sentence.words]
    starting: dict[int, list[tuple[Variant, list[str]]]] = defaultdict(list)
    for variant in variants:
        starting[variant.start].append((variant, variant.text.split()))

    goal = len(wanted), len(said)
    reached: dict[_Place, tuple[_Place, Sequence[str]]] = {}
    queue: deque[tuple[int, _Place, _Place, Sequence[str]]] = deque([(0, (0, 0), (0, 0), ())])
    while queue and goal not in reached:
        edits, place, origin, words = queue.popleft()
        if place in reached or place[0] > goal[0] or place[1] > goal[1]:
            continue
        reached[place] = origin, words
        i, j = place
        for variant, other in starting.get(i, ()):
            end = j + len(other)
            own = sentence.words[i : variant.end]
            if plain[j:end] == other and (
                not most_edits or _holds(variant, own, wanted[variant.end :][:1], plain[end:][:1])
            ):
                queue.appendleft((edits, (variant.end, end), place, own))
        if wanted[i : i + 1] == plain[j : j + 1]:
            queue.appendleft((edits, (i + 1, j + 1), place, sentence.words[i : i + 1]))
        if edits < most_edits:
            queue.append((edits + 1, (i + 1, j + 1), place, said[j : j + 1]))
            queue.append((edits + 1, (i, j + 1), place, said[j : j + 1]))
            queue.append((edits + 1, (i + 1, j), place, ()))
    if goal not in reached:
        return None
    pieces, place = [], goal
    while place != (0, 0):
        place, words = reached[place]
        pieces.append(words)
    return " ".join(word for words in reversed(pieces) for word in words)


def _holds(variant: Variant, own: Sequence[str], wanted: list[str], said: list[str]) -> bool:
    """Whether a variant is safe in an answer that differs, given the next word of each.

    The "he's" of "he's tall" is not the "he has" of "he has gone".
    """
    if not variant.audible or wanted == said:
        return True
    words = [*own, *variant.text.split()]
    if any(word.endswith(("'s", "'d")) for word in words) and said and wanted:
        return is_participle(said[0]) == is_participle(wanted[0])
    return bool(said) and len(words) > 2
