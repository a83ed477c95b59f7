"""The singular value decomposition X = UΣV', from the eigenvectors of X'X.

    (1)  X'X = VΣ²V'                 so V holds the eigenvectors of X'X
    (2)  Y = XV = UΣ                 so σⱼ = ‖yⱼ‖ and uⱼ = yⱼ/σⱼ, which pairs the signs of u and v
    (3)  Y₂'Y₂ = WΛW',  Y₂ ← Y₂W,  V₂ ← V₂W
    (4)  Y = QR,  U = Q·sign(diag R),  σ = |diag R|

Rounding in X'X is of size eps·σ₁², so a pass resolves only the columns near the largest. (3) is the same pass on
the unfinished columns Y₂, where it works at their own scale. (4) removes what they still hold of the larger
columns, and completes U where σ = 0. The route through XX' is all this for X'. Derived in docs/lessons/03-svd.md.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from linalg.checks import EPS, Array, as_matrix, check_choice, check_square_fits
from linalg.eigen import check_method, eigh
from linalg.householder import product, triangularize
from linalg.iteration import last
from linalg.scaling import column_lengths, column_signs, length, rescale
from linalg.triangular import forward_substitute, lower_factor

REACH = 30  # a pass finishes the columns within this factor of the largest; their error is REACH·eps


class SVDResult(NamedTuple):
    U: Array
    S: Array
    Vh: Array


class SVDStep(NamedTuple):
    """One pass, on X / scale (or on its transpose, if `gram` is "XXt")."""

    G: Array  # the Gram matrix of the columns that were unfinished
    eigenvalues: Array  # of G, descending
    V: Array
    Y: Array
    sigma: Array  # the lengths of Y's columns
    finished: int
    scale: float
    gram: str


@overload
def svd(
    X: ArrayLike, full_matrices: bool = ..., compute_uv: Literal[True] = ..., *, method: str = ..., gram: str = ...
) -> SVDResult: ...
@overload
def svd(
    X: ArrayLike, full_matrices: bool = ..., *, compute_uv: Literal[False], method: str = ..., gram: str = ...
) -> Array: ...
def svd(
    X: ArrayLike, full_matrices: bool = True, compute_uv: bool = True, *, method: str = "auto", gram: str = "auto"
) -> SVDResult | Array:
    """U, S and Vh with X = U·diag(S)·Vh. `method` goes to `eigh`; `gram` is "XtX" or "XXt" (default: the smaller).

    >>> svd([[3, 0], [4, 5]]).S ** 2
    array([45.,  5.])
    """
    X = as_matrix(X)
    steps = svd_steps(X, method=method, gram=gram)
    full = full_matrices and compute_uv
    k = min(X.shape)
    if full and max(X.shape) > k:
        check_square_fits(f"the full {'U' if len(X) > k else 'V'}", max(X.shape), "pass full_matrices=False")

    step = last(steps)
    U, S, V = _normalize(step, len(step.Y) if full else k)
    S = S * step.scale
    if not compute_uv:
        return S
    if not full:
        V = V[:, :k]
    if step.gram == "XXt":
        U, V = V, U
    signs = column_signs(V)
    V *= signs
    U[:, :k] *= signs[:k]
    return SVDResult(U, S, V.T)


def svd_steps(X: ArrayLike, *, method: str = "auto", gram: str = "auto") -> Iterator[SVDStep]:
    """Yield each pass. The first is the textbook recipe, and is enough if all σ are within reach of σ₁."""
    X, scale = rescale(as_matrix(X))
    check_method(method)
    check_choice("gram", gram, ("auto", "XtX", "XXt"))
    if gram == "auto":
        gram = "XtX" if X.shape[0] >= X.shape[1] else "XXt"
    else:
        check_square_fits(gram, X.shape[gram == "XtX"], 'leave gram="auto" to use the smaller side')
    return _passes(X if gram == "XtX" else X.T, method, scale, gram)


def _passes(X: Array, method: str, scale: float, gram: str) -> Iterator[SVDStep]:
    m, n = X.shape
    reach = min(REACH, 1 + m)  # small matrices are held to smaller errors
    Y, V, done = X, np.eye(n), 0
    while True:
        G = Y[:, done:].T @ Y[:, done:]
        values, W = eigh(G, method=method)  # (1), then (3)
        Y, V = _turn(Y, done, W[:, ::-1]), _turn(V, done, W[:, ::-1]) if done else W[:, ::-1].copy()
        sigma = column_lengths(Y)  # (2)
        done += int(np.count_nonzero(sigma[done:] >= sigma[done:].max(initial=0) / reach))
        if done == n - 1 or sigma[done:].max(initial=0) <= EPS * sigma.max(initial=0):
            done = n  # a lone column has nothing to be turned against, and the rest would be rounding
        yield SVDStep(G, values[::-1], V, Y, sigma, done, scale, gram)
        if done == n:
            return


def _turn(M: Array, done: int, W: Array) -> Array:
    """A copy of M with its columns from `done` on multiplied by W."""
    turned = np.empty(M.shape, order="F")
    turned[:, :done] = M[:, :done]
    np.matmul(M[:, done:], W.copy(), out=turned[:, done:])
    return turned


def _normalize(step: SVDStep, width: int) -> tuple[Array, Array, Array]:
    """Split Y into `width` orthonormal columns U and descending lengths σ. The step's arrays are used up."""
    Y, sigma, V = _descending(step.Y, step.sigma, step.V)
    m, k = len(Y), min(Y.shape)
    Y, sigma = Y[:, :k], sigma[:k]
    if k == width > 0 and sigma[-1] > EPS * sigma[0]:
        U = np.divide(Y, sigma, out=Y)  # (2)
        if (sigma[0] / sigma[-1]) ** 2 <= min(REACH**2, m):  # U'U = I up to eps·(σ₁/σₖ)²
            return U, sigma, V
        G = U.T @ U
        if length(G - np.eye(k)) < 0.5:  # so close to orthogonal that R'R = U'U gives (4) in full accuracy
            L = lower_factor(G)
            return _descending((forward_substitute(L, np.eye(k)) @ U.T).T, sigma * L.diagonal(), V)
        Y = U * sigma
    blocks, R = triangularize(Y)  # (4)
    U = product(blocks, m, width)
    U[:, :k] *= np.where(R.diagonal() < 0, -1, 1)
    return _descending(U, np.abs(R.diagonal()), V)


def _descending(U: Array, sigma: Array, V: Array) -> tuple[Array, Array, Array]:
    """Sort in place. Only near ties are out of order, so few columns move."""
    order = np.argsort(-sigma, kind="stable")
    moved = np.flatnonzero(order != np.arange(len(order)))
    U[:, moved], V[:, moved] = U[:, order[moved]], V[:, order[moved]]
    return U, sigma[order], V
