"""Boosted trees as plain arrays, scored with NumPy alone (importing LightGBM takes seconds).

The method is QuickScorer (Lucchese et al. 2015). A tree's leaves are the bits of one integer, left
to right. A split that sends a row right clears the bits of its left side, and the row's leaf is
the lowest bit that is left. The splits on one feature are merged into a table by threshold, so a
row costs one look-up and one AND a feature, for all trees at once.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import numpy as np

from wordgauge.complexity.predictors.inputs import Inputs

MAX_LEAVES = 32
MAX_TABLE_CELLS = 1 << 27
_ALL_LEAVES = (1 << MAX_LEAVES) - 1
_CELLS_AT_ONCE = 1 << 16  # Keeps a block of masks in the processor's cache.
_SPLIT = np.dtype([("tree", "<u2"), ("feature", "<u2"), ("threshold", "<f8"), ("mask", "<u4")])


class Trees(msgspec.Struct):
    splits: bytes
    leaves: bytes  # float32, (trees, MAX_LEAVES).
    credits: bytes  # float16, (trees, MAX_LEAVES, reasons): each reason's part in a leaf's value.


def from_lightgbm(dumps: Sequence[dict[str, Any]], reason_of: Sequence[int] | None = None) -> Trees:
    """The mean of some boosters, given as ``Booster.dump_model()``.

    ``reason_of`` numbers each feature's reason. A split's reason is credited with the change in
    value from the split's node to its child.
    """
    roots = [tree["tree_structure"] for dump in dumps for tree in dump["tree_info"]]
    leaves = np.zeros((len(roots), MAX_LEAVES))
    credits = np.zeros((*leaves.shape, max(reason_of) + 1 if reason_of else 0))
    splits = []

    def value(node: dict[str, Any]) -> float:
        return node["leaf_value" if "leaf_value" in node else "internal_value"] / len(dumps)

    def walk(tree: int, node: dict[str, Any], first: int) -> int:
        if "leaf_value" in node:
            leaves[tree, first] = value(node)
            return first + 1
        left, right, feature = node["left_child"], node["right_child"], node["split_feature"]
        middle = walk(tree, left, first)
        end = walk(tree, right, middle)
        splits.append(
            (tree, feature, node["threshold"], _ALL_LEAVES - (1 << middle) + (1 << first))
        )
        if reason_of:
            credits[tree, first:middle, reason_of[feature]] += value(left) - value(node)
            credits[tree, middle:end, reason_of[feature]] += value(right) - value(node)
        return end

    for tree, root in enumerate(roots):
        walk(tree, root, 0)
    arrays = np.array(splits, _SPLIT), leaves.astype("<f4"), credits.astype("<f2")
    return Trees(*(array.tobytes() for array in arrays))


class TreeScorer:
    def __init__(self, trees: Trees) -> None:
        splits = np.frombuffer(trees.splits, _SPLIT)
        self.leaves = np.frombuffer(trees.leaves, "<f4")
        self.credits = np.frombuffer(trees.credits, "<f2").reshape(len(self.leaves), -1)
        self.count = len(self.leaves) // MAX_LEAVES
        self.tables = []
        cells = 0
        for feature in np.unique(splits["feature"]):
            own = splits[splits["feature"] == feature]
            thresholds, rank = np.unique(own["threshold"], return_inverse=True)
            cells += len(thresholds) * self.count
            if cells > MAX_TABLE_CELLS:
                raise ValueError("too many trees and thresholds")
            table = np.full((len(thresholds) + 1, self.count), _ALL_LEAVES, np.uint32)
            np.bitwise_and.at(table, (rank + 1, own["tree"]), own["mask"])
            self.tables.append((feature, thresholds, np.bitwise_and.accumulate(table)))

    def predict(self, inputs: Inputs) -> np.ndarray:
        """The sum of the leaves that each row reaches."""
        sums = [self.leaves.take(leaf).sum(1, np.float64) for leaf in self._reached(inputs)]
        return np.concatenate([np.empty(0), *sums])

    def explain(self, inputs: Inputs) -> np.ndarray:
        """(rows, reasons). A row adds up to its prediction, less a constant."""
        credits, ones = self.credits.astype(np.float32), np.ones(self.count, np.float32)
        sums = [ones @ credits.take(leaf, axis=0) for leaf in self._reached(inputs)]
        return np.concatenate([np.empty((0, credits.shape[1])), *sums])

    def _reached(self, inputs: Inputs) -> Iterator[np.ndarray]:
        everywhere = np.full((1, self.count), _ALL_LEAVES, np.uint32)
        shared = inputs.matrix[:, inputs.firsts]
        blocks = self._alive(everywhere, np.zeros_like(inputs.firsts), shared, ~inputs.varies)
        of_groups = np.concatenate([everywhere[:0], *blocks])
        first_leaf = np.arange(self.count) * MAX_LEAVES
        for alive in self._alive(of_groups, inputs.group, inputs.matrix, inputs.varies):
            yield first_leaf + np.bitwise_count(~alive & (alive - np.uint32(1)))

    def _alive(
        self, before: np.ndarray, row: np.ndarray, features: np.ndarray, used: np.ndarray
    ) -> Iterator[np.ndarray]:
        """In blocks, what the splits on the ``used`` features leave of ``before[row]``."""
        lookups = [
            (table, np.searchsorted(thresholds, features[feature]))
            for feature, thresholds, table in self.tables
            if used[feature]
        ]
        step = max(1, _CELLS_AT_ONCE // self.count)
        for start in range(0, len(row), step):
            alive = before.take(row[start : start + step], axis=0)
            for table, rank in lookups:
                alive &= table.take(rank[start : start + step], axis=0)
            yield alive
