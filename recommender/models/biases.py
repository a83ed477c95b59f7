"""Biases: how far a user's or an item's ratings lie from the mean.

    (1)  z = (r - μ)/s                         ratings in standard units, so that settings suit any scale
    (2)  b = Σ residuals / (count + λ)         a mean pulled towards 0, as if λ more ratings had said "average"

Derived in docs/lessons/13-neighbours.md.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linalg import SparseMatrix
from linalg.checks import Array

BIAS_PENALTY = 3.0
ROUNDS = 10


def shrunk_means(groups: NDArray[Any], residuals: Array, size: int, penalty: float = BIAS_PENALTY) -> Array:
    """(2) for each of `size` groups.

    >>> shrunk_means(np.array([0, 1, 1, 1]), np.array([2.0, 2, 2, 2]), size=3)
    array([0.5, 1. , 0. ])
    """
    counts = np.bincount(groups, minlength=size)
    means: Array = np.bincount(groups, residuals, size) / np.maximum(counts + penalty, 1)
    return means


def fit_biases(Z: SparseMatrix, penalty: float = BIAS_PENALTY) -> tuple[Array, Array]:
    """The users' and the items' biases, each found from what the other leaves, in turn."""
    (m, n), u, i = Z.shape, Z.rows.astype(np.intp), Z.columns.astype(np.intp)
    user_bias = np.zeros(m)
    for _ in range(ROUNDS):
        item_bias = shrunk_means(i, Z.values - user_bias[u], n, penalty)
        user_bias = shrunk_means(u, Z.values - item_bias[i], m, penalty)
    return user_bias, item_bias


def known(table: NDArray[Any], positions: NDArray[Any]) -> Array:
    """table[positions], but 0 for the position -1 of an unknown id."""
    picked: Array = table.take(positions, axis=0)
    picked[positions < 0] = 0
    return picked
