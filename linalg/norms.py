"""Norms of vectors and matrices."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linalg.checks import Array, as_array
from linalg.scaling import length
from linalg.singular import svd


def norm(x: ArrayLike, ord: float | str | None = None, axis: int | None = None, keepdims: bool = False) -> Any:
    """As numpy's, but without overflow. By default the root of the sum of all squares.

    >>> norm([3, 4]), norm([[1, -2], [3, 4]], 1)
    (5.0, 6.0)
    """
    x = as_array(x, "x")
    if axis is not None:
        sizes = _vector_norms(x, ord, axis)
        return sizes if keepdims else sizes.squeeze(axis)[()]
    if ord is None:
        size = length(x)
    elif x.ndim == 1:
        size = _vector_norms(x, ord, 0).item()
    else:
        size = _matrix_norm(x, ord)
    return np.full((1,) * x.ndim, size) if keepdims else size


def _vector_norms(x: Array, ord: float | str | None, axis: int) -> Array:
    p = 2 if ord is None else ord
    if isinstance(p, str) or not p > 0:
        raise ValueError(f"ord must be a positive number or inf for vectors, not {ord!r}")
    largest: Array = np.abs(x).max(axis=axis, keepdims=True, initial=0)
    if p == np.inf:
        return largest
    scale = np.ldexp(0.5, np.frexp(largest)[1])
    sizes: Array = scale * (np.abs(x / scale) ** p).sum(axis=axis, keepdims=True) ** (1 / p)
    return sizes


def _matrix_norm(X: Array, ord: float | str) -> float:
    if X.ndim != 2:
        raise ValueError(f"with ord and no axis, x must be 1-D or 2-D, but it is {X.ndim}-D")
    if ord == "fro":
        return length(X)
    if ord in (1, np.inf):
        return float(np.abs(X).sum(axis=0 if ord == 1 else 1).max(initial=0))
    if ord in (2, "nuc"):
        S = svd(X, compute_uv=False)
        return float(S.max(initial=0) if ord == 2 else S.sum())
    raise ValueError(f"ord must be 1, 2, inf, 'fro' or 'nuc' for a matrix, not {ord!r}")
