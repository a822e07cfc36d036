"""The lowest Word Mover's Distances from one text to many, solving few transport problems."""

import numpy as np
from numba import njit


@njit(cache=True)
def lowest_wmds(
    cost: np.ndarray, heard: np.ndarray, words: np.ndarray, starts: np.ndarray, count: int
) -> np.ndarray:
    """The `count` lowest distances, in order.

    `cost[i, w]` is the distance from word i of the text to word w of the references' vocabulary,
    and `heard[i]` is word i's own place in that vocabulary, or -1. Reference r is
    `words[starts[r]:starts[r + 1]]`. References are solved in the order of a lower bound,
    until the bound shows that no other can be among the lowest.
    """
    total = len(starts) - 1
    supply = np.empty(len(heard), np.int64)
    demand = np.empty(len(words), np.int64)
    bounds = np.empty(total)
    for r in range(total):
        reference = words[starts[r] : starts[r + 1]]
        _unshared_mass(heard, reference, supply, demand)
        bounds[r] = _relaxed(cost, reference, supply, demand) / (len(heard) * len(reference))

    lowest = np.full(min(count, total), np.inf)
    for _ in range(total):
        r = int(np.argmin(bounds))
        if bounds[r] >= lowest[-1]:
            break
        bounds[r] = np.inf
        reference = words[starts[r] : starts[r + 1]]
        _unshared_mass(heard, reference, supply, demand)
        distance = _transport(cost, reference, supply, demand) / (len(heard) * len(reference))
        for place in range(len(lowest)):
            if distance < lowest[place]:
                lowest[place], distance = distance, lowest[place]
    return lowest


@njit(cache=True)
def _unshared_mass(
    heard: np.ndarray, reference: np.ndarray, supply: np.ndarray, demand: np.ndarray
) -> None:
    """Whole-number masses with equal totals, less what the two texts share.

    The cost is a metric, so some best plan leaves the shared mass where it is.
    """
    for j in range(len(reference)):
        demand[j] = len(heard)
    for i in range(len(heard)):
        supply[i] = len(reference)
        for j in range(len(reference)):
            if heard[i] == reference[j]:
                shared = min(supply[i], demand[j])
                supply[i] -= shared
                demand[j] -= shared


@njit(cache=True)
def _relaxed(
    cost: np.ndarray, reference: np.ndarray, supply: np.ndarray, demand: np.ndarray
) -> float:
    """A lower bound: one side's mass all goes to its nearest word (Kusner and others, 2015)."""
    outward = inward = 0.0
    for i in range(len(supply)):
        if supply[i]:
            nearest = np.inf
            for j in range(len(reference)):
                if demand[j]:
                    nearest = min(nearest, cost[i, reference[j]])
            outward += supply[i] * nearest
    for j in range(len(reference)):
        if demand[j]:
            nearest = np.inf
            for i in range(len(supply)):
                if supply[i]:
                    nearest = min(nearest, cost[i, reference[j]])
            inward += demand[j] * nearest
    return max(outward, inward)


@njit(cache=True)
def _transport(
    cost: np.ndarray, reference: np.ndarray, supply: np.ndarray, demand: np.ndarray
) -> float:
    """The exact cost of moving supply to demand, by successive shortest paths.

    POT solves the same problem, but on a handful of words the call costs more than the solving.
    """
    rows, columns = len(supply), len(reference)
    flow = np.zeros((rows, columns), np.int64)
    to_row, to_column = np.empty(rows), np.empty(columns)
    row_via, column_via = np.empty(rows, np.int64), np.empty(columns, np.int64)
    total = 0.0
    while True:
        for i in range(rows):
            to_row[i], row_via[i] = (0.0 if supply[i] else np.inf), -1
        to_column.fill(np.inf)
        shorter = True
        while shorter:  # Bellman-Ford: forward along any edge, back along one that carries mass
            shorter = False
            for i in range(rows):
                for j in range(columns):
                    step = cost[i, reference[j]]
                    if to_row[i] + step < to_column[j] - 1e-12:
                        to_column[j], column_via[j], shorter = to_row[i] + step, i, True
                    if flow[i, j] and to_column[j] - step < to_row[i] - 1e-12:
                        to_row[i], row_via[i], shorter = to_column[j] - step, j, True

        end = -1
        for j in range(columns):
            if demand[j] and (end < 0 or to_column[j] < to_column[end]):
                end = j
        if end < 0:
            return total

        mass, i = demand[end], column_via[end]
        while row_via[i] >= 0:
            mass = min(mass, flow[i, row_via[i]])
            i = column_via[row_via[i]]
        mass = min(mass, supply[i])
        supply[i] -= mass
        demand[end] -= mass
        total += mass * to_column[end]
        j = end
        while j >= 0:
            i = column_via[j]
            flow[i, j] += mass
            j = row_via[i]
            if j >= 0:
                flow[i, j] -= mass
