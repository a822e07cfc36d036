"""Says why a response was rejected, in words that a learner understands, and that are true."""

from vivamark.base.edits import word_differences
from vivamark.grading.error_kinds import Error, Kind, errors_in
from vivamark.grading.judge.opinion import SURELY_WRONG, Meaning, Opinion

NO_SPEECH = "no speech"
TOO_LONG = "too long for an answer to this prompt"
UNKNOWN_WORDS = "none of the words was understood"
OFF_TOPIC = "does not answer the prompt"
UNCLEAR = "not heard clearly enough; please say it again"
UNEXPECTED = "not one of the expected answers"
MISTAKE = "grammar: the sentence has a mistake"
OTHER_MEANING = "other meaning: this is not what was asked for"
ADDED = "other meaning: something is added that does not belong"
INCOMPLETE = "incomplete: a part of the answer is missing"
MOST_CORRECTIONS = 3


def against_exact_words(heard: str, wanted: str, off_topic: bool = False) -> str:
    """Where the very words were asked for, every difference is an error."""
    return _too_far(heard, wanted, off_topic) or _named(errors_in(heard, wanted))


def against_nearest(heard: str, nearest: str, off_topic: bool = False) -> str:
    """Without the judge nothing is known to be an error, only to differ."""
    return _too_far(heard, nearest, off_topic) or _differing(heard, nearest)


def by_the_judge(heard: str, nearest: str, opinion: Opinion) -> str:
    """`heard` may have been brought nearer to the right form, where the sound left doubt."""
    if heard == (opinion.correction or nearest):
        return UNCLEAR
    if opinion.good_alone and opinion.meaning >= SURELY_WRONG:
        return _differing(heard, opinion.correction) if opinion.correction else UNEXPECTED
    if opinion.correction:
        return _named([_as_judged(one, opinion) for one in errors_in(heard, opinion.correction)])
    if opinion.meaning >= SURELY_WRONG:
        return MISTAKE if opinion.language < SURELY_WRONG else UNEXPECTED
    errors = errors_in(heard, nearest)
    if [error.kind for error in errors] == [Kind.INCOMPLETE]:
        return _named(errors)
    if opinion.likeliest == Meaning.ADDED and not any(error.expected for error in errors):
        return _named([error._replace(kind=Kind.OTHER_MEANING) for error in errors])
    return {
        Meaning.INCOMPLETE: INCOMPLETE,
        Meaning.ADDED: ADDED,
        Meaning.UNRELATED: OFF_TOPIC,
    }.get(opinion.likeliest, OTHER_MEANING)


def _as_judged(error: Error, opinion: Opinion) -> Error:
    """What may be good English has no error of language, and a paraphrase none of meaning."""
    if opinion.language >= SURELY_WRONG or opinion.good_alone:
        return error if error.kind.of_meaning else error._replace(kind=Kind.OTHER_MEANING)
    if opinion.meaning > 0.5 and error.kind == Kind.OTHER_MEANING:
        return error._replace(kind=Kind.WORD_CHOICE if error.expected else Kind.GRAMMAR)
    return error


def _too_far(heard: str, nearest: str, off_topic: bool) -> str:
    """A reason if there is nothing to correct, or too little in common for corrections."""
    steps = word_differences(heard, nearest)
    wrong = [step for step in steps if step.kind != "same"]
    only_incomplete = all(step.kind == "missing" for step in wrong)
    if len(wrong) > 1 and not only_incomplete and (off_topic or 3 * len(wrong) > 2 * len(steps)):
        return OFF_TOPIC
    return "" if wrong else UNCLEAR


def _differing(heard: str, expected: str) -> str:
    return f"{UNEXPECTED}: {_listed(list(map(_correction, errors_in(heard, expected))))}"


def _named(errors: list[Error]) -> str:
    return _listed([f"{error.kind}: {_correction(error)}" for error in errors])


def _listed(corrections: list[str]) -> str:
    corrections = list(dict.fromkeys(corrections))
    more = ["and more"] if len(corrections) > MOST_CORRECTIONS else []
    return "; ".join(corrections[:MOST_CORRECTIONS] + more)


def _correction(error: Error) -> str:
    if not error.heard:
        return f'"{error.expected}" is missing'
    if not error.expected:
        return f'leave out "{error.heard}"'
    return f'"{error.expected}", not "{error.heard}"'
