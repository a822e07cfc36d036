"""Grows the grader's trees with LightGBM, and turns them into arrays."""

from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np
from scipy.special import logit

from vivamark.grading.trees import Trees

ROUNDS = 250
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 20,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "lambda_l2": 10,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "feature_pre_filter": False,
    "verbose": -1,
}


def grow_trees(
    table: np.ndarray, listed: np.ndarray, truth: np.ndarray, weight: np.ndarray, seed: int
) -> Trees:
    side = listed.astype(int)
    right, total = np.bincount(side, weight * truth, 2), np.bincount(side, weight, 2)
    start = logit((right + np.array([0.1, 0.9])) / (total + 1))
    data = lightgbm.Dataset(table, truth, weight=weight, init_score=start[side])
    grown = lightgbm.train(SETTINGS | {"seed": seed}, data, ROUNDS).dump_model()["tree_info"]
    # A tree with no split adds nothing that `start` does not hold.
    return Trees(start, *_flatten([t["tree_structure"] for t in grown if t["num_leaves"] > 1]))


def _flatten(trees: Sequence[dict[str, Any]]) -> tuple[np.ndarray, ...]:
    nodes, children = list(trees), []
    for number, node in enumerate(nodes):  # the list grows as it is walked
        if "left_child" in node:
            children.append((len(nodes), len(nodes) + 1))
            nodes += [node["left_child"], node["right_child"]]
        else:
            children.append((number, number))
    return (
        np.arange(len(trees)),
        np.array([node.get("split_feature", 0) for node in nodes], np.int64),
        np.array([node.get("threshold", 0) for node in nodes], float),
        np.array(children, np.int64).reshape(-1, 2),
        np.array([node.get("leaf_value", 0) for node in nodes], float),
    )
