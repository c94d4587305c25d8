"""Many forests from one set of scikit-learn trees.

A forest of 100 trees is the first 100 trees of a forest of 1,000, and a tree with a depth limit is
the top of a tree without one. So each ``min_samples_leaf`` needs just one set of trees. They are
grown as ``RandomForestClassifier`` and ``RandomForestRegressor`` grow theirs, seeds included, but
one at a time, so that none has to be kept.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.tree._criterion import MSE
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

_MAX_INT = np.iinfo(np.int32).max


def forest_predictions(
    train: np.ndarray,
    gold: np.ndarray,
    rows: np.ndarray,
    binary: bool,
    sizes: Sequence[int],
    depths: Sequence[int | None],
    min_samples_leaf: int,
    seed: int,
) -> np.ndarray:
    """(sizes, depths, rows): each forest's probability of "complex", or its predicted share."""
    if not binary:  # The classifier draws features at random, so there each copy counts.
        kept = _differently_ordered(np.vstack([train, rows]))
        train, rows = train[:, kept], rows[:, kept]
    distinct, back = np.unique(rows.astype(np.float32), axis=0, return_inverse=True)
    deepest = max(depth or _MAX_INT for depth in depths)
    sums, means = np.zeros((len(depths), len(distinct))), {}
    trees = _trees(train, gold, binary, max(sizes), deepest, min_samples_leaf, seed)
    for size, tree in enumerate(trees, 1):
        sums += _values_by_depth(tree, depths).take(tree.apply(distinct), axis=1)
        if size in sizes:
            means[size] = sums / size
    return np.stack([means[size] for size in sizes])[..., back.ravel()]


def _differently_ordered(matrix: np.ndarray) -> list[int]:
    """The first of each set of columns that rank the rows alike, and so offer the same splits.

    A word list's frequency and probability are such a pair.
    """
    first: dict[bytes, int] = {}
    for at, column in enumerate(matrix.T):
        first.setdefault(np.unique(column, return_inverse=True)[1].tobytes(), at)
    return list(first.values())


def _values_by_depth(tree: Any, depths: Sequence[int | None]) -> np.ndarray:
    """(depths, nodes): the value of each node, or of its ancestor at that depth if it lies deeper.

    Nodes are numbered depth first, so that ancestor is the last node so far that is no deeper.
    """
    limits = np.array([depth or _MAX_INT for depth in depths])[:, None]
    within = tree.compute_node_depths() - 1 <= limits
    return tree.value.ravel()[np.maximum.accumulate(within * np.arange(tree.node_count), axis=1)]


def _trees(
    train: np.ndarray,
    gold: np.ndarray,
    binary: bool,
    count: int,
    max_depth: int,
    min_samples_leaf: int,
    seed: int,
) -> Iterator[Any]:
    # Equal rows can be merged into one weighted row only where leaves have no least size,
    # because scikit-learn counts a leaf's rows without their weights.
    merged = np.arange(len(train))
    if min_samples_leaf == 1:
        train, merged = np.unique(train, axis=0, return_inverse=True)
    train, gold = np.asfortranarray(train, np.float32), np.ascontiguousarray(gold, float)
    rows, features = train.shape
    seeds, random = np.random.RandomState(seed), np.random.RandomState()
    # This is ``DecisionTreeRegressor.fit`` without its checks, which take a third of a small
    # tree's time. On labels of 0 and 1 the Gini impurity is twice the variance, so a regression
    # tree makes the classifier's splits, and its values are the classifier's probabilities.
    tried = int(features**0.5) if binary else features
    for _ in range(count):
        tree_seed = seeds.randint(_MAX_INT)
        random.seed(tree_seed)
        drawn = random.randint(0, len(gold), len(gold), np.int32)
        weights = np.bincount(merged[drawn], minlength=rows).astype(float)
        goal = gold
        if min_samples_leaf == 1:
            goal = np.bincount(merged[drawn], gold[drawn], rows) / weights.clip(1)
        random.seed(tree_seed)
        splitter = BestSplitter(MSE(1, rows), tried, min_samples_leaf, 0.0, random, None)
        limits = 2 * min_samples_leaf, min_samples_leaf, 0.0, max_depth, 0.0
        tree = Tree(features, np.ones(1, np.intp), 1)
        DepthFirstTreeBuilder(splitter, *limits).build(tree, train, goal[:, None], weights)
        yield tree
