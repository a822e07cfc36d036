"""Paraphrases training prompts by translating them into other languages and back."""

import logging
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
from ctranslate2.converters import TransformersConverter
from transformers import AutoConfig, AutoTokenizer

from vivamark.corpus.tables import write_table
from vivamark.errors import InputError
from vivamark.offtopic.text import sentences
from vivamark.offtopic.training.records import load_answers

log = logging.getLogger(__name__)

# T5 is told its task in words, and has learned only these languages.
_T5_LANGUAGES = {"en": "English", "de": "German", "fr": "French", "ro": "Romanian"}


@dataclass(frozen=True)
class TranslationSettings:
    languages: list[str]
    max_prompts: int


class _Converter(TransformersConverter):
    def load_tokenizer(self, *arguments: Any, **options: Any) -> Any:
        """CTranslate2 seeks M2M100's language tokens where transformers 5 no longer has them."""
        tokenizer = super().load_tokenizer(*arguments, **options)
        vocabulary = tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})
        tokenizer.get_vocab = lambda: vocabulary
        return tokenizer


def convert_translator(model: Path, translator: Path) -> None:
    """Save a T5 or M2M100 model with 8-bit weights, for CTranslate2."""
    _Converter(str(model)).convert(str(translator), quantization="int8")


class Translator:
    def __init__(self, model: Path, converted: Path, threads: int) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(model)
        self._instructed = AutoConfig.from_pretrained(model).model_type == "t5"
        self._languages = _T5_LANGUAGES if self._instructed else self._tokenizer.lang_code_to_id
        self._engine = ctranslate2.Translator(str(converted), intra_threads=threads)

    def check(self, languages: list[str]) -> None:
        if unknown := [language for language in languages if language not in self._languages]:
            raise InputError(
                f"offtopic.translation.languages: the model cannot translate {', '.join(unknown)}."
                f" Choose among {', '.join(self._languages)}, or name another model."
            )

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        """The greedy translation of each text."""
        if self._instructed:
            task = f"translate {_T5_LANGUAGES[source]} to {_T5_LANGUAGES[target]}: "
            texts, prefix = [task + text for text in texts], []
        else:
            self._tokenizer.src_lang = source
            prefix = [self._tokenizer.get_lang_token(target)]
        tokens = [self._tokenizer.convert_ids_to_tokens(self._tokenizer.encode(t)) for t in texts]
        results = self._engine.translate_batch(
            tokens,
            target_prefix=[prefix] * len(tokens) if prefix else None,
            beam_size=1,
            max_batch_size=96,
            max_decoding_length=2 * max(map(len, tokens)),
            no_repeat_ngram_size=4,
        )
        return [self._text(result.hypotheses[0][len(prefix) :]) for result in results]

    def _text(self, tokens: list[str]) -> str:
        numbers = self._tokenizer.convert_tokens_to_ids(tokens)
        return str(self._tokenizer.decode(numbers, skip_special_tokens=True))


def back_translate(
    training: Path,
    model: Path,
    translator: Path,
    paraphrases: Path,
    settings: TranslationSettings,
    threads: int,
) -> None:
    """Write a paraphrase through each language for the most answered training prompts."""
    answered = Counter(answer.prompt for answer in load_answers(training))
    prompts = [prompt for prompt, _ in answered.most_common(settings.max_prompts)]
    # Sentence by sentence: small models drop sentences from a longer text.
    english = sorted({sentence for prompt in prompts for sentence in sentences(prompt)})
    engine = Translator(model, translator, threads)
    engine.check(settings.languages)
    rows = []
    for language in settings.languages:
        log.info("%d of %d prompts through %s", len(prompts), len(answered), language)
        foreign = engine.translate(english, "en", language)
        back = dict(zip(english, engine.translate(foreign, language, "en"), strict=True))
        for prompt in prompts:
            paraphrase = " ".join(back[sentence] for sentence in sentences(prompt))
            rows.append({"prompt": prompt, "language": language, "paraphrase": paraphrase})
    write_table(paraphrases, ["prompt", "language", "paraphrase"], rows)
