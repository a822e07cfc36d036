"""British and American spelling, hyphens, accents and abbreviations."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations

from breame.spelling import get_american_spelling, get_british_spelling

from vivamark.corpus.wording.sentence import Sentence, Variant
from vivamark.corpus.wording.vocabulary import word_set

# Words of every English. Their British twins fit one sense only: a story is no storey.
_NOT_ONLY_AMERICAN = word_set(
    """check checks checked checker checkers story stories tire tires draft drafts curb curbs ton
    tons filter filters groin groins practice practices license licenses licensed licensing"""
)
# Pairs in breame that are not two spellings of one word.
_WRONG_PAIRS = word_set(
    "buses minibuses gases pummelled pummel tranquilly tranquility snowploughs snowplow"
)
_ONE_WAY = {"cheque": "check", "cheques": "checks", "storey": "story", "storeys": "stories"}
_SAME_SOUND = """
    ok=okay=o k, all right=alright, cannot=can not, doughnut=donut, doughnuts=donuts, cosy=cozy,
    skilful=skillful, whisky=whiskey, barbecue=barbeque=bbq, percent=per cent, any more=anymore,
    t shirt=tee shirt, et cetera=etcetera
"""
_SAME_WORD = """
    learnt=learned, dreamt=dreamed, spelt=spelled, burnt=burned, smelt=smelled, spilt=spilled,
    spoilt=spoiled, mum=mom, mummy=mommy, maths=math, towards=toward, afterwards=afterward
"""
_COMPOUNDS = """
    wi fi, on line, off line, web site, web page, good bye, week end, ice cream, t shirt,
    hair dresser, hair dryer, smart phone, cell phone, lap top, post card, post code, user name,
    pass word, health care, day care, home town, class mate, room mate, flat mate, girl friend,
    boy friend, sun glasses, sun screen, tooth brush, tooth paste, book shop, book store,
    super market, air port, time table, lunch time, sight seeing, sea food, water melon,
    cheese burger, basket ball, volley ball, foot ball, skate board, snow board, north east,
    north west, south east, south west, master card, hip hop, x ray, yo yo, pop corn
