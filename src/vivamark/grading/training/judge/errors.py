"""Makes the errors that learners make, in a sentence whose words have Penn Treebank tags."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from vivamark.corpus.wording.vocabulary import word_set
from vivamark.grading.judge.edit_tags import AUXILIARIES, PREPOSITIONS
from vivamark.grading.judge.inflection import Forms, bases, forms, regular_forms

_BE = word_set("am is are was were")
_MODALS = word_set("can cannot could may must shall should will would")
_SUBJECTS = word_set("i you he she it we they")
_OWNERS = word_set("my your his her our their")
_SINGULAR = word_set("a an one this that another every each")
# Nouns that are right with an article and without, and in either number.
_UNCOUNTED = word_set(
    "tea coffee milk water juice lemonade chocolate wine beer rice pasta fish chicken cheese bread "
    "soup pizza cream salad beef sushi cake yoghurt fruit curry spaghetti pork toast sugar salt "
    "pepper butter ice ketchup lemon garlic honey mustard vinegar food help time work school "
    "homework money music breakfast lunch dinner fever toothache ache flu quarter half little bit "
    "lot hundred information luggage baggage wifi internet heating conditioning piano guitar "
    "violin drums flute trumpet cello saxophone class university church hospital town weather "
    "traffic grass rubbish trash garbage laundry shopping size small medium large sport pie one"
)
_NO_PLURAL = word_set(
    "information homework money luggage bread music advice furniture help weather"
)
_FLOATING = word_set(
    "please now today usually often also just really already still sometimes always normally only "
    "then here yes no up on off out back down not ever first yesterday tomorrow tonight well again "
    "too so very and but thanks sorry all both"
)
_PAST_TIMES = word_set("yesterday ago last")
_ALIKE = [
    word_set("in at"),
    word_set("in on"),
    word_set("of about"),
    word_set("on about"),
    word_set("of from"),
]
_CONFUSIONS = {
    "i": "me my", "me": "i my", "my": "me mine i", "he": "him his", "she": "her", "his": "he him",
    "we": "us our", "us": "we", "our": "us we", "they": "them their", "your": "you yours",
    "them": "they", "him": "he", "these": "this", "those": "that", "much": "many", "many": "much",
    "make": "do", "tell": "say speak", "say": "tell", "speak": "say", "some": "something",
    "there": "it", "than": "as that then", "who": "which what", "which": "who whose", "how": "what",
    "what": "how", "where": "who were", "well": "good", "good": "well", "very": "much", "not": "no",
    "no": "not", "another": "other others", "an": "a", "a": "an", "too": "to much", "is": "has",
    "am": "have", "get": "become", "want": "will wants wont", "would": "will want", "any": "a",
}  # fmt: skip
_STRAY = "a the to of for is it do am are have be in at with like want can that me some".split()  # noqa: SIM905


@dataclass(frozen=True)
class Place:
    """A word, with the words and tags around it. Beyond the sentence they are empty."""

    words: Sequence[str]
    tags: Sequence[str]
    index: int

    def word(self, offset: int = 0) -> str:
        return self._at(self.words, offset)

    def tag(self, offset: int = 0) -> str:
        return self._at(self.tags, offset)

    def _at(self, items: Sequence[str], offset: int) -> str:
        return items[self.index + offset] if 0 <= self.index + offset < len(items) else ""

    def head(self) -> "Place":
        """The last noun of the phrase that this word begins."""
        end = 1
        while self.tag(end).startswith(("JJ", "NN")) and self.tag(end + 1).startswith("NN"):
            end += 1
        return Place(self.words, self.tags, self.index + end)

    def determiner(self) -> "Place":
        """The word before this noun's adjectives."""
        start = -1
        while self.tag(start).startswith(("JJ", "NN")):
            start -= 1
        return Place(self.words, self.tags, self.index + start)


# Each gives what a learner may say in place of the word.


def _articles(at: Place) -> Iterator[str]:
    word, head = at.word(), at.head()
    counted = head.tag() == "NN" and head.word() not in _UNCOUNTED
    has_subject = at.index == 0 and (head.word(1) in _BE or head.word(1) == "of")
    if word in ("a", "an", "the") and (at.index or has_subject) and counted:
        yield from ("", "")
    if word in ("a", "an"):
        yield "an" if word == "a" else "a"
    if word == "some" and head.tag() == "NNS":
        yield "a"
    if word in _OWNERS or (at.tag() == "CD" and head.tag() == "NNS" and at.tag(-1) != "CD"):
        yield f"{'the' if word in _OWNERS else 'a'} {word}"
    if at.tag(-1) == "IN" and at.tag() == "NN" and at.word(-1) in ("by", "on", "at"):
        yield from (f"the {word}", f"a {word}")
    if word in _NO_PLURAL and at.tag(-1).startswith(("VB", "IN")):
        yield f"a {word}"
    if at.tag(-1).startswith("VB") and at.tag() in ("JJ", "NNS") and head.tag() != "NN":
        yield f"a {word}"


