"""The judge's training examples: an exercise, and answers to it of every kind."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import spacy
from spacy.tokens import Doc

from vivamark.grading.judge.edit_tags import SMALL_WORDS
from vivamark.grading.judge.encoding import MOST_REFERENCES
from vivamark.grading.judge.opinion import Meaning
from vivamark.grading.training.judge import errors
from vivamark.grading.training.judge.answers import LabelledAnswer
from vivamark.grading.training.judge.near_misses import NearMisses, Source
from vivamark.grading.training.judge.templates import Template, Values, Writer, slots_in

LEARNER_SHARE = 0.05
"""Of the exercises: those whose listed answer is a learner's corrected sentence."""
OPAQUE_SHARE = 0.4
_CONTRACTIONS = {
    "i am": "i'm", "i would": "i'd", "i will": "i'll", "it is": "it's", "that is": "that's",
    "he is": "he's", "she is": "she's", "there is": "there's", "what is": "what's",
    "where is": "where's", "you are": "you're", "we are": "we're", "they are": "they're",
    "we will": "we'll", "do not": "don't", "does not": "doesn't", "did not": "didn't",
    "cannot": "can't", "will not": "won't", "would not": "wouldn't", "is not": "isn't",
    "are not": "aren't", "was not": "wasn't", "has not": "hasn't", "have not": "haven't",
    "must not": "mustn't", "i have got": "i've got", "i have been": "i've been",
}  # fmt: skip
_NAMED = ["name", "city", "country", "sight", "show", "day", "month", "language", "game", "subject"]


@dataclass(frozen=True)
class Example:
    prompt: str
    references: list[str]
    answers: list[LabelledAnswer]


