from random import Random

import numpy as np
import pytest
import torch
import yaml
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein
from tokenizers import Tokenizer
from transformers import AutoModel

from vivamark.base.pretrained import locate
from vivamark.corpus.records import Exercise
from vivamark.corpus.text import normalise
from vivamark.grading.judge import BASE_MODEL, WEIGHTS
from vivamark.grading.judge.edit_tags import apply_tag, tags_between
from vivamark.grading.judge.encoding import Context
from vivamark.grading.judge.inflection import bases, forms
from vivamark.grading.judge.judge import CAUTION
from vivamark.grading.training.judge.answers import read_learner_errors
from vivamark.grading.training.judge.export import load_network
from vivamark.grading.training.judge.fitting import JudgeTraining, train_judge
from vivamark.grading.training.judge.network import JudgeNetwork
from vivamark.grading.training.judge.templates import Writer, read_templates

LEARNERS = """Id\tSplit\tSaid\tCorrected\tErrors
1\ttrain\tshe have a canoe\tshe has a canoe\tv_agr
2\ttrain\twe row the canoe\twe rowed the canoe\tv_tns
3\ttest\tthey likes rivers\tthey like rivers\tv_agr
"""


@pytest.fixture(scope="module")
def pretrained(workflow, judge_folder):
    return locate(BASE_MODEL, workflow.root / "work/_pretrained")


@pytest.fixture(scope="module")
def recipe(workflow):
    folder = workflow.root / "recipes/judge"
    return {"exercises": sorted(folder.glob("exercises/*.txt")), "words": folder / "words.yaml"}


@pytest.fixture
def learner_errors(tmp_path):
    (tmp_path / "learner_errors.tsv").write_text(LEARNERS)
    return tmp_path / "learner_errors.tsv"


@pytest.mark.parametrize(
    "words",
    [
        "go goes went gone going",
        "stop stops stopped stopped stopping",
        "carry carries carried carried carrying",
        "bake bakes baked baked baking",
        "see sees saw seen seeing",
        "wash washes washed washed washing",
    ],
)
def test_a_verb_has_its_forms_and_each_leads_back(words):
    base = words.split()[0]
    assert list(forms(base)[:5]) == words.split()
    assert all(base in bases(word) for word in words.split())


words = st.sampled_from(["a", "the", "is", "child", "children", "buyed", "bought", "kite"])


@given(st.lists(words, min_size=1, max_size=5), st.lists(words, min_size=1, max_size=5))
def test_a_single_tag_leads_to_the_right_sentence(wrong, right):
    tags = tags_between(" ".join(wrong), " ".join(right))
    edits = [(place, tag) for place, tag in enumerate(tags) if tag != "keep"]
    assert bool(edits) == (wrong != right)
    if Levenshtein.distance(wrong, right) == 1 and edits[0][1] != "other":
        assert right in apply_tag(wrong, *edits[0])


def test_every_pattern_gives_plain_sentences(recipe):
    writer = Writer(yaml.safe_load(recipe["words"].read_text()), Random(1))
    for template in read_templates(recipe["exercises"]):
        assert (
            template.kind in ">=?*" and template.lines["+"] and set(template.lines) <= set("+~-_!")
        )
        for mark, patterns in template.lines.items():
            for pattern in patterns:
                texts = writer.write_error(pattern, {})
                assert (texts[0] != texts[1]) == (mark == "!"), pattern
                assert all(normalise(text) == text for text in texts), pattern


def test_only_errors_of_the_training_split_that_need_no_context_are_used(learner_errors):
    found = {one.text: one.language for one in read_learner_errors(learner_errors)}
    assert found == {"she have a canoe": False, "she has a canoe": True, "we rowed the canoe": True}


def test_the_recipe_trains_the_judge_and_nothing_else(workflow, learner_errors, tmp_path):
    arguments = ["work/_judge/weights.safetensors", "--config", f"data={learner_errors.parent}"]
    planned = workflow.plan(
        tmp_path, *arguments, recipe=workflow.root / "recipes/judge/config.yaml"
    )
    assert planned == {"fetch_model", "train_judge"}


def test_the_layers_compute_what_those_of_transformers_do(pretrained):
    network, tokens = JudgeNetwork(pretrained).eval(), torch.arange(500, 530)
    with torch.no_grad():
        ours, _ = network.encode(tokens, 0 * tokens, tokens - 500, 0 * tokens, network.no_past)
        theirs = AutoModel.from_pretrained(pretrained)(tokens[None]).last_hidden_state
    assert torch.allclose(ours, theirs, atol=1e-3)


def test_the_export_agrees_with_the_network_as_it_is_trained(pretrained, general_judge):
    """There all answers share a pass with the context; here each follows it, in 8 bits."""
    asked = Exercise("Ask for a Zebra", ("a zebra please",))
    answers = ["i want a zebra", "i wants zebra", "where is the quay"]
    tokenizer = Tokenizer.from_file(str(pretrained / "tokenizer.json"))
    context = Context(tokenizer, asked.prompt, asked.responses)
    encoded, rows = context.encode(answers)
    network = load_network(pretrained, WEIGHTS)
    with torch.no_grad():
        inputs = torch.tensor(np.hstack([context.tokens, encoded]))
        language, meaning, *_ = network(*inputs, network.no_past)
    language -= CAUTION
    meaning[:, 0] -= CAUTION
    opinions = general_judge.opinions((asked, text) for text in answers)
    for text, (first, *_) in zip(answers, rows, strict=True):
        row, found = len(context.tokens.tokens) + first, opinions[asked, text]
        assert found.language == pytest.approx(language[row].sigmoid().item(), abs=0.05)
        assert found.meanings == pytest.approx(meaning[row].softmax(0).tolist(), abs=0.05)


def test_training_changes_the_frozen_layers_through_its_weights(
    pretrained, recipe, learner_errors, tmp_path
):
    weights, settings = tmp_path / "weights", JudgeTraining(1, 2, 0.01, 2, "en_core_web_md")
    exercises = recipe["exercises"][:1]
    train_judge(pretrained, exercises, recipe["words"], learner_errors, weights, settings, seed=1)
    before, after = JudgeNetwork(pretrained), load_network(pretrained, weights)
    assert not torch.equal(before.layers[0].widen.weight, after.layers[0].widen.weight)
    assert after.marks.weight.any() and after.marks.weight.isfinite().all()
