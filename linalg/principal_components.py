"""Principal component analysis of m samples (rows) with n features (columns).

    (1)  A = X - mean                centred first: X'X - m·mean·mean' would cancel to noise when means are large
    (2)  C = A'A / (m - 1)           the covariance matrix
    (3)  Cu = λu                     the directions u of greatest variance u'Cu = λ
    (4)  Z = AP,  X ≈ ZP' + mean     P holds the first k of them; the scores Z are uncorrelated

With more features than samples C is large and of low rank, and its rounding drowns any variance below about eps·λ₁.
In both cases the eigenpairs come from the SVD of A instead, as λ = σ²/(m - 1). Derived in docs/lessons/04-pca.md.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linalg.checks import Array, as_matrix, check_count
from linalg.eigen import eigh
from linalg.scaling import column_lengths, rescale
from linalg.singular import svd

RESOLVED = 1e-8  # a variance above this share of the largest keeps at least half its digits in C

Axes = tuple[Array, Array, Array, float]  # the mean, the variances and P' of X / unit, and that unit


class PCA:
    """`n_components` is a count, a fraction of the variance to explain, or None for all.

    `standardize=True` first divides each feature by its standard deviation, so that C is the correlation matrix.

    >>> pca = PCA(1).fit([[0, 0], [3, 4], [6, 8]])
    >>> pca.components_.round(10), pca.explained_variance_.round(10)
    (array([[0.6, 0.8]]), array([25.]))
    """

    def __init__(self, n_components: int | float | None = None, standardize: bool = False) -> None:
        self.n_components = n_components
        self.standardize = standardize

    def fit(self, X: ArrayLike) -> Self:
        X = as_matrix(X)
        m, n = X.shape
        if m < 2 or n < 1:
            raise ValueError(f"PCA needs at least 2 samples (rows) and 1 feature, but X is {m}×{n}")
        self._check_n_components(min(m, n))

        self.scale_ = _deviations(X) if self.standardize else np.ones(n)
        X = X / self.scale_ if self.standardize else X
        mean, variance, Pt, unit = (n <= m and self._by_covariance(X)) or _by_svd(X)
        ratio = variance / (variance.sum() or 1)
        k = self.n_components_ = self._count(ratio)
        self.mean_ = mean * unit * self.scale_
        self.components_ = Pt[:k].copy()
        self.explained_variance_ratio_ = ratio[:k]
        with np.errstate(over="ignore"):  # beyond 1e154 the directions are still right; the variance is inf
            self.explained_variance_ = variance[:k] * unit * unit
        return self

    def _by_covariance(self, X: Array) -> Axes | None:
        """None if C has overflowed or underflowed, or has drowned a variance that is wanted."""
        with np.errstate(over="ignore", invalid="ignore"):
            mean, C = covariance(X)
            if not 1e-200 < C.trace() < 1e200:
                return None
        values, P = eigh(C)  # (3)
        variance = values[::-1]
        smallest_wanted = variance[self._count(variance / variance.sum()) - 1]
        return (mean, variance, P.T[::-1], 1.0) if smallest_wanted > RESOLVED * variance[0] else None

    def transform(self, X: ArrayLike) -> Array:
        """The scores Z of (4)."""
        X = self._with_columns(X, "X", axis=1)
        Z: Array = (X - self.mean_) @ (self.components_ / self.scale_).T
        return Z

    def fit_transform(self, X: ArrayLike) -> Array:
        return self.fit(X).transform(X)

    def inverse_transform(self, Z: ArrayLike) -> Array:
        """The samples that the scores stand for, in the original units."""
        X: Array = self._with_columns(Z, "Z", axis=0) @ (self.components_ * self.scale_) + self.mean_
        return X

    def _check_n_components(self, most: int) -> None:
        wanted = self.n_components
        if isinstance(wanted, float | np.floating):
            if not 0 < wanted < 1:
                raise ValueError(f"n_components must be a fraction between 0 and 1 or a count, not {wanted}")
        elif wanted is not None:
            check_count("n_components", wanted, 1, most)

    def _count(self, ratio: Array) -> int:
        wanted = self.n_components
        if wanted is None:
            return len(ratio)
        return int(wanted) if wanted >= 1 else min(int(np.searchsorted(ratio.cumsum(), wanted)) + 1, len(ratio))

    def _with_columns(self, values: ArrayLike, name: str, axis: int) -> Array:
        if not hasattr(self, "components_"):
            raise ValueError("this PCA is not fitted yet; call fit first")
        M, width = as_matrix(values, name), self.components_.shape[axis]
        if M.shape[1] != width:
            raise ValueError(f"{name} must have {width} columns to match the fit, not {M.shape[1]}")
        return M


def covariance(X: Array) -> tuple[Array, Array]:
    """The mean and (2), in one pass over blocks of rows that fit in the processor's cache."""
    m, n = X.shape
    rows = max(2**17 // n, 1024)
    guess, _ = _centre(X[:: 1 + m // 256])  # of the mean, from a sample
    total, products = np.zeros(n), np.zeros((n, n))
    ones, room = np.ones(rows), np.empty((min(rows, m), n))  # reused, so that it stays in the cache
    for block in np.split(X, range(rows, m, rows)):
        A = np.subtract(block, guess, out=room[: len(block)])  # (1)
        total += ones[: len(A)] @ A
        products += A.T @ A
    miss = total / m  # small beside the spread, so taking it out afterwards cancels nothing
    return guess + miss, (products - m * np.outer(miss, miss)) / (m - 1)


def _by_svd(X: Array) -> Axes:
    X, unit = rescale(X)
    mean, A = _centre(X)
    _, S, Pt = svd(A, full_matrices=False)
    return mean, S**2 / (len(X) - 1), Pt, unit


def _centre(X: Array) -> tuple[Array, Array]:
    A = X - X[0]  # makes a constant feature exactly zero
    rest = A.mean(axis=0)
    A -= rest
    return X[0] + rest, A


def _deviations(X: Array) -> Array:
    """Each feature's standard deviation, or 1 for a constant one."""
    _, A = _centre(X)
    size = np.abs(A).max(axis=0)
    varies = size > 0
    size[~varies] = 1
    return np.where(varies, size * column_lengths(A / size) / np.sqrt(len(X) - 1), 1)
