"""One written form against another. Each line is a listed response, and answers to it."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vivamark.corpus.records import Exercise
from vivamark.corpus.text import normalise
from vivamark.corpus.wording.marking import written_differences
from vivamark.corpus.wording.readings import MOST_FURTHER_READINGS, MOST_FURTHER_WORDS
from vivamark.corpus.wording.respelling import is_listed, respell

# Any of a line may be listed, and any other be the answer.
BOTH_WAYS = """
I'd like a coffee | I would like a coffee
I am from Spain | I'm from Spain
I can't swim | I cannot swim | I can not swim
He isn't here | He is not here | He's not here
No, I'm not. | No, I am not.
She's got a cat | She has got a cat
He's lost his keys | He has lost his keys
He's tired | He is tired
It's made of wood | It is made of wood
She's called Ann | She is called Ann
You'd better go | You had better go
I'd never seen it | I had never seen it
We won't go, they'll stay | We will not go, they will stay
Don't run | Do not run
What's your name? | What is your name?
My name's Tom | My name is Tom
Let's go | Let us go
You should've asked | You should have asked
My favourite colour is grey | my favorite color is gray | my favourite color is gray
We travelled to my neighbour's theatre | we traveled to my neighbor's theater
I was born in 1998 | I was born in nineteen ninety-eight
in 2024 | in twenty twenty-four | in two thousand and twenty-four
in 2005 | in two thousand five | in twenty oh five
in the 1980s | in the nineteen eighties
1500 people | 1,500 people | fifteen hundred people | one thousand five hundred people
Room 101 | room one oh one | room one hundred and one | room one zero one
My number is 0770 900 12 | my number is zero seven seven zero nine zero zero one two
May 3 | May 3rd | may third | the third of May | 3 May | May the third
on 21 Jan 2020 | on January twenty-first, twenty twenty
It costs £120 | it costs a hundred and twenty pounds | it costs one hundred twenty pounds
£5.50 | five pounds fifty | five pounds and fifty pence
5,50 € | €5.50 | five euros and fifty cents
a £5 note | a five-pound note
50p | fifty pence | £0.50
$2m | two million dollars
It opens at 9.30 | it opens at 9:30 | it opens at nine thirty | it opens at half past nine
It is 7:00 | It is seven o'clock | It's 7 o'clock
at 8:45 | at a quarter to nine | at quarter to nine | at eight forty-five
at 7 p.m. | at 7pm | at seven PM
from 9-5 | from nine to five
1/2 kg | half a kilo | ½ kg | half a kilogram
1½ hours | one and a half hours
3/4 of an hour | three quarters of an hour
2 kg of rice | two kilos of rice | 2kg of rice
50 km/h | fifty kilometres per hour | fifty kilometers an hour
20°C | twenty degrees | twenty degrees Celsius | 20°
-5 degrees | minus five degrees | −5 °C
10% | ten per cent | ten percent
2 + 2 = 4 | two plus two equals four
Dr. Smith | doctor smith
Baker St. | baker street
We visit St. Paul's | we visit Saint Paul's
Mr Brown | mister brown
Wi-Fi | wifi | wi fi
my e-mail | my email
a T-shirt | a tee shirt
the check-in | the checkin
café | cafe
OK | okay | O.K.
I watch TV | i watch t v
tom@mail.com | tom at mail dot com
Can I pay by card? | Excuse me, can I pay by card, please? | Can I please pay by card?
Please open the door | Open the door, please
A coffee, please | a coffee
"""
# The first is listed.
ONE_WAY = """
Can I pay by card? | hello can i pay by card thank you
Can I pay by cheque? | can i pay by check
£5.50 | five fifty
It leaves at 19:30 | it leaves at half past seven | it leaves at seven thirty pm
at 7 a.m. | at seven in the morning
It is 2.25 | it is two point two five
0.5 l | nought point five litres | point five liters
My mum's 45 | my mom is forty five
It's 12:00 | it is noon
at 10.15 am | at quarter past ten in the morning
I'm 1.75 m tall | i am one metre seventy five tall
Henry VIII | henry the eighth
10 000 km | ten thousand kilometres
30 m² | thirty square metres
£2/kg | two pounds a kilo | two pounds per kilogram
We won 3-0 | we won three nil
See you on Sat. | see you on saturday
Call +41 44 66 | call plus four one four four six six
Mr Müller | mister mueller | mr muller
007 | double oh seven | oh oh seven
I live at 221 Baker St | i live at two two one baker street | i live at two twenty one baker street
The answer is 1250 | the answer is one thousand two hundred and fifty
i was born in one thousand nine hundred and ninety eight | I was born in 1998
it opens at nine point three zero | It opens at 9.30
may three | May 3
one two kg | 1/2 kg | half a kilo
twenty c | 20°C
"""
# The first is listed, and the others are wrong.
NEVER = """
He's tall | he has tall | his tall | hes tall
He's got a cat | he is got a cat
He's eaten the cake | he is eaten the cake
It's written in French | it has written in french
She has a dog | she's a dog | she is a dog
She has red hair | she's red hair
He is gone | he has gone
I'd like tea | i had like tea | i like tea | i'll like tea
I'd seen it | i would seen it
I had a dog | i'd a dog
I have to go | i've to go
Yes, I am | yes i'm
Yes, it is. Thank you. | yes it's thank you
Yes, I will, tomorrow. | yes i'll tomorrow
I know where he is now | i know where he's now
She is taller than I am | she is taller than i'm
What is it? | what's it
What time is it? | what time's it
Do you have finished work? | do you've finished work
Don't you like it? | do not you like it
It's cold, isn't it? | it's cold is not it
I am not late | i amn't late
Its tail is long | it's tail is long | it is tail is long
It's raining | its raining
They're here | their here | there here
We were late | we're late
Tom's dog barks | tom is dog barks
I was at the doctor's in town | i was at the doctor is in town
She's left-handed | she has left handed
What's it mean? | what is it mean
Why don't people care? | why do not people care
Tom's two dogs bark | tom is two dogs bark
It is two | it is two o'clock
It was 1998 | it was one thousand nine hundred and ninety eight
Tom plays football | tom plays football please
Let us know | let's know
I can swim | i can't swim | i cannot swim
Tell me a story | tell me a storey
Check the time | cheque the time
I run every day | i run everyday
I check in at two | i checkin at two
-5 degrees | five degrees
5 degrees | -5 degrees
20°C | twenty degrees fahrenheit | twenty degree
I am thirteen | i am thirty
I was born in 1998 | i was born in one thousand nine hundred and ninety eight | i was born in 1989
1998 people | nineteen ninety eight people
It costs £120 | it costs one two zero pounds | it costs $120 | it costs a hundred and twenty pound
£20.05 | twenty five
£100.50 | one hundred fifty
It opens at 9.30 | it opens at half past ten | it opens at nine thirteen
at 8:45 | at a quarter to eight | at a quarter past nine
at 7 a.m. | at 7 p.m. | at seven in the evening
I work from five to nine | i work from eight fifty five
3 May | three may | the three of may
in May 2020 | in may twentieth twenty
2 kg | two kilo | two grams
1 kg | one kilos
1/2 kg | one two kg | two kilos
I have 21 books | i have twenty a books
Baker St. | baker saint
We visit St. Paul's | we visit street paul's
He plays football | he plays football please | he plays football you stupid teacher
Please open the door | open the door
Sorry, I'm late | i'm late
No, thank you | no
Yes, please | yes | please
Good evening | good morning good evening
Can I pay by card? | please | excuse me | can i pay please by card
"""


def exercise(*written, exact=False):
    return Exercise("", tuple(map(normalise, written)), written=written, exact=exact)


def lines(text):
    return pytest.mark.parametrize("line", text.strip().splitlines())


@lines(BOTH_WAYS)
def test_either_form_answers_the_other(line):
    forms = line.split(" | ")
    missed = [(a, b) for a in forms for b in forms if not is_listed(normalise(b), exercise(a))]
    assert not missed


@lines(ONE_WAY)
def test_a_response_is_read_in_several_ways(line):
    listed, *answers = line.split(" | ")
    assert [one for one in answers if not is_listed(normalise(one), exercise(listed))] == []


@lines(NEVER)
def test_an_error_is_never_a_form_of_the_right_answer(line):
    listed, *answers = line.split(" | ")
    assert [one for one in answers if is_listed(normalise(one), exercise(listed))] == []


@pytest.mark.parametrize(
    ("listed", "answer", "right"),
    [
        ("I'd like a grey one", "i'd like a gray one", True),
        ("Dr. Lee comes at 9.30", "doctor lee comes at half past nine", True),
        ("I'd like a tea", "i would like a tea", False),
        ("Can I go?", "can i go please", False),
        ("Can I go, please?", "can i go", False),
        ("It is half past nine", "it is nine thirty", False),
    ],
)
def test_exact_words_leave_only_spelling_and_figures_free(listed, answer, right):
    assert is_listed(answer, exercise(listed, exact=True)) is right


@pytest.mark.parametrize(
    ("listed", "answer", "respelt"),
    [
        (["I'm from the centre of Rome"], "i am from center of rome", "i'm from centre of rome"),
        (["Can I pay by card?"], "excuse me can i pay by cart please", "can i pay by cart"),
        (["He has gone home"], "he's tall", "he's tall"),
        (["Yes, I am", "Yes, I am happy"], "yes i'm", "yes i'm"),
    ],
)
def test_a_wrong_answer_keeps_only_its_real_differences(listed, answer, respelt):
    assert respell(answer, exercise(*listed)) == respelt


def test_the_recogniser_gets_each_reading_but_no_mere_spelling():
    assert set(exercise("It's grey at 7:00").spoken) == {
        f"{start} grey at seven{end}" for start in ("it's", "it is") for end in ("", " o'clock")
    }


def test_a_long_passage_neither_explodes_nor_loses_a_reading():
    passage = exercise("I'm sure it's £120 at 9.30, and we don't mind. " * 30)
    ways = (
        "i am sure it's a hundred twenty pounds at half past nine and we don't mind",
        "i'm sure it is one hundred and twenty pounds at nine thirty and we do not mind",
    )
    answer = " ".join(ways[number % 3 == 0] for number in range(30))
    start = time.process_time()
    assert is_listed(answer, passage)
    (listed,) = passage.responses
    assert respell(f"{answer} much", passage) == f"{listed} much"
    further = passage.spoken[1:]
    assert 0 < len(further) <= MOST_FURTHER_READINGS
    assert len(" ".join(further).split()) <= MOST_FURTHER_WORDS
    assert time.process_time() - start < 2


PIECES = sorted({word for word in (BOTH_WAYS + ONE_WAY + NEVER).split() if word != "|"})
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join).filter(normalise)


@given(TEXTS, st.booleans())
def test_whatever_the_recogniser_listens_for_is_listed(written, exact):
    one = exercise(written, exact=exact)
    assert one.spoken[0] == one.responses[0]
    assert all(normalise(form) == form and is_listed(form, one) for form in one.spoken)


@pytest.mark.parametrize(
    ("written", "answer", "wrong"),
    [
        ("I'm in Room 101.", "i am in room one oh one", []),
        ("I'm from Zürich, sir.", "i am from zurich madam", [("madam", "sir.")]),
        ("Can I pay £120 ?", "excuse me can i pay two pounds", [("two pounds", "£120 ?")]),
        ("It's a grey cat.", "it is gray cat", [("", "a")]),
    ],
)
def test_only_real_differences_are_marked(written, answer, wrong):
    steps = written_differences(answer, written)
    assert [(step.heard, step.expected) for step in steps if step.kind != "same"] == wrong


@given(TEXTS, TEXTS.map(normalise))
def test_marking_shows_both_texts_whole(written, answer):
    steps = written_differences(answer, written)
    assert " ".join(step.heard for step in steps if step.heard) == answer
    assert " ".join(step.expected for step in steps if step.expected) == written
