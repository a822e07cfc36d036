"""Contractions and their full forms, only where English allows the one for the other.

Where 's or 'd cannot be told from the words around it, no full form is given.
"""

from collections.abc import Iterator

from vivamark.corpus.wording.numbers import NUMBER_WORDS
from vivamark.corpus.wording.sentence import Sentence, Variant
from vivamark.corpus.wording.vocabulary import word_set

PRONOUNS = word_set("i you he she it we they")
QUESTION_WORDS = word_set("what where who when why how")
DETERMINERS = word_set("a an the my your his her our their this that these those some any no")
_SUBJECTS = PRONOUNS | word_set("there that")
_SINGULAR = word_set("he she it there that here") | QUESTION_WORDS
_PLURAL = word_set("you we they")
_MODALS = word_set("could should would might must")
_CLITICS = {
    "am": ("m", word_set("i")),
    "are": ("re", _PLURAL | word_set("what where who how")),
    "is": ("s", _SINGULAR),
    "has": ("s", _SINGULAR),
    "have": ("ve", _PLURAL | _MODALS | {"i"}),
    "had": ("d", PRONOUNS),
    "would": ("d", _SUBJECTS | {"who"}),
    "will": ("ll", _SUBJECTS | {"who", "what"}),
}
_NEGATIVES = {
    verb: f"{verb}n't"
    for verb in word_set("is are was were do does did has have had could should would must need")
} | {"can": "can't", "will": "won't", "shall": "shan't"}
_POSITIVES = {negative: verb for verb, negative in _NEGATIVES.items()}
AUXILIARIES = frozenset(_NEGATIVES) - {"need"} | word_set("am may might")

_PERFECT_ADVERBS = word_set("just already never ever")
_ADVERBS = _PERFECT_ADVERBS | word_set("not always also really still only all both often now")
# "Yes, I am too" is as final as "Yes, I am".
_TRAILING = word_set("now today then too either though indeed please sir madam thanks actually")
_NEW_CLAUSE = word_set("and but or because if when thank thanks i he she we they") | {"i'm"}
PREPOSITIONS = word_set("to in on at from of with by for near next under behind")
_OBJECTS = DETERMINERS | word_set("me him us them it something nothing everything two three")

# Participles, by what goes before them when nothing else tells.
_AFTER_HAS = word_set(
    """got been had gone come become arrived lived worked left happened started begun stopped fallen
    risen grown died slept swum flown rained snowed decided tried wanted forgotten"""
)
_AFTER_IS = word_set(
    """tired bored interested excited worried scared frightened surprised pleased married divorced
    retired closed crowded broken called named made used allowed supposed located born dressed
    disappointed annoyed embarrassed confused relaxed talented drunk lost done finished"""
)
_LIKE_THE_STEM = word_set("come become run put cut let set hit hurt read shut cost quit")
_IRREGULAR = word_set(
    """seen eaten taken given written spoken driven ridden chosen stolen worn won known shown thrown
    drawn bought brought caught taught thought found heard held kept met paid said sold sent spent
    told built felt learnt sung sat stood understood woken hidden beaten bitten"""
)
_NO_PARTICIPLES = word_set("red bed need feed speed seed succeed proceed indeed hundred naked ted")
_PARTICIPLES = _AFTER_HAS | _AFTER_IS | _LIKE_THE_STEM | _IRREGULAR
_AFTER_DOES = word_set("mean do want say cost look think know need live work")
_NO_NOUNS = _SUBJECTS | word_set("let this which one and but or so")


def contraction_variants(sentence: Sentence) -> Iterator[Variant]:
    for place, word in enumerate(sentence.words):
        if word in _POSITIVES or word == "cannot":
            yield from _full_negatives(sentence, place)
        elif "'" in word:
            yield from _full_forms(sentence, place)
        elif word in _NEGATIVES and sentence.following(place + 1) == "not":
            if sentence[place + 2] != "only":
                yield Variant(place, place + 2, _NEGATIVES[word])
        elif word == "let" and sentence[place + 1] == "us":
            allowing = sentence[place + 2] in ("know", "in", "out", "through", "")
            if not allowing and not sentence.clause_before(place):
                yield Variant(place, place + 2, "let's")
        if word in _CLITICS and (short := _contracted(sentence, place, word)):
            yield Variant(place - 1, place + 1, short)


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (word.endswith("ed") and word not in _NO_PARTICIPLES)


def _without_adverbs(words: tuple[str, ...]) -> tuple[str, ...]:
    while words and words[0] in _ADVERBS:
        words = words[1:]
    return (*words, "", "")


