"""Alternating least squares: fix the items and solve for every user, then the reverse.

    (1)  ẑ = b_u + b_i + p_u'q_i
    (2)  loss = Σ (z - ẑ)² + Σ λ_u‖p_u‖² + Σ λ_i‖q_i‖² + λ_b (Σ b_u² + Σ b_i²)
    (3)  (q_i, b_i) ← ridge of z - b_u on (p_u, 1),   then   (p_u, b_u) ← ridge of z - b_i on (q_i, 1)

Each half of (3) is the exact minimum over its unknowns, and a default λ only ever falls, so the loss never rises.
Derived in docs/lessons/14-als.md.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array
from recommender.models.factor import with_ones
from recommender.models.penalty import PenalizedModel
from recommender.models.ridge import ridge_rows


@dataclass(eq=False)
class ALS(PenalizedModel):
    factors: int = 16
    epochs: int = 6

    def _epochs(self, rng: np.random.Generator) -> Iterator[float]:
        Z = self._Z
        self._start_factors(rng)
        while True:
            item_loss = self._solve_items(Z.T, with_ones(self.user_factors_), self.user_bias_)
            squares, user_loss = self._solve_users(Z, 0)
            yield squares + user_loss + item_loss
            self._update_noise(squares)

    def _solve_items(self, Zt: SparseMatrix, F: Array, offset: Array) -> float:
        """The first half of (3). Returns the items' part of the penalty."""
        penalty = self._ridge_penalties(Zt, users=False)
        Y, _ = ridge_rows(Zt, F, penalty, offset=offset)
        self.item_factors_, self.item_bias_ = Y[:, :-1], Y[:, -1]
        return float((penalty * Y**2).sum())

    def _solve_users(self, Z: SparseMatrix, prior: Array | float) -> tuple[float, float]:
        """The second half of (3). Returns the sum of squared errors, and the users' part of the penalty."""
        penalty = self._ridge_penalties(Z, users=True)
        X, loss = ridge_rows(Z, with_ones(self.item_factors_), penalty, offset=self.item_bias_, prior=prior)
        self.user_factors_, self.user_bias_ = X[:, :-1], X[:, -1]
        paid = float((penalty * (X - prior) ** 2).sum())
        return max(loss - paid, 0), paid
