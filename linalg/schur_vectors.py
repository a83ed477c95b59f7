"""Eigenpairs from the Schur form A = ZTZ'.

    (1)  λ = d + p ± √(p² + bc),  p = (a - d)/2     the values of a block [[a, b], [c, d]]; (λ - d, c) is a vector
    (2)  T ← G*TG,  Z ← ZG                          that vector as the first column of a unitary G makes c zero
    (3)  xᵢ = T[i, i+1:]·x[i+1:] / (λⱼ - λᵢ)         row i of Tx = λⱼx, going up from xⱼ = 1; then v = Zx

Derived in docs/lessons/10-qr-algorithm.md.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linalg.checks import EPS, Array


def schur_pairs(T: Array, Z: Array) -> tuple[NDArray[Any], NDArray[Any]]:
    """The eigenvalues in the order of T's diagonal, and an eigenvector of any length for each.

    >>> schur_pairs(np.array([[1.0, 2], [0, 3]]), np.eye(2))[1]
    array([[1., 1.],
           [0., 1.]])
    """
    R, U = T.astype(complex), Z.astype(complex)
    for i in np.flatnonzero(T.diagonal(-1)):
        block = slice(i, i + 2)
        first, second, G = _split_block(T[block, block])
        R[block], U[:, block] = G.conj().T @ R[block], U[:, block] @ G  # (2)
        R[:, block] = R[:, block] @ G
        R[i, i], R[i + 1, i], R[i + 1, i + 1] = first, 0, second

    values = R.diagonal().copy()
    V = U @ _triangular_vectors(R)
    real, upper = values.imag == 0, np.flatnonzero(values.imag > 0)
    V[:, real] = V[:, real].real  # A is real, so anything else is rounding
    V[:, upper + 1] = V[:, upper].conj()
    return (values.real, V.real) if real.all() else (values, V)


def _split_block(block: Array) -> tuple[complex, complex, NDArray[Any]]:
    size = np.abs(block).max()
    a, b, c, d = (block / size).ravel()
    p = (a - d) / 2
    root = np.emath.sqrt(p * p + b * c)  # (1)
    if root.imag:
        z = p + root
        first, second = d + z, np.conj(d + z)
    else:
        z = p + np.copysign(root.real, p)  # the sign that does not cancel; the two z multiply to -bc
        first, second = d + z, d - b * c / z if z else d
    return first * size, second * size, np.array([[z, -c], [c, np.conj(z)]]) / np.hypot(abs(z), c)


def _triangular_vectors(R: NDArray[Any]) -> NDArray[Any]:
    values = R.diagonal()
    X = np.eye(len(R), dtype=complex)
    smallest_gap = np.maximum(EPS * np.abs(values), 1e-100 * (np.abs(R).max() or 1))
    for i in reversed(range(len(R) - 1)):
        later = slice(i + 1, None)
        gaps = values[later] - values[i]
        # A repeated value gives x/0. Moving it by a rounding error gives the one direction that exists.
        gaps = np.where(np.abs(gaps) < smallest_gap[later], smallest_gap[later], gaps)
        X[i, later] = R[i, later] @ X[later, later] / gaps  # (3)
        X[i:, later] /= np.maximum(np.abs(X[i, later]), 1)  # or the next rows could overflow
    return X