def _contracted(sentence: Sentence, place: int, verb: str) -> str:
    """The subject and the verb at `place` as one word, or ""."""
    subject, (clitic, hosts) = sentence[place - 1], _CLITICS[verb]
    before, rest = sentence.clause_before(place), sentence.rest_of_clause(place + 1)
    if not before or _TRAILING.issuperset(rest):  # "yes i'm" is an error
        return ""
    head = _without_adverbs(rest)[0]
    asking = subject in QUESTION_WORDS
    if subject not in hosts:
        name = verb == "is" and subject not in _NO_NOUNS and "'" not in subject
        sibilant = subject.endswith(("s", "x", "z", "ch", "sh", "ce", "ge", "se"))
        if not name or sibilant or before[0] in QUESTION_WORDS - {"when"} or subject in _PLURAL:
            return ""
    if (rest[0] in _NEW_CLAUSE and not asking) or (asking and rest == ("it",)):
        return ""
    if len(before) > 1 and before[-2] in AUXILIARIES:  # did you have, what will it
        return ""
    if len(before) in (3, 4) and before[-2:] == ("and", "i") and before[0] not in PRONOUNS:
        return ""  # Tom and I have
    # The verb's complement has gone before it: "how old he is in May", "taller than I am by far".
    fronted = not (QUESTION_WORDS - {"when", "why"} | {"than"}).isdisjoint(before[-4:-1])
    completed = head.endswith("ing") or is_participle(head) or rest == ("from",)
    if fronted and not completed and verb in ("am", "is", "are"):
        return ""
    if verb in ("have", "has", "had"):  # not "she's a dog" for "she has a dog"
        perfect = is_participle(head) or (verb, head) == ("had", "better")
        if verb == "has" and _meaning_of_s(sentence, place - 1, rest) != ["has"]:
            perfect = perfect and head in _IRREGULAR | {"finished", "done"}
        if not (perfect or (asking and "got" in rest)):
            return ""
    return f"{subject}'{clitic}"


def _full_forms(sentence: Sentence, place: int) -> Iterator[Variant]:
    subject, _, clitic = sentence[place].rpartition("'")
    rest = sentence.rest_of_clause(place + 1)
    if (subject, clitic) == ("let", "s"):
        verbs = ["us"]
    elif clitic == "s":
        verbs = _meaning_of_s(sentence, place, rest)
    elif clitic == "d" and subject in _CLITICS["would"][1]:
        head = _without_adverbs(rest)[0]
        perfect = head == "better" or is_participle(head)
        verbs = [] if head in _LIKE_THE_STEM else ["had" if perfect else "would"]
    else:
        verbs = [verb for verb, (short, _) in _CLITICS.items() if short == clitic != "d"]
    for verb in verbs:
        yield Variant(place, place + 1, f"{subject} {verb}")
        if rest[:1] == ("not",) and verb in _NEGATIVES:
            yield Variant(place, place + 2, f"{subject} {_NEGATIVES[verb]}")


def _meaning_of_s(sentence: Sentence, place: int, rest: tuple[str, ...]) -> list[str]:
    """What 's stands for after the subject at `place`."""
    subject = sentence[place].removesuffix("'s")
    head, after, *_ = _without_adverbs(rest)
    if not rest:
        return []
    if head in ("got", "been"):
        return ["has"]
    if subject not in _SINGULAR:  # mostly a possessive
        clause = sentence.clause_before(place)
        first = all(word in DETERMINERS for word in clause[:-1]) and not (
            (PRONOUNS | AUXILIARIES | PREPOSITIONS) & set(clause)
        )
        stated = rest[0] in DETERMINERS | PREPOSITIONS | {"not", "here"} or subject == "name"
        stated = stated or _is_age(rest)
        return ["is"] if first and stated and AUXILIARIES.isdisjoint(rest) else []
    if subject in QUESTION_WORDS and not {"got", "been", "done", "gone"}.isdisjoint(rest[:4]):
        return ["has"]
    if subject in QUESTION_WORDS and head in PRONOUNS and after in _AFTER_DOES:
        return []
    if not is_participle(head) or f"{head}-" in sentence.written:
        return ["is"]
    if after == "by" or head in ("called", "named", "born"):
        return [] if after in ("me", "him", "her", "us", "them", "you") else ["is"]
    if head in _AFTER_HAS or (after in _OBJECTS and after not in ("this", "that")):
        return ["has"]
    if head in ("finished", "done") and not after:
        return ["is", "has"]
    if head in _AFTER_IS:
        return ["is"]
    if not _PERFECT_ADVERBS.isdisjoint(rest[:2]) or (
        head in _IRREGULAR and subject in ("he", "she")
    ):
        return ["has"]
    return ["is"] if subject in ("it", "that") and after in PREPOSITIONS - {"for", "to"} else []


def _is_age(rest: tuple[str, ...]) -> bool:
    following = next((word for word in rest if word not in NUMBER_WORDS), "")
    return rest[0] in NUMBER_WORDS and following in ("", "and", "years")


def _full_negatives(sentence: Sentence, place: int) -> Iterator[Variant]:
    word = sentence[place]
    verb, before = _POSITIVES.get(word, "can"), sentence.clause_before(place)
    following = sentence.following(place + 1)
    if word == "cannot":
        yield Variant(place, place + 1, "can't")
    # In a question "not" follows the subject: "do not you like it" is an error.
    asks = not before or before[-1] in QUESTION_WORDS
    if asks and (verb != "do" or before or sentence.written.endswith("?")):
        return
    if following in PRONOUNS and (asks or before[-1] not in PRONOUNS):
        return
    if following in PRONOUNS and len(sentence.rest_of_clause(place + 1)) == 1 and verb != "is":
        return
    yield Variant(place, place + 1, f"{verb} not")
    if verb == "can":
        yield Variant(place, place + 1, "cannot")
    if verb in ("is", "are") and before and before[-1] in _CLITICS[verb][1] & _SUBJECTS:
        yield Variant(place - 1, place + 1, f"{before[-1]}'{_CLITICS[verb][0]} not")
