"""Changes a right answer a little, so that it no longer says what was asked."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from vivamark.corpus.wording.vocabulary import word_set
from vivamark.grading.judge.edit_tags import AUXILIARIES
from vivamark.grading.judge.inflection import bases, forms
from vivamark.grading.judge.opinion import Meaning
from vivamark.grading.training.judge import errors
from vivamark.grading.training.judge.answers import LabelledAnswer
from vivamark.grading.training.judge.templates import Writer

_COURTESIES = word_set("please thanks thank sorry yes no now today here very")
_QUESTION_WORDS = ["what", "where", "when", "who", "why", "how"]
_WISH = re.compile(r"^(?:i would (?:like|love)|i want|i need|(?:can|could|may) i)( to)? (\w+)")
_VERBS = "buy pay make take drive go come see look put keep stay bring sell say work play".split()  # noqa: SIM905
_FOREIGN_ENDINGS = ["a", "e", "en", "o", "ie", "isch", "ung", "ique", "os"]


@dataclass(frozen=True)
class Source:
    """A right answer with its tags, and the other right answers that were drawn."""

    words: list[str]
    tags: Sequence[str]
    rights: Collection[str]

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def content(self) -> list[int]:
        """The places of the nouns, adjectives and numbers."""
        return [
            place
            for place, (word, tag) in enumerate(zip(self.words, self.tags, strict=True))
            if tag.startswith(("NN", "JJ", "CD", "VBG")) and word not in _COURTESIES
        ]

    def with_word(self, place: int, word: str) -> str:
        return " ".join(filter(None, [*self.words[:place], word, *self.words[place + 1 :]]))

    def is_needed(self, place: int) -> bool:
        return len(self.rights) > 2 and all(self.words[place] in one.split() for one in self.rights)

    def is_new(self, word: str) -> bool:
        return not any(word in one.split() for one in self.rights)


class NearMisses:
    """`sentence` draws a right answer to any exercise."""

    def __init__(
        self, writer: Writer, vocabulary: Sequence[str], sentence: Callable[[], str], chance: Random
    ) -> None:
        self._writer, self._vocabulary = writer, vocabulary
        self._sentence, self._chance = sentence, chance
        self._shares: dict[Callable[[Source], LabelledAnswer | None], float] = {
            self._negated: 2,
            self._cut_short: 1.5,
            self._spoiled: 2,
            self._other_word: 3,
            self._other_verb: 1.5,
            self._other_tense: 1,
            self._not_asking: 4,
            self._other_question: 2,
            self._without_a_detail: 4,
        }

    def make(self, source: Source) -> LabelledAnswer | None:
        for kind in self._chance.choices(list(self._shares), list(self._shares.values()), k=4):
            if answer := kind(source):
                return answer
        return None

    def _negated(self, source: Source) -> LabelledAnswer | None:
        if "n't" in source.text or {"no", "nobody", "nothing", "why"}.intersection(source.words):
            return None
        words = errors.negate(source.words, source.tags, self._chance)
        return LabelledAnswer(" ".join(words), True, Meaning.OTHER) if words else None

    def _other_tense(self, source: Source) -> LabelledAnswer | None:
        words = errors.other_tense(source.words, source.tags)
        return LabelledAnswer(" ".join(words), None, Meaning.OTHER) if words else None

    def _not_asking(self, source: Source) -> LabelledAnswer | None:
        """A habit or a fact in place of a wish or a question."""
        text = source.text
        told = [re.sub(r"^(can|could|may|is|are) (i|we|you|there|it)\b", r"\2 \1", text)]
        if wish := _WISH.match(text):
            rest = text[wish.start(2) :]
            verbal = wish[1] or not text.startswith("i ")
            openings = ["i like to", "i", "i would"] if verbal else ["i like", "i like", "i have"]
            told += [f"{opening} {rest}" for opening in openings]
        told = [one for one in told if one != text]
        return (
            LabelledAnswer(self._chance.choice(told), None, Meaning.OTHER, text) if told else None
        )

    def _other_question(self, source: Source) -> LabelledAnswer | None:
        first, second = [*source.words, ""][:2]
        if first not in _QUESTION_WORDS or second not in AUXILIARIES:
            return None
        other = self._chance.choice([*filter(source.is_new, _QUESTION_WORDS), "", ""])
        return LabelledAnswer(source.with_word(0, other), None, Meaning.OTHER, source.text)

    def _without_a_detail(self, source: Source) -> LabelledAnswer | None:
        """A word that every right answer has is left out, alone or with its phrase."""
        if not (needed := list(filter(source.is_needed, source.content))):
            return None
        start = self._chance.choice(needed)
        end = start + 1
        if self._chance.random() < 0.6:
            while start and source.tags[start - 1].startswith(("NN", "JJ", "CD", "DT", "PRP$")):
                start -= 1
            start -= bool(start) and source.tags[start - 1] in ("IN", "TO", "CC")
            while end in source.content:
                end += 1
        words = source.words[:start] + source.words[end:]
        return (
            LabelledAnswer(" ".join(words), None, Meaning.INCOMPLETE) if start and words else None
        )

    def _cut_short(self, source: Source) -> LabelledAnswer | None:
        """It stops where no sentence can, or before anything has been said."""
        words, tags, content = source.words, source.tags, source.content
        ends = [
            end
            for end in range(1, len(words))
            if tags[end - 1] in ("DT", "IN", "TO", "PRP$", "MD", "CC")
            or (content and end <= content[0] and tags[end - 1].startswith(("VB", "PRP")))
            or (tags[end - 1] in ("JJ", "CD") and tags[end - 2] == "DT" and end in content)
        ]
        if not (ends := [end for end in ends if not set(words[end:]) <= _COURTESIES]):
            return None
        return LabelledAnswer(
            " ".join(words[: self._chance.choice(ends)]), None, Meaning.INCOMPLETE
        )

    def _spoiled(self, source: Source) -> LabelledAnswer:
        chance = self._chance
        kind = chance.choice(["insults", "retractions", "babble", "salad", "salad", "sentence"])
        if kind == "salad":
            added = " ".join(chance.choices(self._vocabulary, k=chance.randint(2, 4)))
        elif kind == "sentence":
            added = chance.choice(["and ", ""]) + self._sentence()
        else:
            added = self._writer.pick(kind)
        first = kind != "retractions" and chance.random() < 0.25
        spoiled = f"{added} {source.text}" if first else f"{source.text} {added}"
        return LabelledAnswer(
            spoiled, True if kind in ("insults", "sentence") else None, Meaning.ADDED
        )

    def _other_verb(self, source: Source) -> LabelledAnswer | None:
        plain = [
            place
            for place, tag in enumerate(source.tags)
            if tag in ("VB", "VBP", "VBZ") and source.words[place] not in (*AUXILIARIES, "please")
        ]
        if not plain:
            return None
        verb = forms(self._chance.choice(list(filter(source.is_new, _VERBS))))
        word = verb.third_person if source.tags[plain[-1]] == "VBZ" else verb.base
        if {source.words[plain[-1]], verb.base} <= word_set(
            "want need like get buy take bring see"
        ):
            return None  # in a request these are much the same
        return LabelledAnswer(source.with_word(plain[-1], word), None, Meaning.OTHER, source.text)

    def _other_word(self, source: Source) -> LabelledAnswer | None:
        """A word of another language, or one that only looks or sounds like the right one."""
        if not source.content:
            return None
        chance = self._chance
        place, draw = chance.choice(source.content), chance.random()
        word = source.words[place]
        if draw < 0.15:
            place = chance.choice([place, chance.randrange(len(source.words))])
            return LabelledAnswer(
                source.with_word(place, self._writer.pick("foreign_words")), False, None
            )
        if draw < 0.35 and len(word) > 4:
            foreign = word.rstrip("esy") + chance.choice(_FOREIGN_ENDINGS)
            return LabelledAnswer(source.with_word(place, foreign), False, None)
        # Such as "cheap" for "cheaper", "five" for "fifth" and "spanish" for "spain".
        stem = word[: max(3, len(word) - 3)]
        related = [one for one in self._vocabulary if one.startswith(stem)] if draw < 0.7 else []
        alike = process.extract(word, self._vocabulary, scorer=Levenshtein.distance, limit=8)
        for candidates in (related, [one for one, *_ in alike]):
            unlike = [one for one in candidates if not set(bases(one)) & set(bases(word))]
            if unlike := [one for one in unlike if source.is_new(one) and "'" not in one]:
                return LabelledAnswer(
                    source.with_word(place, chance.choice(unlike)), None, Meaning.OTHER
                )
        return None
