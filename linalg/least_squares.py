"""The pseudoinverse, and least squares by it.

    (1)  X⁺ = VΣ⁺U'                  Σ⁺ holds 1/σ, but 0 where σ counts as zero
    (2)  x = X⁺b                     makes ‖Xx - b‖ least, and is the shortest x that does
    (3)  σ ≤ max(m, n)·eps·σ₁        counts as zero by default: rounding alone could have made it
    (4)  X = QR,  Rx = Q'b           the same x if X has full column rank; more accurate if the columns differ in size

Derived in docs/lessons/05-pseudoinverse.md.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linalg.checks import EPS, Array, as_array, as_matrix
from linalg.householder import qr
from linalg.singular import svd
from linalg.triangular import back_substitute

WELL_CONDITIONED = 10  # up to this σ₁/σₙ, (4) has no digit to add to (2)


class LstsqResult(NamedTuple):
    x: Array
    residuals: Array  # ‖Xx - b‖² for each right-hand side; empty unless X is tall and of full rank
    rank: int
    s: Array


def pinv(X: ArrayLike, rcond: float | None = None) -> Array:
    """(1). Values up to rcond·σ₁ count as zero.

    >>> pinv([[1, 1]]).round(10)
    array([[0.5],
           [0.5]])
    """
    X = as_matrix(X)
    rcond = _relative_cutoff(X, rcond)
    U, S, Vh = svd(X, full_matrices=False)
    r = _rank(S, rcond)
    U, S, V = U[:, :r], S[:r], Vh[:r].T
    X_plus: Array = (V / S) @ U.T if len(V) <= len(U) else V @ (U / S).T  # divide the smaller factor
    return X_plus


def lstsq(X: ArrayLike, b: ArrayLike, rcond: float | None = None) -> LstsqResult:
    """(2), for a vector b or for each column of a matrix b.

    >>> lstsq([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).x.round(10)
    array([1., 2.])
    """
    X, b = as_matrix(X), as_array(b, "b")
    m, n = X.shape
    if b.ndim not in (1, 2) or len(b) != m:
        raise ValueError(f"b must be a 1-D or 2-D array with {m} rows, as X has, but its shape is {b.shape}")
    rcond = _relative_cutoff(X, rcond)
    B = b if b.ndim == 2 else b[:, None]
    U, S, Vh = svd(X, full_matrices=False)
    r = _rank(S, rcond)
    x = Vh[:r].T @ (U[:, :r].T @ B / S[:r, None])  # (2)
    if r == n > 0 and S[0] / WELL_CONDITIONED > S[-1]:
        Q, R = qr(X)
        if R.diagonal().all():
            x = back_substitute(R, Q.T @ B)  # (4)
            x = x + back_substitute(R, Q.T @ (B - X @ x))  # once more, for what the first solve left over
    with np.errstate(over="ignore"):
        residuals = ((X @ x - B) ** 2).sum(axis=0) if r == n < m else np.empty(0)
    return LstsqResult(x if b.ndim == 2 else x[:, 0], residuals, r, S)


def matrix_rank(X: ArrayLike, tol: float | None = None) -> int:
    """How many singular values exceed `tol`, which by default is (3).

    >>> matrix_rank([[1, 2], [2, 4]])
    1
    """
    X = as_matrix(X)
    S = svd(X, compute_uv=False)
    if tol is None:
        return _rank(S, _relative_cutoff(X, None))
    return int(np.count_nonzero(as_array(tol, "tol") < S))


def _relative_cutoff(X: Array, rcond: float | None) -> float:
    if rcond is None:
        return float(max(X.shape) * EPS)  # (3)
    return EPS if as_array(rcond, "rcond") < 0 else rcond  # LAPACK reads a negative value as eps


def _rank(S: Array, rcond: float) -> int:
    return int(np.count_nonzero(rcond * S.max(initial=0) < S))
