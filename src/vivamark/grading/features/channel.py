"""A noisy channel: the chance that one text comes out as another, symbol by symbol.

Symbols are words or phones, separated by spaces. The channel may be a recogniser (said to heard)
or a learner (correct response to said).
"""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from vivamark.base.edits import word_differences

NOTHING = ""
WITHHELD = "?"
# How many observations the rates of all symbols are worth against one symbol's own.
SMOOTHING = 10.0
UNSEEN_SYMBOLS = 500

_differences = lru_cache(maxsize=50_000)(word_differences)


class Sentences:
    """Texts side by side, as a column each of places in their own small vocabulary."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.place: dict[str, int] = {}
        rows = [[self.place.setdefault(s, len(self.place)) for s in t.split()] for t in texts]
        self.lengths = np.array([len(row) for row in rows])
        self.symbols = np.zeros((self.lengths.max(), len(rows)), np.intp)
        self.symbols.T[np.arange(len(self.symbols)) < self.lengths[:, None]] = np.concatenate(rows)


@dataclass
class Channel:
    """`counts[out][in]` is how often a symbol came out as another; NOTHING stands for a gap."""

    counts: dict[str, dict[str, float]]

    @classmethod
    def learn(cls, pairs: Mapping[tuple[str, str], float]) -> "Channel":
        """From weighted pairs of what went in and what came out."""
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for (sent, received), weight in pairs.items():
            for step in _differences(received, sent):
                counts[step.heard][step.expected] += weight
        return cls({out: dict(sources) for out, sources in counts.items()})

    def naming_only(self, symbols: Container[str]) -> "Channel":
        """All other symbols are counted as WITHHELD, so that the overall rates stay true."""
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for out, sources in self.counts.items():
            for source, count in sources.items():
                first, second = (s if not s or s in symbols else WITHHELD for s in (out, source))
                counts[first][second] += count
        return Channel({out: dict(sources) for out, sources in counts.items()})

    @cached_property
    def sent(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for sources in self.counts.values():
            totals.update(sources)
        return totals

    @cached_property
    def _spurious(self) -> dict[str, float]:
        """How often each symbol came out without having gone in."""
        return {out: sum(row.values()) - row.get(out, 0) for out, row in self.counts.items() if out}

    @cached_property
    def _spurious_total(self) -> float:
        return sum(self._spurious.values())

    @cached_property
    def _rates(self) -> tuple[float, float, float]:
        """Replaced, dropped and added symbols, for each one that went in."""
        added, dropped = self.sent[NOTHING], sum(self.counts.get(NOTHING, {}).values())
        total = self.sent.total() - added + 30
        replaced = self._spurious_total - added
        return (replaced + 1) / total, (dropped + 1) / total, (added + 1) / (total + added)

    def doubt(self, symbol: str) -> float:
        """The chance that a symbol that came out did not go in."""
        replaced, _, added = self._rates
        seen = sum(self.counts.get(symbol, {}).values())
        return (self._spurious.get(symbol, 0) + 2 * (replaced + added)) / (seen + 2)

    def loss(self, symbol: str) -> float:
        """The chance that a symbol that went in does not come out."""
        lost = self.sent[symbol] - self.counts.get(symbol, {}).get(symbol, 0)
        return (lost + 2 * sum(self._rates[:2])) / (self.sent[symbol] + 2)

    def chances(self, out: str, place: Mapping[str, int]) -> np.ndarray:
        """P(out | symbol) for each symbol of a vocabulary."""
        replaced, dropped, _ = self._rates
        usual = np.full(len(place), replaced * self._share(out) if out else dropped)
        if out in place:
            usual[place[out]] = 1 - replaced - dropped
        seen = self.counts.get(out, {})
        usual *= SMOOTHING
        for symbol in seen.keys() & place.keys():
            usual[place[symbol]] += seen[symbol]
        return usual / (np.array([self.sent.get(symbol, 0) for symbol in place]) + SMOOTHING)

    def addition(self, out: str) -> float:
        """The chance that `out` is added at a given place."""
        seen = self.counts.get(out, {}).get(NOTHING, 0)
        share = (seen + 10 * SMOOTHING * self._share(out)) / (self.sent[NOTHING] + 10 * SMOOTHING)
        return self._rates[2] * share

    def _share(self, out: str) -> float:
        return (self._spurious.get(out, 0) + 0.5) / (self._spurious_total + UNSEEN_SYMBOLS / 2)


class Transmission:
    """A channel with the texts that may have gone in."""

    def __init__(self, channel: Channel, sentences: Sentences) -> None:
        self._channel, self._sentences = channel, sentences
        self._costs = lru_cache(maxsize=256)(self._symbol_costs)
        dropping = self._costs(NOTHING)[0][sentences.symbols]
        self._dropping = np.vstack([np.zeros((1, dropping.shape[1])), dropping.cumsum(0)])

    def costs(self, received: str, among: np.ndarray) -> np.ndarray:
        """-log P(received | text) along the best alignment, for the texts numbered in `among`."""
        lengths = self._sentences.lengths[among]
        symbols = self._sentences.symbols[: lengths.max(), among]
        # Costs are kept relative to dropping every symbol so far, which makes a drop free.
        cost = np.zeros((len(symbols) + 1, len(among)))
        dropping = self._costs(NOTHING)[0]
        added = 0.0
        for out in received.split():
            replacing, adding = self._costs(out)
            added += adding  # likewise relative to adding every symbol so far
            np.minimum(cost[1:], cost[:-1] + (replacing - dropping - adding)[symbols], out=cost[1:])
            np.minimum.accumulate(cost, out=cost)
        return cost[lengths, np.arange(len(among))] + self._dropping[lengths, among] + added

    def _symbol_costs(self, out: str) -> tuple[np.ndarray, float]:
        chances = self._channel.chances(out, self._sentences.place)
        return -np.log(chances), -np.log(self._channel.addition(out))
