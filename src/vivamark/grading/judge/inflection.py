"""The forms of English nouns and verbs."""

import re
from typing import NamedTuple

# Base, past and, if it differs, past participle.
_VERBS = """
    be was been, beat beat beaten, become became become, begin began begun, bite bit bitten,
    blow blew blown, break broke broken, bring brought, build built, buy bought, catch caught,
    choose chose chosen, come came come, cost cost, cut cut, dig dug, do did done, draw drew drawn,
    drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt,
    fight fought, find found, fly flew flown, forbid forbade forbidden, forget forgot forgotten,
    forgive forgave forgiven, freeze froze frozen, get got, give gave given, go went gone,
    grow grew grown, hang hung, have had, hear heard, hide hid hidden, hit hit, hold held,
    hurt hurt, keep kept, know knew known, lay laid, lead led, leave left, lend lent, let let,
    lose lost, make made, mean meant, meet met, pay paid, put put, quit quit, read read,
    ride rode ridden, ring rang rung, rise rose risen, run ran run, say said, see saw seen,
    sell sold, send sent, set set, shake shook shaken, shine shone, shoot shot, show showed shown,
    shut shut, sing sang sung, sink sank sunk, sit sat, sleep slept, speak spoke spoken,
    spend spent, split split, stand stood, steal stole stolen, stick stuck, sweep swept,
    swim swam swum, take took taken, teach taught, tear tore torn, tell told, think thought,
    throw threw thrown, understand understood, wake woke woken, wear wore worn, win won,
    withdraw withdrew withdrawn, write wrote written
"""
_PASTS = {base: (rest[0], rest[-1]) for base, *rest in map(str.split, _VERBS.split(","))}
_THIRD_PERSON = {"be": "is", "have": "has"}
_PLURALS = {
    "child": "children", "man": "men", "woman": "women", "person": "people", "foot": "feet",
    "tooth": "teeth", "mouse": "mice", "goose": "geese", "sheep": "sheep", "fish": "fish",
    "knife": "knives", "wife": "wives", "life": "lives", "leaf": "leaves", "loaf": "loaves",
    "shelf": "shelves", "wolf": "wolves", "half": "halves", "thief": "thieves", "scarf": "scarves",
    "policeman": "policemen",
}  # fmt: skip
_BASES = (
    {form: base for base, forms in _PASTS.items() for form in forms}
    | {form: base for base, form in (_THIRD_PERSON | _PLURALS).items()}
    | dict.fromkeys(["am", "are", "were"], "be")
)
_DOUBLING = re.compile(r"(?:[^aeiou]*[aeiou][bdgmnprt]|begin|forget|prefer|quit)")
_ENDINGS = [
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"),
    ("ing", ""), ("ing", "e"),
]  # fmt: skip


class Forms(NamedTuple):
    """Any word gets them all: only its sentence shows whether it is a noun or a verb."""

    base: str
    third_person: str
    past: str
    participle: str
    gerund: str
    plural: str


def regular_forms(base: str) -> Forms:
    """By the rules alone, as a learner may make them: "buyed", "childs"."""
    stem = base + base[-1] if _DOUBLING.fullmatch(base) else base
    if re.search("[^aeiou]y$", base):
        with_s, past = f"{base[:-1]}ies", f"{base[:-1]}ied"
    else:
        with_s = base + ("es" if re.search("(s|x|z|ch|sh|^go|^do|ato)$", base) else "s")
        past = f"{stem.removesuffix('e')}ed"
    gerund = re.sub("(?<=.[^aeo])e$", "", stem) + "ing"
    return Forms(base, with_s, past, past, gerund, with_s)


def forms(base: str) -> Forms:
    regular = regular_forms(base)
    past, participle = _PASTS.get(base, (regular.past, regular.past))
    third_person = _THIRD_PERSON.get(base, regular.third_person)
    plural = _PLURALS.get(base, regular.plural)
    return Forms(base, third_person, past, participle, regular.gerund, plural)


def bases(word: str) -> list[str]:
    """What the word may be a form of, rightly or wrongly. Some of the guesses are no words."""
    stripped = [word.removesuffix(end) + rest for end, rest in _ENDINGS if word.endswith(end)]
    undoubled = [stem[:-1] for stem in stripped if stem[-2:-1] == stem[-1:]]
    regular = [one for one in (*stripped, *undoubled) if len(one) > 1]
    regular = [one for one in regular if word in regular_forms(one)]
    irregular = [_BASES[one] for one in (word, *regular) if one in _BASES]
    return list(dict.fromkeys([*irregular, *regular, word]))
