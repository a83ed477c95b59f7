"""The mean, plus how generous the user is, plus how good the item is. Every rating model has to beat this.

    (1)  ẑ = b_u + b_i
    (2)  loss = Σ (z - ẑ)² + λ(Σ b_u² + Σ b_i²)

Derived in docs/lessons/13-neighbours.md.
"""

from dataclasses import dataclass

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array
from recommender.models.base import Model
from recommender.models.biases import BIAS_PENALTY, fit_biases
from recommender.models.factor import FactorModel


@dataclass(eq=False)
class Baseline(FactorModel):
    """A factor model with no factors."""

    regularization: float = BIAS_PENALTY

    def _fit(self) -> None:
        m, n = self.ratings.shape
        self._start(np.empty((m, 0)), np.empty((n, 0)))
        self.user_bias_, self.item_bias_ = fit_biases(self._Z, self.regularization)

    def _user_penalty(self, row: SparseMatrix) -> Array:
        return np.array([self.regularization])

    _similarities = Model._similarities
