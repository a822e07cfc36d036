"""Word vectors: trained on the corpus (Word2Vec, Doc2Vec) or pretrained on general text."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.prepared import load_responses
from vivamark.errors import InputError

# Kept beside the corpus's own words, so that a recogniser's other words have vectors too.
COMMON_WORDS = 20_000


@dataclass(frozen=True)
class VectorTraining:
    vector_size: int
    window: int
    epochs: int


@dataclass(frozen=True)
class VectorSource:
    source: str


class Embedding:
    """Word vectors of unit length, as gensim's `wmdistance` uses them."""

    def __init__(self, words: Iterable[str], vectors: np.ndarray) -> None:
        self.index = {word: row for row, word in enumerate(words)}
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        self.vectors = (vectors / np.maximum(lengths, 1e-12)).astype(np.float32)

    def encode(self, text: str) -> list[int]:
        """The rows of the text's words. A word without a vector is left out."""
        return [self.index[word] for word in text.split() if word in self.index]

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, words=np.array(" ".join(self.index)), vectors=self.vectors)

    @classmethod
    def load(cls, path: Path) -> "Embedding":
        with np.load(path) as stored:
            return cls(str(stored["words"]).split(), stored["vectors"])


def train_word2vec(sentences: Sequence[list[str]], seed: int, **settings: Any) -> Embedding:
    """Continuous bag of words. More than one worker would not repeat."""
    from gensim.models import Word2Vec

    model = Word2Vec(sentences, sg=0, min_count=1, workers=1, seed=seed, **settings)
    return Embedding(model.wv.index_to_key, model.wv.vectors)


def train_doc2vec(sentences: Sequence[list[str]], seed: int, **settings: Any) -> Embedding:
    """The word vectors of a DBOW model, which stay random unless `dbow_words` is set."""
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    documents = [TaggedDocument(words, [number]) for number, words in enumerate(sentences)]
    model = Doc2Vec(documents, dm=0, dbow_words=1, min_count=1, workers=1, seed=seed, **settings)
    return Embedding(model.wv.index_to_key, model.wv.vectors)


def load_general(sentences: Sequence[list[str]], seed: int, source: str) -> Embedding:
    """Pretrained vectors from a file in word2vec format, or from an installed spaCy model."""
    wanted = sorted({word for words in sentences for word in words})
    read = _from_word2vec_file if Path(source).is_file() else _from_spacy
    found = {word: vector for word, vector in read(source, wanted).items() if vector.any()}
    if not found.keys() & wanted:
        raise InputError(f"{source} has a vector for no word of the corpus. Are they English?")
    return Embedding(found, np.array(list(found.values())))


def _from_word2vec_file(path: str, wanted: list[str]) -> dict[str, np.ndarray]:
    from gensim.models import KeyedVectors

    try:
        vectors = KeyedVectors.load_word2vec_format(path, binary=".bin" in Path(path).suffixes)
    except (ValueError, EOFError) as error:
        raise InputError(
            f"{path} is not in word2vec format ({error}). A binary file's name must have .bin."
        ) from error
    found = {}
    for word in [*wanted, *_common(vectors.index_to_key)]:
        # GoogleNews keeps case, and has many names only with their capital.
        if spelling := next((form for form in (word, word.capitalize()) if form in vectors), None):
            found[word] = vectors[spelling]
    return found


def _from_spacy(name: str, wanted: list[str]) -> dict[str, np.ndarray]:
    import spacy

    if not spacy.util.is_package(name):
        raise InputError(
            f"grading.vectors.general.source: {name} is neither a file nor an installed spaCy "
            "model. Name a file in word2vec format, or en_core_web_md."
        )
    pipeline = spacy.load(name, exclude=spacy.info(name)["components"])  # type: ignore[index]
    vocabulary = pipeline.vocab
    common = _common(vocabulary.strings[key] for key in vocabulary.vectors)
    found = {word: np.asarray(vocabulary.get_vector(word)) for word in common}
    # Through the tokeniser, which takes a contraction as the mean of its parts.
    return found | {word: np.asarray(pipeline.make_doc(word).vector) for word in wanted}


def _common(by_frequency: Iterable[str]) -> list[str]:
    return list(islice((w for w in by_frequency if w.isalpha() and w.islower()), COMMON_WORDS))


EMBEDDINGS: dict[str, Any] = {
    "word2vec": train_word2vec,
    "doc2vec": train_doc2vec,
    "general": load_general,
}


def corpus_sentences(responses: Path, grammar: Path) -> list[list[str]]:
    """The grammar's responses and the training transcriptions, as lists of words."""
    listed = {text for exercise in read_grammar(grammar).values() for text in exercise.responses}
    said = [row.transcription or row.recognised or "" for row in load_responses(responses)]
    return [text.split() for text in [*sorted(listed), *said] if text]


def make_embedding(
    embedding: str,
    responses: Path,
    grammar: Path,
    vectors: Path,
    settings: VectorTraining | VectorSource,
    seed: int,
    source_file: list[Path],
) -> None:
    """`source_file` is only there for the workflow to notice a changed file of vectors."""
    sentences = corpus_sentences(responses, grammar)
    # The grammar lists near-identical sentences side by side, which would bias the last updates.
    np.random.default_rng(seed).shuffle(sentences)
    EMBEDDINGS[embedding](sentences, seed, **asdict(settings)).save(vectors)
