"""SVD++: which items a user chose to rate tells of their taste, before any rating does.

    (1)  ẑ = b_u + b_i + p_u'q_i,    p_u = own part + Σⱼ yⱼ/√count      over the items j that u rated
    (2)  loss = ALS's, with λ_u on the own part alone, plus ρλ̄·Σ‖yⱼ‖²   λ̄: the mean of the λ_u
    (3)  Y = VW                      so the sum in (1) is row u of HW, with H and V from the implicit module
    (4)  (H'ΛH + ρλ̄I)W = H'ΛP        the best W for fixed P: one small ridge regression

The sum is simply where a user's penalty pulls to, so an epoch is one of ALS plus (4).
Derived in docs/lessons/17-implicit-and-time.md.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array
from recommender.models.als import ALS
from recommender.models.factor import with_ones
from recommender.models.implicit import choice_basis, choices
from recommender.models.ridge import LEAST_PENALTY, solve


@dataclass(eq=False)
class SVDpp(ALS):
    """`implicit_regularization` is ρ. The yⱼ are the rows of `implicit_factors_`."""

    epochs: int = 8
    _: KW_ONLY
    implicit_regularization: float = 4.0

    def _epochs(self, rng: np.random.Generator) -> Iterator[float]:
        self._start_factors(rng)
        H, V = choice_basis(self._Z)
        while True:
            Z, item_loss = self._before_users()
            prior, implicit_loss = self._solve_implicit(H, V)
            squares, user_loss = self._solve_users(Z, prior)
            yield squares + user_loss + item_loss + implicit_loss
            self._update_noise(squares)

    def _before_users(self) -> tuple[SparseMatrix, float]:
        """Solve for all but the users' vectors. Returns what those have to explain, and the penalties paid."""
        return self._Z, self._solve_items(self._Z.T, with_ones(self.user_factors_), self.user_bias_)

    def _solve_implicit(self, H: Array, V: Array) -> tuple[Array, float]:
        weights = np.maximum(self._weights(self._Z, users=True), LEAST_PENALTY)
        rho = max(self.implicit_regularization, LEAST_PENALTY) * weights.mean()
        W = solve(H.T * weights @ H + rho * np.eye(H.shape[1]), H.T * weights @ self.user_factors_)  # (4)
        self.implicit_factors_ = V @ W  # (3)
        return np.pad(H @ W, ((0, 0), (0, 1))), float(rho * (W**2).sum())  # the bias is still pulled to 0

    def _user_prior(self, row: SparseMatrix) -> Array:
        return np.append(choices(row) @ self.implicit_factors_, 0)
