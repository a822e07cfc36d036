"""An answer beside a response as the teacher wrote it, with only the real differences marked."""

from collections.abc import Iterator
from dataclasses import replace

from vivamark.base.edits import Difference, word_differences
from vivamark.corpus.records import Exercise
from vivamark.corpus.text import normalise
from vivamark.corpus.wording.respelling import respell


def written_differences(answer: str, written: str, exact: bool = False) -> list[Difference]:
    """The steps hold every word of the normalised answer and of `written`, in order.

    Two forms of the same thing are `same`, though their words differ. A figure is one step.
    """
    response, tokens = normalise(written), written.split()
    if not response:
        return word_differences(answer, written)
    owners = _owners(tokens, response)
    shown: list[Difference] = []
    first = used = 0  # the step of the last token, and the number of tokens so far
    for step in _steps(answer, Exercise("", (response,), written=(written,), exact=exact)):
        if not step.expected:
            shown.append(step)
        elif (owner := next(owners)) < used:
            shown[first:] = [_joined([*shown[first:], step], shown[first].expected)]
        else:
            first = len(shown)
            shown.append(replace(step, expected=" ".join(tokens[used : owner + 1])))
            used = owner + 1
    shown[first] = replace(shown[first], expected=" ".join([shown[first].expected, *tokens[used:]]))
    return shown


def _steps(answer: str, exercise: Exercise) -> Iterator[Difference]:
    """The respelt answer is what is compared, and the answer's own words are what is shown."""
    respelt = respell(answer, exercise)
    own = word_differences(answer, respelt)[::-1]
    for step in word_differences(respelt, exercise.responses[0]):
        while own and not own[-1].expected:
            yield replace(own.pop(), kind="same")
        yield replace(step, heard=own.pop().heard) if step.heard else step
    yield from (replace(step, kind="same") for step in reversed(own))


def _owners(tokens: list[str], response: str) -> Iterator[int]:
    """For each word of the response, the written token that it comes from."""
    spelt = [(word, place) for place, text in enumerate(tokens) for word in normalise(text).split()]
    places, owner = (place for _, place in spelt), 0
    for step in word_differences(" ".join(word for word, _ in spelt), response):
        owner = next(places) if step.heard else owner
        if step.expected:
            yield owner


def _joined(steps: list[Difference], expected: str) -> Difference:
    heard = " ".join(step.heard for step in steps if step.heard)
    if all(step.kind == "same" for step in steps):
        return Difference("same", heard, expected)
    return Difference("replaced" if heard else "missing", heard, expected)
