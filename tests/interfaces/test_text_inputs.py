"""Transcripts and tables as they really come, through the command line and the service."""

import math

import pytest

from vivamark import Assessor

KITES = "Ask for two kites"
CASES = {
    "clean": (KITES, "i'd like two kites please"),
    "whisper": (KITES, "I’d like 2 kites, please."),
    "marks": (KITES, "ggg i'd like two kites*z xxx please"),
    "empty": (KITES, ""),
    "silence": (KITES, "*silence"),
    "nan": (KITES, "nan"),
    "null": (KITES, "NULL"),
    "none": ("Say that there are none", "None"),
    "unknown words": (KITES, "zwirbel quaxl frobnitz"),
    "very long": (KITES, "i'd like two kites please " * 300),
    "first listing": ("Listed twice", "it is raining"),
    "second listing": ("Listed twice", "the sun is shining"),
    "stop words": ("To be or not", "to be or not to be"),
}
FIELDS = {"Hypothesis": "hypothesis", "Judgement": "judgement", "Score": "score"}
FIELDS |= {"OffTopic": "off_topic", "Nearest": "nearest", "Reason": "reason"}
FIELDS |= {"Language": "language", "Meaning": "meaning"}


@pytest.fixture(scope="module")
def by_command(grade, own_grammar, tmp_path_factory):
    table = tmp_path_factory.mktemp("cases") / "cases.tsv"
    lines = ["\t".join([name, *case]) for name, case in CASES.items()]
    table.write_text("\n".join(["Id\tPrompt\tRecResult", *lines]), encoding="utf-8")
    outcome = grade(table, "--grammar", own_grammar)
    assert outcome.status == 0, outcome.err
    return {row["Id"]: {field: row[name] for name, field in FIELDS.items()} for row in outcome.rows}


@pytest.mark.parametrize("name", CASES)
def test_the_service_alone_agrees_with_the_command_in_a_batch(by_command, service, name):
    prompt, transcript = CASES[name]
    answer = service.post("/grade", json={"prompt": prompt, "transcript": transcript}).json()
    assert {field: answer[field] for field in FIELDS.values()} == by_command[name]
    assert math.isfinite(answer["score"]) and math.isfinite(answer["off_topic"])


@pytest.mark.parametrize("name", ["whisper", "marks"])
def test_spelling_and_transcribers_marks_change_nothing(by_command, name):
    assert by_command[name] == by_command["clean"]


@pytest.mark.parametrize("name", ["clean", "none", "first listing", "second listing", "stop words"])
def test_a_listed_response_to_a_new_prompt_is_accepted(by_command, name):
    assert by_command[name]["judgement"] == "accept"


@pytest.mark.parametrize("name", ["empty", "silence"])
def test_no_words_are_rejected_as_no_speech(by_command, name):
    assert (by_command[name]["judgement"], by_command[name]["reason"]) == ("reject", "no speech")


@pytest.mark.parametrize("name", ["nan", "null", "unknown words", "very long"])
def test_odd_words_stay_words_and_are_rejected_with_a_reason(by_command, name):
    decision = by_command[name]
    assert decision["hypothesis"].startswith(CASES[name][1].lower()[:20])
    assert decision["judgement"] == "reject" and decision["reason"] not in ("", "no speech")


def test_stop_words_and_empty_answers_get_an_off_topic_score(
    vivamark, tiny_model, service, tmp_path
):
    table = tmp_path / "answers.csv"
    table.write_text("Id,Prompt,Response\n1,What is it?,it is what it was\n2,Why not?,\n")
    rows = vivamark("offtopic", table, "--model", tiny_model, "--format", "jsonl").rows
    request = {"prompt": "What is it?", "transcript": "it is what it was"}
    assert 0 <= rows[0]["OffTopic"] <= 1 and rows[1]["OffTopic"] > 0.5
    assert service.post("/offtopic", json=request).json() == {"off_topic": rows[0]["OffTopic"]}


def test_ids_come_back_as_typed_and_in_order(grade, spoken, tmp_path):
    ids = ["7", "007", "1_10", "1_2", "1e3", "NA", "Zoë", "=1+1"]
    lines = [f"{id}\t{spoken.prompt}\thello" for id in ids]
    (tmp_path / "ids.tsv").write_text("\n".join(["Id\tPrompt\tRecResult", *lines]), "utf-8")
    assert [row["Id"] for row in grade(tmp_path / "ids.tsv").rows] == ids
    table = grade(tmp_path / "ids.tsv", "--format", "tsv").out.splitlines()
    assert [line.split("\t")[0] for line in table] == ["Id", *ids[:-1], "'=1+1"]


def test_a_repeated_id_names_both_rows(grade, tmp_path):
    (tmp_path / "twice.csv").write_text("Id,Prompt,RecResult\n5,p,a\n6,p,b\n5,p,c\n")
    status, out, err = grade(tmp_path / "twice.csv")
    assert (status, out) == (2, "")
    assert "twice.csv, row 4" in err and "row 2" in err


@pytest.mark.parametrize(
    "saved",
    [
        '\ufeff"Id";"Prompt";"RecResult"\r\n"1";"{prompt}";"{words}"\r\n;;\r\n',
        'Class 7b, week 3\n\nID, prompt, recresult\n\n1,"{prompt}\u00a0",{words}\n',
    ],
    ids=["spreadsheet", "typed"],
)
def test_a_table_as_people_save_it_gives_the_clean_result(
    by_command, grade, own_grammar, tmp_path, saved
):
    prompt, words = CASES["clean"]
    (tmp_path / "saved.csv").write_bytes(saved.format(prompt=prompt, words=words).encode())
    (row,) = grade(tmp_path / "saved.csv", "--grammar", own_grammar).rows
    assert {field: row[name] for name, field in FIELDS.items()} == by_command["clean"]


@pytest.mark.parametrize("typed", [False, True])
def test_any_form_is_accepted_and_shown_as_the_teacher_wrote_it(tiny_model, tmp_path, typed):
    written = "I'd like 1/2 kg of grey paint for £12.50."
    (tmp_path / "shop.tsv").write_text(f"Prompt\tResponse\nBuy paint\t{written}", "utf-8")
    assessor = Assessor(tiny_model, tmp_path / "shop.tsv")
    said = "excuse me i would like half a kilo of gray paint for twelve fifty please"
    listed, other = (assessor.grade("Buy paint", text, typed=typed) for text in (written, said))
    assert (other.judgement, other.hypothesis, other.nearest) == ("accept", said, written)
    assert (other.score, other.off_topic) == (listed.score, listed.off_topic)