def _article_with_a_name(at: Place) -> Iterator[str]:
    if at.tag() == "NNP" and (not at.index or at.tag(-1).startswith(("IN", "TO", "VB"))):
        yield f"the {at.word()}"


def _negation(at: Place) -> Iterator[str]:
    """Stands for "do not" and its verb."""
    if at.word() in ("do", "does") and at.word(1) == "not" and at.tag(2) == "VB" and at.index:
        verb = at.word(2) if at.word() == "do" else forms(at.word(2)).third_person
        yield from (f"{verb} not", f"{verb} not", f"not {verb}", f"no {verb}")


def _number(at: Place) -> Iterator[str]:
    word, before = at.word(), at.determiner()
    if at.tag(1).startswith("NN"):
        return
    if at.tag() == "NNS":
        base = next((one for one in bases(word) if forms(one).plural == word), word)
        counted = before.tag() == "CD" or before.word() in ("these", "those", "many")
        bare = before.tag().startswith(("VB", "IN")) or before.word() in ("some", "any")
        if counted or (bare and base not in _UNCOUNTED):
            yield base
        yield regular_forms(base).plural
    elif (
        word in _NO_PLURAL
        or (at.tag() == "NN" and before.word() in _SINGULAR)
        or (at.tag() == "NN" and at.word(-1) in ("by", "on", "at"))
    ):
        yield forms(word).plural
    if word == "this" and at.head().tag() == "NN":
        yield "these"


def _verb(at: Place) -> Forms:
    return forms(next((one for one in bases(at.word()) if at.word() in forms(one)), at.word()))


def _agreement(at: Place) -> Iterator[str]:
    word = at.word()
    others = {"am": "is are", "is": "are be", "are": "is", "was": "were", "were": "was"}
    if word in others:
        yield from others[word].split()
    elif at.tag() == "VBZ":
        yield _verb(at).base
    elif at.tag() == "VBP":
        yield forms(word).third_person


def _verb_form(at: Place) -> Iterator[str]:
    word, tag, verb = at.word(), at.tag(), _verb(at)
    earlier = set(at.words[max(0, at.index - 4) : at.index])
    if tag == "VB" and earlier & {*_MODALS, "to", "do", "does", "did", "let's"}:
        yield from (forms(word).third_person, forms(word).past, forms(word).gerund)
        if "to" not in earlier:
            yield f"to {word}"
    elif tag == "VBG" and (earlier & _BE or at.tag(-1) == "IN"):
        yield verb.base
    elif tag == "VBN" and earlier & {*_BE, "have", "has", "been"}:
        yield from (verb.base, verb.past, regular_forms(verb.base).past)
    elif tag == "VBD" and word not in _BE:
        yield from (regular_forms(verb.base).past, verb.participle, f"was {verb.base}")
        if _PAST_TIMES.intersection(at.words):
            yield from (verb.base, verb.base, verb.third_person, f"will {verb.base}")
    elif tag in ("VBP", "VBZ") and word not in AUXILIARIES and at.word(-1) in _SUBJECTS:
        yield from (verb.gerund, f"{'am' if at.word(-1) == 'i' else 'is'} {word}")


def _omission(at: Place) -> Iterator[str]:
    word = at.word()
    inside = at.index > 0 and at.word(1)
    infinitive = word == "to" and at.tag(1) == "VB" and at.word(-1) != "help"
    asking = word in ("do", "does") and (at.tag(-1).startswith("W") or at.word(1) == "not")
    subject = word in _SUBJECTS and (at.tag(-1) == "MD" or at.word(-1) in AUXILIARIES)
    main_verb = at.tag() == "VB" and (at.word(-1) in ("would", "to") or at.tag(-2) == "MD")
    wishing = (word, at.word(1)) == ("would", "like") and at.tag(2) in ("DT", "CD")
    if inside and (word in _BE or infinitive or asking or subject or main_verb or wishing):
        yield ""
    if not at.index and word in _SUBJECTS - {"you"} and at.tag(1).startswith("VB") and at.word(2):
        yield ""
    if at.tag() in ("VBP", "VBZ") and at.word(-1) in _SUBJECTS and at.tag(1) in ("DT", "TO", "CD"):
        yield ""


