import math
import random

import pytest

from vivamark.asr.lang.graph import OpenGraph
from vivamark.asr.lang.ngram import END, START, mix, parse_arpa
from vivamark.asr.training.data.hidden_sentences import list_hidden_sentences
from vivamark.asr.training.data.utterances import Utterance, write_utterances
from vivamark.asr.training.language_model import estimate, train_language_model


def sentences(seed, words):
    chance = random.Random(seed)
    return [" ".join(chance.choices(words, k=chance.randint(1, 6))) for _ in range(60)]


@pytest.mark.parametrize("order", [1, 2, 3])
def test_a_mixture_sums_to_one_after_any_history_when_read_back(order, tmp_path):
    first, second = estimate(sentences(0, "abcde"), order), estimate(sentences(1, "defgh"), order)
    mix([(0.3, first), (0.7, second)], order).write_arpa(tmp_path / "arpa")
    model = parse_arpa((tmp_path / "arpa").read_text())
    assert model.order == order
    words = [*model.vocabulary(), END]
    for history in [(START,), (START, "a"), ("d", "e"), ("a", "h"), ("h",)]:
        shares = [model.probability((*history, word)[-order:]) for word in words]
        assert min(shares) > 0
        assert sum(shares) == pytest.approx(1, abs=2e-3)


def test_kaldi_gives_a_sentence_the_cost_that_the_arpa_file_does(asr):
    model = parse_arpa((asr / "language_models/final.arpa").read_text())
    chance = random.Random(0)
    for _ in range(20):
        words = chance.choices(model.vocabulary(), k=4)
        padded = (START, *words, END)
        ngrams = [padded[max(end - 3, 0) : end] for end in range(2, len(padded) + 1)]
        expected = -sum(math.log(model.probability(ngram)) for ngram in ngrams)
        assert OpenGraph(asr / "graphs/final").language_cost(words) == pytest.approx(
            expected, abs=0.02
        )


@pytest.mark.parametrize("hidden", [False, True])
def test_the_open_condition_knows_no_response_to_a_test_prompt(hidden, tmp_path):
    grammar, train, test = (tmp_path / name for name in ("grammar.tsv", "train", "test"))
    grammar.write_text("Prompt\tResponse\none\tgreen tea\ntwo\tblack coffee\ntwo\tan espresso\n")
    said = {"one": "green tea", "two": "black coffee"}
    write_utterances(train, [Utterance("", "s", text, prompt=key) for key, text in said.items()])
    write_utterances(test, [Utterance("", "t", prompt="two")])
    weights = {"transcriptions": 1, "grammar": 1, "general": 0}
    arpa, listed = tmp_path / "arpa", tmp_path / "hidden"
    list_hidden_sentences(train, None, [test], grammar, listed)
    train_language_model(train, None, grammar, None, listed if hidden else None, arpa, 3, weights)
    tested = set() if hidden else {"black", "coffee", "an", "espresso"}
    assert set(parse_arpa(arpa.read_text()).vocabulary()) == {"green", "tea"} | tested
