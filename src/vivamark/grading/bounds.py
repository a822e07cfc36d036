"""How far a corpus's own grader may depart from the general judge.

A corpus knows its recogniser and its markers, but only for answers like those that it holds. So its
log odds for a text are kept between two bounds.
"""

import math

from rapidfuzz.distance import Levenshtein

from vivamark.corpus.records import Exercise
from vivamark.grading.error_kinds import contradicts
from vivamark.grading.features.comparison import Comparison
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.judge.opinion import Opinion

FREE = (-math.inf, math.inf)
UNJUDGED = -4.0
"""The log odds of an unlisted text that the judge has not read."""
CERTAIN = 20.0
# What one more label for than against this very answer is worth, in log odds.
_LABEL_WEIGHT = 6.0
_OTHER_MEANING = 0.1
# No lower: a recogniser garbles many right answers, and the corpus knows best which those are.
_JUST_REJECTED = -0.2
_TIE_BREAK = 0.01  # or all such scores would be equal, and no share of them could be referred
_MOST_MISHEARD_PHONES = 2


def verbatim_log_odds(
    found: Comparison, exercise: Exercise, opinion: Opinion | None, knowledge: Knowledge
) -> float:
    """For a text that is the learner's own words: the judge, and this answer's labels if any."""
    if found.listed:
        return CERTAIN
    lead = knowledge.memory.lead(found.text, exercise)
    return (opinion.log_odds if opinion else UNJUDGED) + _LABEL_WEIGHT * max(-2, min(lead, 2))


def bounds(
    found: Comparison, exercise: Exercise, opinion: Opinion | None, knowledge: Knowledge
) -> tuple[float, float]:
    if found.listed:
        return FREE
    general = verbatim_log_odds(found, exercise, opinion, knowledge)
    misheard = _may_be_misheard(found, exercise, knowledge)
    if opinion is None:
        return FREE if misheard else (-math.inf, general)
    if not knowledge.memory.covers(exercise):
        return general, math.inf if misheard else general
    vetoed = opinion.meaning < _OTHER_MEANING and not misheard
    return (-math.inf, max(general, _JUST_REJECTED + _TIE_BREAK * general)) if vetoed else FREE


def _may_be_misheard(found: Comparison, exercise: Exercise, knowledge: Knowledge) -> bool:
    """Whether it sounds like a right answer, to a corpus that has met a recogniser's errors."""
    if not knowledge.word_channel.counts:
        return False
    memory, phones = knowledge.memory, knowledge.lexicon.phones
    backed = (said for said in memory.said_to(exercise) if memory.lead(said, exercise) > 0)
    for right in (found.nearest, *backed):
        slips = Levenshtein.distance(phones(found.text)[::2], phones(right)[::2])
        if not slips or (slips <= _MOST_MISHEARD_PHONES and not contradicts(found.text, right)):
            return True
    return False
