"""Gradient descent on both factors at once.

    (1)  E = Y - PQ'                          on the rated entries only; Y: the ratings after mean normalisation
    (2)  loss = ‖E‖² + Σ λ_u‖p_u‖² + Σ λ_i‖q_i‖² + λ₁(Σ|p| + Σ|q|)
    (3)  ½∂/∂P = λ_u·P - EQ,   ½∂/∂Q = λ_i·Q - E'P      of the smooth part
    (4)  p_u ← p_u - η_u·(its row of (3)),   η_u = η/(count_u + λ_u), then the proximal step for λ₁; the same for q_i

Mean normalisation takes out each item's mean and each user's bias, so a user with no ratings is predicted the items'
means and not 0. Only in a small table are those the plain means; otherwise they are the baseline's shrunk ones.
Derived in docs/lessons/15-gradient-descent.md.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array
from recommender.models.biases import BIAS_PENALTY, fit_biases, shrunk_means
from recommender.models.factor import paired_products
from recommender.models.penalty import GradientModel, soft_threshold

SMALL_TABLE = 10  # users


@dataclass(eq=False)
class GradientDescent(GradientModel):
    """With no `learning_rate`, η grows while the loss falls and is halved when a step would raise it."""

    factors: int = 16
    epochs: int = 40
    _: KW_ONLY
    normalize: bool = True

    def _epochs(self, rng: np.random.Generator) -> Iterator[float]:
        self._start_factors(rng)
        Y, P, Q = self._residuals(self._Z, self.user_bias_), self.user_factors_, self.item_factors_
        E, eta = errors(Y, P, Q), self.learning_rate or 1.0
        while True:
            weights = self._weights(Y, users=True)[:, None], self._weights(Y.T, users=False)[:, None]
            before, slopes = loss(E, P, Q, weights, self.l1), half_gradients(E, P, Q, weights)
            for _ in range(60):  # by then the step is too small to change anything
                new_P = self._step(P, slopes[0], eta / (Y.counts[:, None] + weights[0] + 1e-8))
                new_Q = self._step(Q, slopes[1], eta / (Y.T.counts[:, None] + weights[1] + 1e-8))
                E = errors(Y, new_P, new_Q)
                after = loss(E, new_P, new_Q, weights, self.l1)
                if self.learning_rate or after <= before:
                    break
                eta /= 2
            P, Q, eta = new_P, new_Q, self.learning_rate or min(1.2 * eta, 100)
            self._start(P, Q)
            yield after
            self._update_noise(float(E.values @ E.values))

    def _step(self, X: Array, slope: Array, eta: Array) -> Array:
        return soft_threshold(X - eta * slope, eta * self.l1 / 2)  # (4)

    def _start_biases(self) -> None:
        (m, n), Z = self.ratings.shape, self._Z
        if not self.normalize:
            self.mean_ = 0.0
            del self._Z
        elif m > SMALL_TABLE:  # a mean of two ratings among thousands of users is mostly luck, so shrink it
            self.user_bias_, self.item_bias_ = fit_biases(Z)
        else:
            self.item_bias_ = shrunk_means(Z.columns, Z.values, n, penalty=0)
            self.user_bias_ = shrunk_means(Z.rows, Z.values - self.item_bias_[Z.columns], m)

    def _user_penalty(self, row: SparseMatrix) -> Array:
        return np.append(super()._user_penalty(row)[:-1], BIAS_PENALTY if self.normalize else 1e30)


def errors(Y: SparseMatrix, P: Array, Q: Array) -> SparseMatrix:
    return Y.with_values(Y.values - paired_products(P, Y.rows, Q, Y.columns))  # (1)


def loss(E: SparseMatrix, P: Array, Q: Array, weights: tuple[Array, Array], l1: float) -> float:
    penalty = sum((weight * X**2 + l1 * np.abs(X)).sum() for X, weight in zip((P, Q), weights, strict=True))
    return float(E.values @ E.values + penalty)  # (2)


def half_gradients(E: SparseMatrix, P: Array, Q: Array, weights: tuple[Array, Array]) -> tuple[Array, Array]:
    return weights[0] * P - E @ Q, weights[1] * Q - E.T @ P  # (3)
