"""What a predictor is given. The uses of one word differ only in the features of their context."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np


class Inputs(NamedTuple):
    """Work on the features that a group of rows shares is done once for the group."""

    matrix: np.ndarray  # (features, rows).
    group: np.ndarray  # For each row.
    firsts: np.ndarray  # For each group, one of its rows.
    varies: np.ndarray  # For each feature, whether it may differ within a group.

    @classmethod
    def of(cls, matrix: np.ndarray) -> Self:
        """Each row is a group of its own."""
        rows = np.arange(matrix.shape[1])
        return cls(matrix, rows, rows, np.zeros(len(matrix), bool))

    @classmethod
    def grouped(cls, matrix: np.ndarray, keys: np.ndarray, varies: Sequence[bool]) -> Self:
        _, firsts, group = np.unique(keys, return_index=True, return_inverse=True)
        return cls(matrix, group, firsts, np.array(varies, bool))
