"""Back-off n-gram models: ARPA files, and mixtures of several models."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

Ngram = tuple[str, ...]
START, END = "<s>", "</s>"
_NEVER = 1e-99


class NgramModel:
    """P(last word | the words before it) for each listed n-gram; back-off weights follow."""

    def __init__(self, listed: Mapping[Ngram, float]) -> None:
        self.listed = {**listed, (START,): _NEVER}
        self.order = max(map(len, self.listed))
        self._backoffs: dict[Ngram, float] = {}
        for length in range(2, self.order + 1):
            spare: dict[Ngram, list[float]] = defaultdict(lambda: [1.0, 1.0])
            for ngram, probability in self.listed.items():
                if len(ngram) == length:
                    here_and_below = spare[ngram[:-1]]
                    here_and_below[0] -= probability
                    here_and_below[1] -= self.probability(ngram[1:])
            for history, (here, below) in spare.items():
                self._backoffs[history] = max(here, 1e-6) / max(below, 1e-6)

    def probability(self, ngram: Ngram) -> float:
        """Zero for a word outside the vocabulary."""
        if ngram in self.listed or len(ngram) == 1:
            return self.listed.get(ngram, 0.0)
        return self._backoffs.get(ngram[:-1], 1.0) * self.probability(ngram[1:])

    def vocabulary(self) -> list[str]:
        return [ngram[0] for ngram in self.listed if len(ngram) == 1 and ngram[0][0] != "<"]

    def write_arpa(self, path: Path, numbers: Mapping[str, int] | None = None) -> None:
        """With `numbers`, words are written as those."""
        sections: list[list[str]] = [[] for _ in range(self.order)]
        for ngram in sorted(self.listed):
            words = " ".join(str(numbers[word]) for word in ngram) if numbers else " ".join(ngram)
            backoff = (
                f"\t{math.log10(self._backoffs[ngram]):.5f}" if ngram in self._backoffs else ""
            )
            line = f"{math.log10(self.listed[ngram]):.5f}\t{words}{backoff}\n"
            sections[len(ngram) - 1].append(line)
        with path.open("w", encoding="utf-8") as file:
            file.write("\\data\\\n")
            file.writelines(f"ngram {n}={len(lines)}\n" for n, lines in enumerate(sections, 1))
            for n, lines in enumerate(sections, 1):
                file.writelines([f"\n\\{n}-grams:\n", *lines])
            file.write("\n\\end\\\n")


def parse_arpa(text: str) -> NgramModel:
    rows = (line.split("\t") for line in text.splitlines() if "\t" in line)
    return NgramModel({tuple(row[1].split()): 10 ** float(row[0]) for row in rows})


def mix(weighted: Iterable[tuple[float, NgramModel]], order: int) -> NgramModel:
    """Linear interpolation, exact on every n-gram that one of the models lists."""
    parts = list(weighted)
    total = sum(weight for weight, _ in parts)
    ngrams = {ngram: None for _, model in parts for ngram in model.listed if len(ngram) <= order}
    return NgramModel(
        {
            ngram: sum(weight * model.probability(ngram) for weight, model in parts) / total
            for ngram in ngrams
        }
    )