"""
# As nouns these are joined or not; as verbs they never are.
_PHRASAL = word_set("makeup checkin checkout takeaway takeout pickup workout login")
_INITIALISMS = word_set("tv uk usa eu dvd cd pc id atm bbc dj gps usb sms vip")
_PREFIXES = ("e", "co", "re", "non", "pre", "anti", "semi", "multi", "mini")
_HYPHENATED = ("email", "ebook", "ebike", "eticket", "coop", "coord", "cowork", "reent", "reuse")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ABBREVIATIONS = {
    "mr": "mister",
    "mrs": "missus",
    "ms": "miz",
    "prof": "professor",
    "rd": "road",
    "ave": "avenue",
    "blvd": "boulevard",
    "sq": "square",
    "mt": "mount",
    "jr": "junior",
    "etc": "et cetera",
    "eg": "for example",
    "ie": "that is",
    "vs": "versus",
    "approx": "approximately",
    "dept": "department",
    "tel": "telephone",
    "xmas": "christmas",
    "mon": "monday",
    "tue": "tuesday",
    "tues": "tuesday",
    "fri": "friday",
    "on wed": "on wednesday",
    "on sat": "on saturday",
    "on sun": "on sunday",
    "rock n roll": "rock and roll",
    "thu": "thursday",
    "thurs": "thursday",
    **{name[:3]: name for name in word_set("february august september october november december")},
}
_BEFORE_AND_AFTER_A_NAME = {"st": ("saint", "street"), "dr": ("doctor", "drive")}
_NO_NAMES = word_set("in on at to of is was and or near the a from with for by please")


def _index() -> dict[str, list[tuple[str, str, bool]]]:
    """By first word: a form, another form, and whether the difference can be heard."""
    compounds = [name.strip() for name in _COMPOUNDS.split(",")]
    groups = [
        *((group.strip().split("="), False) for group in _SAME_SOUND.split(",")),
        *((group.strip().split("="), True) for group in _SAME_WORD.split(",")),
        *(([name + s, name.replace(" ", "") + s], False) for name in compounds for s in ("", "s")),
        *(([name, " ".join(name)], False) for name in _INITIALISMS),
    ]
    pairs = [(*pair, audible) for forms, audible in groups for pair in permutations(forms, 2)]
    for short, full in _ABBREVIATIONS.items():
        pairs += [(short, full, True), (full, short, False)]
    for short, names in _BEFORE_AND_AFTER_A_NAME.items():
        pairs += [(name, short, False) for name in names]
    pairs += [(british, american, False) for british, american in _ONE_WAY.items()]
    index = defaultdict(list)
    for form, other, audible in pairs:
        index[form.split()[0]].append((form, other, audible))
    return dict(index)


_OTHER_FORMS = _index()


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFD", text.replace("ß", "ss").replace("œ", "oe"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spelling_variants(sentence: Sentence) -> Iterator[Variant]:
    for place, word in enumerate(sentence.words):
        for form, other, audible in _OTHER_FORMS.get(word, ()):
            if sentence.has(place, form):
                yield Variant(place, place + len(form.split()), other, audible)
        yield from (Variant(place, place + 1, other, False) for other in _respelt(word))
        if word in _BEFORE_AND_AFTER_A_NAME:
            yield from _titles_and_streets(sentence, place)
        following = sentence[place + 1]
        joinable = following and (word in _PREFIXES or word + following in _PHRASAL)
        if joinable and (word == "e" or f"{word}-{following}" in sentence.written.lower()):
            yield Variant(place, place + 2, word + following, False)


def in_each_spelling(variants: Iterable[Variant]) -> Iterator[Variant]:
    """Each variant, and its first word's other spellings: "mum's" may be "mom is" too."""
    for variant in variants:
        yield variant
        word, *rest = variant.text.split()
        for other in _respelt(word):
            yield variant._replace(text=" ".join([other, *rest]), audible=False)


@lru_cache(maxsize=50_000)
def _respelt(word: str) -> tuple[str, ...]:
    stem, ending = (word[:-2], "'s") if word.endswith("'s") else (word, "")
    others = [] if stem in _WRONG_PAIRS else [get_american_spelling(stem)]
    if stem not in _NOT_ONLY_AMERICAN and stem not in _WRONG_PAIRS:
        others.append(get_british_spelling(stem))
    for prefix in _PREFIXES:
        rest = stem.removeprefix(prefix)
        if rest != stem and (len(prefix) > 2 or stem.startswith(_HYPHENATED)):
            others.append(f"{prefix} {rest}")
    others += [other for form, other, _ in _OTHER_FORMS.get(stem, ()) if form == stem]
    others.append(stem.translate(_UMLAUTS))
    if stem in _PHRASAL:
        others.append(re.sub("(up|in|out|away)$", r" \1", stem))
    return tuple(other + ending for other in others if other != stem)


def _titles_and_streets(sentence: Sentence, place: int) -> Iterator[Variant]:
    """St Paul is a saint, and Baker St a street. Capitals tell, where the teacher wrote them."""
    word, written = sentence[place], sentence.written
    before_name = sentence[place + 1] not in _NO_NAMES and place + 1 < len(sentence.words)
    after_name = sentence[place - 1] not in _NO_NAMES and place > 0
    if before_name and after_name and not written.islower():
        before_name = bool(re.search(rf"\b(?i:{word})\.? [A-Z]", written))
        after_name = not before_name or bool(re.search(rf"\w [A-Z]\w+ (?i:{word})\b", written))
    title, street = _BEFORE_AND_AFTER_A_NAME[word]
    if before_name or not after_name:
        yield Variant(place, place + 1, title)
    if after_name:
        yield Variant(place, place + 1, street)