class ExampleMaker:
    """`tagger` names the spaCy model that gives parts of speech."""

    def __init__(
        self,
        templates: Sequence[Template],
        words: Mapping[str, Any],
        learners: Sequence[LabelledAnswer],
        tagger: str,
    ) -> None:
        self._templates, self._learners = templates, learners
        self._chance = Random(0)
        self._writer = Writer(words, self._chance)
        unused = ["parser", "ner", "lemmatizer", "attribute_ruler"]
        pipeline = spacy.load(tagger, exclude=unused)
        # The tagger does not know a name without its capital.
        names = {
            word
            for slot in _NAMED
            for value in words["slots"][slot]
            for word in re.findall(r"\w+", value)[:1]
        } - {"the", "table", "computer", "video", "market", "new"}
        self._tags = cache(lambda text: _tagged(pipeline, text, names))
        good = [
            self._writer.write(pattern, {})
            for template in templates
            for pattern in template.lines["+"] + template.lines["~"]
            for _ in range(25)
        ]
        self._attested = {trigram for text in good for trigram in _trigrams(text.split())}
        texts = [*good, *(one.text for one in learners)]
        vocabulary = sorted({word for text in texts for word in text.split()})
        self._near_misses = NearMisses(
            self._writer, vocabulary, lambda: self._chance.choice(good), self._chance
        )

    def seed(self, seed: int) -> None:
        self._chance.seed(seed)

    def make(self) -> Example:
        if self._learners and self._chance.random() < LEARNER_SHARE:
            text = self._chance.choice([one for one in self._learners if one.language]).text
            template = Template("=", [], {"+": [text], "~": [], "-": [], "_": [], "!": []})
        else:
            # Open questions are few, and come in two forms.
            weights = [1 + (one.kind in "?*") for one in self._templates]
            (template,) = self._chance.choices(self._templates, weights)
        return self._example(template)

    def _example(self, template: Template) -> Example:
        chance, lines = self._chance, template.lines
        values: Values = {}
        is_open = template.kind == "*" or (template.kind == "?" and chance.random() < 0.55)
        opaque = not template.prompts or (not is_open and chance.random() < OPAQUE_SHARE)
        prompt = self._writer.write(chance.choice(template.prompts or [""]), values)
        if opaque:
            prompt = self._writer.pick("opaque_prompts")

        def right(patterns: Sequence[str]) -> str:
            return self._writer.write(chance.choice(patterns), dict(values) if is_open else values)

        if is_open:
            references = self._differing(lines["+"], values)
        else:
            references = [right(lines["+"]) for _ in range(chance.choice([1, 2, 3, 3]))]
        patterns = lines["+"] * 2 + ([] if opaque else lines["~"])
        others = [text for _ in range(16) if (text := right(patterns)) not in references]
        good = list(dict.fromkeys(others))[: 4 + is_open] or references[:1]
        if not is_open:  # every slot gets its value before a wrong one is drawn
            self._writer.write(" ".join(lines["+"]), values)
        sources = [chance.choice(references), *chance.choices(good, k=3)]

        wrong = [self._in_language(chance.choice(sources)) for _ in range(4)]
        if lines["!"]:
            said, corrected = self._writer.write_error(chance.choice(lines["!"]), dict(values))
            wrong.append(LabelledAnswer(said, False, Meaning.SAME, corrected))
        for mark, meaning in [("-", Meaning.OTHER), ("_", Meaning.INCOMPLETE)]:
            if lines[mark] and chance.random() < (0.9 if mark == "-" else 0.5):
                text = self._writer.write(chance.choice(lines[mark]), dict(values))
                wrong.append(self._at_times_faulty(LabelledAnswer(text, True, meaning, text)))
        if not is_open:
            wrong.append(self._other_value(lines["+"], values))
        known = {*references, *others}
        for text in chance.choices(sources, k=4):
            wrong.append(self._near_misses.make(Source(text.split(), self._tags(text), known)))
        if chance.random() < 0.8:
            wrong.append(self._unrelated(template))

        answers = [LabelledAnswer(text, True, Meaning.SAME, text) for text in good]
        answers += [one for one in wrong if one and one.text and one.text not in known]
        listed = [
            self._styled(LabelledAnswer(text, True, None), template, 0.05).text
            for text in references
        ]
        answers = [self._styled(answer, template, 0.15) for answer in answers]
        return Example(prompt, list(dict.fromkeys(listed)), answers)

    def _differing(self, patterns: Sequence[str], fixed: Values) -> list[str]:
        """Listed answers that differ in content, which is what makes a question open."""
        texts, used = [], dict(fixed)
        for number in range(self._chance.randint(2, MOST_REFERENCES)):
            pattern, values = self._chance.choice(patterns), dict(fixed)
            for slot in slots_in(pattern):
                if slot not in values:
                    values[slot] = used[f"{slot} {number}"] = self._writer.draw(slot, used)
            texts.append(self._writer.write(pattern, values))
        return texts

    def _in_language(self, text: str) -> LabelledAnswer | None:
        words = text.split()
        for _ in range(12):
            said = errors.make_error(words, self._tags(text), self._chance)
            # What occurs in right answers elsewhere may be right here too.
            if said and not _trigrams(said) - _trigrams(words) <= self._attested:
                lost_verb = len(said) < len(words) and not set(words) - set(said) <= {*SMALL_WORDS}
                return LabelledAnswer(
                    " ".join(said), False, None if lost_verb else Meaning.SAME, text
                )
        return None

    def _at_times_faulty(self, answer: LabelledAnswer) -> LabelledAnswer:
        """So that the network cannot tell the one label from the other."""
        if self._chance.random() < 0.15 and (faulty := self._in_language(answer.text)):
            return faulty._replace(meaning=answer.meaning)
        return answer

    def _other_value(self, patterns: Sequence[str], values: Values) -> LabelledAnswer | None:
        pattern = self._chance.choice(patterns)
        if not (slots := slots_in(pattern)):
            return None
        slot = self._chance.choice(slots)
        other = self._writer.draw(slot, values)
        text = self._writer.write(pattern, values | {slot: other})
        return self._at_times_faulty(LabelledAnswer(text, True, Meaning.OTHER, text))

    def _unrelated(self, template: Template) -> LabelledAnswer:
        draw = self._chance.random()
        if self._learners and draw < 0.75:
            return self._chance.choice(self._learners)
        if draw > 0.92:
            return LabelledAnswer(self._writer.pick("evasions"), True, Meaning.UNRELATED)
        other = self._chance.choice([one for one in self._templates if one is not template])
        text = self._writer.write(self._chance.choice(other.lines["+"]), {})
        return self._at_times_faulty(LabelledAnswer(text, True, Meaning.UNRELATED, text))

    def _styled(self, answer: LabelledAnswer, template: Template, polite: float) -> LabelledAnswer:
        """With contractions and courtesies, which change no label."""
        chance, request = self._chance, template.kind == ">"
        short = [pair for pair in _CONTRACTIONS.items() if chance.random() < 0.45]
        before = after = ""
        if chance.random() < polite * 0.7:
            before = self._writer.pick("request_openers" if request else "openers")
        finished = answer.meaning != Meaning.INCOMPLETE
        if request and finished and chance.random() < polite:
            after = self._writer.pick("request_closers")

        def styled(text: str) -> str:
            for long, contracted in short:
                text = re.sub(rf"\b{long}(?= )", contracted, text)
            ends = [before, after]
            ends = ["" if set(one.split()) & set(answer.text.split()) else one for one in ends]
            return " ".join(f"{ends[0]} {text} {ends[1]}".split())

        corrected = answer.corrected and styled(answer.corrected)
        return answer._replace(text=styled(answer.text), corrected=corrected)


def _tagged(pipeline: spacy.Language, text: str, names: set[str]) -> list[str]:
    words = ["I" if word == "i" else "can" if word == "cannot" else word for word in text.split()]
    tags = [token.tag_ for token in pipeline(Doc(pipeline.vocab, words))]
    known = {"I": "PRP"} | dict.fromkeys(names.intersection(words), "NNP")
    return [known.get(word, tag) for word, tag in zip(words, tags, strict=True)]


def _trigrams(words: Sequence[str]) -> set[tuple[str, ...]]:
    padded = ["", *words, ""]
    return set(zip(padded, padded[1:], padded[2:], strict=False))
