"""Says why a response was rejected, in words that a learner understands."""

from vivamark.base.edits import Difference, word_differences

NO_SPEECH = "no speech"
TOO_LONG = "too long for an answer to this prompt"
UNKNOWN_WORDS = "none of the words was understood"
OFF_TOPIC = "does not answer the prompt"
UNCLEAR = "not heard clearly enough; please say it again"
MOST_CORRECTIONS = 3


def explain(heard: str, nearest: str, off_topic: bool = False) -> str:
    """The corrections that turn `heard` into `nearest`, unless the two have little in common."""
    steps = word_differences(heard, nearest)
    runs = _runs_of_errors(steps)
    if not runs:
        return UNCLEAR
    errors = sum(len(run) for run in runs)
    only_incomplete = all(step.kind == "missing" for run in runs for step in run)
    if errors > 1 and not only_incomplete and (off_topic or 3 * errors > 2 * len(steps)):
        return OFF_TOPIC
    corrections = list(dict.fromkeys(_correction(run) for run in runs))
    more = ["and more"] if len(corrections) > MOST_CORRECTIONS else []
    return "; ".join(corrections[:MOST_CORRECTIONS] + more)


def _runs_of_errors(steps: list[Difference]) -> list[list[Difference]]:
    runs: list[list[Difference]] = [[]]
    for step in steps:
        if step.kind == "same":
            runs.append([])
        else:
            runs[-1].append(step)
    return [run for run in runs if run]


def _correction(run: list[Difference]) -> str:
    heard = " ".join(step.heard for step in run if step.heard)
    expected = " ".join(step.expected for step in run if step.expected)
    if not heard:
        return f'"{expected}" is missing'
    if not expected:
        return f'leave out "{heard}"'
    return f'"{expected}", not "{heard}"'
