import pytest

from vivamark.corpus.grammar import find_exercise, read_grammar, write_grammar
from vivamark.corpus.records import Exercise
from vivamark.errors import InputError

XML = """<?xml version="1.0"?>
<grammar>
<prompt_unit><prompt>Frag: 2 Räder</prompt><response>Two bikes!</response></prompt_unit>
<prompt_unit><prompt>Sag: Ja</prompt><response>yes</response></prompt_unit>
<prompt_unit>
  <prompt> Frag:  2 Räder</prompt>
  <translated_prompt>Ask for two bikes</translated_prompt>
  <response>2 bikes</response><response>two bicycles</response>
</prompt_unit>
</grammar>"""
TABLE = """prompt;response;translation
Frag: 2 Räder;Two bikes!;Ask for two bikes
Sag: Ja;yes;
Frag: 2 Räder;two bicycles;
"""
BIKES = Exercise(
    "Frag: 2 Räder",
    ("two bikes", "two bicycles"),
    "Ask for two bikes",
    ("Two bikes!", "two bicycles"),
)
GRAMMAR = {BIKES.prompt: BIKES, "Sag: Ja": Exercise("Sag: Ja", ("yes",))}


@pytest.mark.parametrize("content", [XML, "\ufeff" + XML, TABLE], ids=["xml", "bom", "table"])
def test_merges_the_listings_of_a_prompt(tmp_path, content):
    (tmp_path / "grammar").write_text(content, encoding="utf-8")
    assert read_grammar(tmp_path / "grammar") == GRAMMAR


def test_reads_back_what_was_written(tmp_path):
    write_grammar(tmp_path / "grammar.tsv", GRAMMAR)
    assert read_grammar(tmp_path / "grammar.tsv") == GRAMMAR


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (XML[:-12], "cannot be read.*line"),
        ('<!DOCTYPE g [<!ENTITY a "aa">]><grammar>&a;</grammar>', "declares entities"),
        ("<grammar/>", "has no prompt"),
        (XML.replace("<response>yes</response>", ""), '"Sag: Ja" has no response'),
        ("Prompt,Response\n,yes\n", "row 2: .* have no prompt"),
        ("Prompt,Response\nSag: Ja," + "yes " * 501, "limit of 500 words"),
    ],
    ids=["cut", "entity", "empty", "no-response", "no-prompt", "long"],
)
def test_names_what_is_wrong(tmp_path, content, message):
    (tmp_path / "grammar").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_grammar(tmp_path / "grammar")


def test_finds_a_prompt_however_it_was_typed():
    assert find_exercise(GRAMMAR, "Frag:\u00a02  Ra\u0308der ") == BIKES


def test_an_unknown_prompt_gets_the_nearest():
    with pytest.raises(InputError, match='The nearest is "Frag: 2 Räder"'):
        find_exercise(GRAMMAR, "Frag: 2 Rader")


@pytest.mark.parametrize(
    ("prompt", "cell", "exact"),
    [
        ("Read: The cat sat.", "", True),
        ("3. Listen and repeat: the cat sat", "", True),
        ("Read the sentence aloud - The cat sat.", "", True),
        ("Read this as fast as you can: The cat sat.", "", True),
        ("Repeat in the past tense: The cat sits.", "", False),
        ("Read: Our cat came home and sat down. What did the cat do?", "", False),
        ("Reading: what did the cat do?", "", False),
        ("Say what the cat did", "", False),
        ("Say what the cat did", "Yes", True),
        ("Read: The cat sat.", "no", False),
    ],
)
def test_knows_which_exercises_ask_for_the_exact_words(tmp_path, prompt, cell, exact):
    path = tmp_path / "grammar.tsv"
    path.write_text(f"Prompt\tResponse\tExact\n{prompt}\tThe cat sat.\t{cell}\n")
    write_grammar(path, read_grammar(path))
    assert read_grammar(path)[prompt].exact is exact