def _preposition(at: Place) -> Iterator[str]:
    word = at.word()
    if word in PREPOSITIONS and at.index and at.word(1):
        if at.tag(1) == "VB":
            yield from ("for", "for to")
            return
        yield from ("", "")
        # "from" is left out: it mostly gives good English with another meaning.
        usual = ["to", "for", "of", "in", "on", "at", "with", "by"]
        yield from (one for one in usual if not any({word, one} <= both for both in _ALIKE))


def _word_choice(at: Place) -> Iterator[str]:
    yield from _CONFUSIONS.get(at.word(), "").split()


def _stray_word(at: Place) -> Iterator[str]:
    if at.index and at.word() not in _FLOATING:
        noun_follows = at.tag().startswith(("NN", "JJ", "CD")) and at.tag(-1) not in ("DT", "PRP$")
        for word in _STRAY:
            if not (noun_follows and word in ("a", "the", "some", "that", "of", "for", "like")):
                yield f"{word} {at.word()}"


def _repetition(at: Place) -> Iterator[str]:
    if at.word() not in _FLOATING:
        yield f"{at.word()} {at.word()}"


def _word_order(at: Place) -> Iterator[str]:
    """Stands for this word and the next. At the start, a swap may just make a question."""
    fixed = not _FLOATING & {at.word(), at.word(1)} and not at.tag(1).startswith("RB")
    if at.index and at.word(1) and fixed and (at.tag(), at.tag(1)) != ("JJ", "JJ"):
        yield f"{at.word(1)} {at.word()}"


_SHARES: dict[Callable[[Place], Iterator[str]], float] = {
    _articles: 16,
    _article_with_a_name: 14,
    _negation: 20,
    _number: 13,
    _agreement: 9,
    _verb_form: 13,
    _omission: 14,
    _preposition: 20,
    _word_choice: 5,
    _stray_word: 6,
    _repetition: 1,
    _word_order: 6,
}


_SPANS: dict[object, int] = {_word_order: 2, _negation: 3}


def make_error(words: Sequence[str], tags: Sequence[str], chance: Random) -> list[str] | None:
    """The sentence with one error, or None if the kind that was drawn does not fit it."""
    (kind,) = chance.choices(list(_SHARES), list(_SHARES.values()))
    options = [
        (index, said)
        for index, word in enumerate(words)
        for said in kind(Place(words, tags, index))
        if said != word
    ]
    if not options:
        return None
    index, said = chance.choice(options)
    return [*words[:index], *said.split(), *words[index + _SPANS.get(kind, 1) :]]


def negate(words: Sequence[str], tags: Sequence[str], chance: Random) -> list[str] | None:
    """The opposite, in good English."""
    if denials := [index for index, word in enumerate(words) if word in ("not", "never", "cannot")]:
        index = denials[0]
        rest = ["can"] * (words[index] == "cannot")
        return [*words[:index], *rest, *words[index + 1 :]]
    for index, word in enumerate(words):
        at = Place(words, tags, index)
        before, after = list(words[:index]), list(words[index + 1 :])
        helping = word in ("have", "has") and at.tag(1) == "VBN"
        if word in _BE or word in _MODALS or helping or word in ("do", "does", "did"):
            if at.word(1) in _SUBJECTS or at.word(1) == "there":
                return [*before, word, after[0], "not", *after[1:]]
            return [*before, *(["cannot"] if word == "can" else [word, "not"]), *after]
        if helper := {"VBZ": "does", "VBP": "do", "VBD": "did", "VB": "do"}.get(at.tag()):
            denied = ["never", word] if chance.random() < 0.2 else [helper, "not", _verb(at).base]
            return [*before, *denied, *after]
    return [chance.choice(["not", "no"]), *words] if len(words) > 1 else None


def other_tense(words: Sequence[str], tags: Sequence[str]) -> list[str] | None:
    """The past for the present, or the present for the past."""
    for index, word in enumerate(words):
        at = Place(words, tags, index)
        changed = {"is": "was", "am": "was", "are": "were", "were": "are"}.get(word)
        if at.tag() == "VBD" and word not in _BE:
            first_person = at.word(-1) in ("i", "we", "you", "they")
            changed = _verb(at).base if first_person else _verb(at).third_person
        elif at.tag() in ("VBP", "VBZ") and word not in _BE and word not in ("want", "think"):
            changed = _verb(at).past
        if changed and changed != word:
            return [*words[:index], changed, *words[index + 1 :]]
    return None
