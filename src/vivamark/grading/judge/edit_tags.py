"""What to do with each word of an answer to make it right, as in GECToR's tags.

The end of the answer has a tag too, for a word that is missing there.
"""

from collections.abc import Iterator, Sequence

from vivamark.base.edits import word_differences
from vivamark.grading.judge.inflection import Forms, bases, forms

ARTICLES = ["a", "an", "the", "some", "any"]
PREPOSITIONS = "to for of in on at with from by about since than as".split()  # noqa: SIM905
AUXILIARIES = "am is are was were be do does did have has would will can".split()  # noqa: SIM905
_OTHER_SMALL_WORDS = """
    i me my you your he she his her it we they there this these that those what how much many not
    like i'm i'd it's don't doesn't didn't
""".split()  # noqa: SIM905
SMALL_WORDS = [*ARTICLES, *PREPOSITIONS, *AUXILIARIES, *_OTHER_SMALL_WORDS]

TAGS = [
    "keep",
    "other",
    "delete",
    "swap",
    *(f"inflect {form}" for form in Forms._fields),
    *(f"insert {word}" for word in SMALL_WORDS),
    *(f"replace {word}" for word in SMALL_WORDS),
]
"""In the order of the network's outputs. An insertion goes before its word."""


def tags_between(wrong: str, right: str) -> list[str]:
    said, wanted = wrong.split(), right.split()
    tags = ["keep"] * (len(said) + 1)
    for place in range(len(said) - 1):
        if said != wanted and wanted in apply_tag(said, place, "swap"):
            tags[place] = "swap"
            return tags
    place = 0
    for step in word_differences(wrong, right):
        if step.kind == "missing":
            tags[place] = f"insert {step.expected}"
        elif step.kind == "extra":
            tags[place] = "delete"
        elif step.kind == "replaced":
            tags[place] = _replacement(step.heard, step.expected)
        place += step.kind != "missing"
    return [tag if tag in TAGS else "other" for tag in tags]


def apply_tag(words: Sequence[str], place: int, tag: str) -> Iterator[list[str]]:
    """The sentences that a tag may stand for."""
    before, rest = list(words[:place]), list(words[place:])
    action, _, what = tag.partition(" ")
    if action == "insert":
        yield [*before, what, *rest]
    elif rest and action == "delete":
        yield before + rest[1:]
    elif rest and action == "replace":
        yield [*before, what, *rest[1:]]
    elif rest and action == "inflect":
        yield from ([*before, getattr(forms(base), what), *rest[1:]] for base in bases(rest[0]))
    elif len(rest) > 1 and action == "swap":
        yield [*before, rest[1], rest[0], *rest[2:]]


def _replacement(said: str, wanted: str) -> str:
    if wanted not in SMALL_WORDS:
        for base in bases(said):
            if wanted in (known := forms(base)):
                return f"inflect {Forms._fields[known.index(wanted)]}"
    return f"replace {wanted}"
