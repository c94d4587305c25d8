"""Many forests from one set of scikit-learn trees.

A forest of 100 trees is the first 100 trees of a forest of 1,000, and a tree with a depth limit is
the top of a tree without one. So each ``min_samples_leaf`` needs just one set of trees. They are
grown as ``RandomForestClassifier`` and ``RandomForestRegressor`` grow theirs, seeds included, but
one at a time, so that none has to be kept.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import sklearn
from sklearn.tree import DecisionTreeRegressor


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
    distinct, back = np.unique(rows.astype(np.float32), axis=0, return_inverse=True)
    deepest = None if None in depths else max(filter(None, depths))
    sums, means = np.zeros((len(depths), len(distinct))), {}
    trees = _trees(train, gold, binary, max(sizes), deepest, min_samples_leaf, seed)
    for size, tree in enumerate(trees, 1):
        paths = tree.decision_path(distinct)
        roots, leaves = paths.indptr[:-1], paths.indptr[1:] - 1
        values = tree.value[:, 0, 0]
        for total, depth in zip(sums, depths, strict=True):
            total += values[paths.indices[np.minimum(roots + depth, leaves) if depth else leaves]]
        if size in sizes:
            means[size] = sums / size
    return np.stack([means[size] for size in sizes])[..., back.ravel()]


def _trees(
    train: np.ndarray,
    gold: np.ndarray,
    binary: bool,
    count: int,
    max_depth: int | None,
    min_samples_leaf: int,
    seed: int,
) -> Iterator[Any]:
    # Equal rows can be merged into one weighted row only where leaves have no least size,
    # because scikit-learn counts a leaf's rows without their weights.
    merged = np.arange(len(train))
    if min_samples_leaf == 1:
        train, merged = np.unique(train, axis=0, return_inverse=True)
    train = np.asfortranarray(train, np.float32)
    seeds, random = np.random.RandomState(seed), np.random.RandomState()
    # On labels of 0 and 1 the Gini impurity is twice the variance, so a regression tree makes the
    # classifier's splits, and its values are the classifier's probabilities. It is faster.
    tree = DecisionTreeRegressor(
        max_depth=max_depth,
        min_samples_leaf=min_samples_leaf,
        max_features="sqrt" if binary else None,
        random_state=random,
    )
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        for _ in range(count):
            tree_seed = seeds.randint(np.iinfo(np.int32).max)
            random.seed(tree_seed)
            drawn = random.randint(0, len(gold), len(gold), np.int32)
            weights = np.bincount(merged[drawn], minlength=len(train)).astype(float)
            goal = gold
            if min_samples_leaf == 1:
                goal = np.bincount(merged[drawn], gold[drawn], len(train)) / weights.clip(1)
            random.seed(tree_seed)
            yield tree.fit(train, goal, sample_weight=weights, check_input=False).tree_
