"""The penalty that keeps factors from learning noise, and where the factors start.

    (1)  L2:  Σ λ_u‖p_u‖² + Σ λ_i‖q_i‖²
    (2)  λ = 1.4·σ̂·√(count + 40)         unless given; σ̂ is the least training error so far
    (3)  L1:  λ₁(Σ|p| + Σ|q|)             for the gradient methods
    (4)  x ← sign(x)·max(|x| - t, 0)      the proximal step for (3): unlike a gradient step, it can land on 0

Noise pulls on a vector with a force that grows like σ·√count, so (2) grows the same way. Its two constants were
chosen on validation data. Under 200 ratings it is scaled down. Derived in docs/lessons/16-regularization.md.
"""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array
from recommender.models.biases import BIAS_PENALTY, fit_biases
from recommender.models.iterative import IterativeModel

START = 0.15  # the largest of the first factors. They must differ: equal ones would get equal updates for ever
LEAST_NOISE = 0.05


@dataclass(eq=False)
class PenalizedModel(IterativeModel):
    """`regularization` is λ_u, and λ_i too unless `item_regularization` is given."""

    _: KW_ONLY
    regularization: float | None = None
    item_regularization: float | None = None

    def _start_factors(self, rng: np.random.Generator) -> None:
        """Random vectors, turned towards the data by power iteration. Near 0 the loss is flat and training crawls."""
        self._start_biases()
        E = self._residuals(self._Z, self.user_bias_)
        self.noise_ = np.inf
        self._update_noise(float(E.values @ E.values))
        P = rng.standard_normal((E.shape[0], self.factors))
        for _ in range(2):
            Q = _sized(E.T @ P)
            P = _sized(E @ Q)
        self._start(P, Q)

    def _start_biases(self) -> None:
        self.user_bias_, self.item_bias_ = fit_biases(self._Z)

    def _update_noise(self, squares: float) -> None:
        """Each bias has absorbed part of a rating's noise, which on sparse data is a large share of it all."""
        absorbed = sum(float((R.counts / (R.counts + BIAS_PENALTY)).sum()) for R in (self._Z, self._Z.T))
        self.noise_ = min(self.noise_, max((squares / (len(self.ratings) - absorbed)) ** 0.5, LEAST_NOISE))

    def _given(self, users: bool) -> float | None:
        return self.regularization if users or self.item_regularization is None else self.item_regularization

    def _weights(self, R: SparseMatrix, users: bool) -> Array:
        """λ for each row of R."""
        if (given := self._given(users)) is not None:
            return np.full(R.shape[0], float(given))
        weights: Array = 1.4 * self.noise_ * np.sqrt(R.counts + 40)  # (2)
        return self._caution * weights

    def _ridge_penalties(self, R: SparseMatrix, users: bool) -> Array:
        """For each row of R, the penalties on its factors and then on its bias."""
        weights = self._weights(R, users)
        return np.column_stack([np.tile(weights[:, None], self.factors), np.full(len(weights), BIAS_PENALTY)])

    def _user_penalty(self, row: SparseMatrix) -> Array:
        return self._ridge_penalties(row, users=True).ravel()


@dataclass(eq=False)
class GradientModel(PenalizedModel):
    """`l1` is λ₁. With no `learning_rate`, one is chosen that suits the data."""

    _: KW_ONLY
    learning_rate: float | None = None
    l1: float = 0.0

    def _explain(self, user: int, row: SparseMatrix, item: int) -> tuple[float, Array]:
        """Gradient steps end near the user's ridge solution, not on it. The difference is counted in the base."""
        _, parts = super()._explain(user, row, item)
        return self._scores(np.array([user]))[0, item] - parts.sum(), parts


def soft_threshold(x: Array, t: Array | float) -> Array:
    """(4).

    >>> soft_threshold(np.array([-3.0, 0.5, 2.0]), 1)
    array([-2.,  0.,  1.])
    """
    shrunk: Array = x - np.clip(x, -t, t)
    return shrunk


def _sized(X: Array) -> Array:
    """Rescale, and cap the busiest rows, which would otherwise take over."""
    return START * np.tanh(X / (np.sqrt(np.mean(X**2)) or 1), dtype=float)
