"""Back-translation on tiny random models, whose output is nonsense but whose input is checked."""

import json

import pytest
import sentencepiece
import torch
import transformers

from vivamark.corpus.tables import read_table
from vivamark.errors import InputError
from vivamark.offtopic.paper import translation
from vivamark.workflow.settings import read_yaml


def tiny_m2m100(folder, answers):
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(answer.prompt for answer in answers),
        model_prefix=str(folder / "pieces"),
        vocab_size=40,
        num_threads=1,
        minloglevel=2,
    )
    pieces = [line.split("\t")[0] for line in (folder / "pieces.vocab").read_text().splitlines()]
    pieces = dict.fromkeys(["<s>", "<pad>", "</s>", "<unk>", *pieces])
    (folder / "vocab.json").write_text(json.dumps({piece: n for n, piece in enumerate(pieces)}))
    tokenizer = transformers.M2M100Tokenizer(
        str(folder / "vocab.json"), str(folder / "pieces.model")
    )
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 16}
    shape = transformers.M2M100Config(
        vocab_size=len(pieces) + len(tokenizer.lang_code_to_id) + tokenizer.num_madeup_words,
        d_model=16,
        **{f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()},
    )
    return tokenizer, transformers.M2M100ForConditionalGeneration(shape)


def tiny_t5(folder, answers):
    letters = {letter for answer in answers for letter in answer.prompt + "EGF:"} - {" "}
    pieces = ["<pad>", "</s>", "<unk>", "▁", *sorted(letters)]
    tokenizer = transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    shape = transformers.T5Config(vocab_size=len(pieces), decoder_start_token_id=0, **sizes)
    return tokenizer, transformers.T5ForConditionalGeneration(shape)


@pytest.fixture
def translate(answers, prepared, tmp_path, monkeypatch):
    """Gives the rows written, and the first source and forced start of each call to the model."""
    calls = []

    class Watched(translation.ctranslate2.Translator):
        def translate_batch(self, tokens, target_prefix, **options):
            calls.append((tokens[0], target_prefix and target_prefix[0]))
            return super().translate_batch(tokens, target_prefix=target_prefix, **options)

    monkeypatch.setattr(translation.ctranslate2, "Translator", Watched)

    def run(make, languages):
        torch.manual_seed(0)
        model, converted, table = (tmp_path / name for name in ("model", "converted", "table"))
        for part in make(tmp_path, answers):
            part.save_pretrained(model)
        translation.convert_translator(model, converted)
        settings = translation.TranslationSettings(languages, max_prompts=2)
        translation.back_translate(prepared / "training.tsv", model, converted, table, settings, 1)
        return read_table(table), calls

    return run


def test_m2m100_goes_through_the_papers_nine_languages_and_back(translate, workflow):
    overlay = read_yaml(workflow.root / "recipes/offtopic_text/paper.yaml")
    languages = overlay["offtopic"]["translation"]["languages"]
    rows, calls = translate(tiny_m2m100, languages)
    assert len({(row["prompt"], row["language"]) for row in rows}) == 2 * 9
    trips = [pair for code in languages for pair in (("en", code), (code, "en"))]
    assert [(source[0], *start) for source, start in calls] == [
        (f"__{source}__", f"__{target}__") for source, target in trips
    ]


def test_t5_is_told_its_task_in_words(translate):
    rows, calls = translate(tiny_t5, ["de"])
    assert len(rows) == 2
    tasks = ["".join(source).replace("▁", " ").partition(":")[0] for source, _ in calls]
    assert tasks == [" translate English to German", " translate German to English"]


def test_a_language_that_the_model_lacks_is_refused(translate):
    with pytest.raises(InputError, match="cannot translate ja"):
        translate(tiny_t5, ["de", "ja"])
