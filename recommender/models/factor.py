"""The base of the models with a vector for each user and item.

    (1)  ẑ = b_u + b_i + p_u'q_i = b_i + x_u'f_i      with x = (p, b_u) and f = (q, 1)

With the items fixed, a user's x is a ridge regression on the f of the items that they rated. That places a
newcomer, and splits a score among the user's ratings. Derived in docs/lessons/14-als.md.
"""

from dataclasses import dataclass

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array, Indices
from recommender.models.base import unit_rows
from recommender.models.biases import known
from recommender.models.rating import RatingModel
from recommender.models.ridge import influence, ridge_rows

PAIRS_AT_ONCE = 2**12


@dataclass(eq=False)
class FactorModel(RatingModel):
    def _start(self, P: Array, Q: Array) -> None:
        self.user_factors_, self.item_factors_ = P, Q

    def _user_penalty(self, row: SparseMatrix) -> Array:
        """The ridge penalty on each entry of x."""
        raise NotImplementedError

    def _user_prior(self, row: SparseMatrix) -> Array:
        """Where the penalty pulls x."""
        return np.zeros(self.item_factors_.shape[1] + 1)

    def _own_term(self, u: Indices, i: Indices, times: Array | None) -> Array:
        return paired_products(self.user_factors_, u, self.item_factors_, i)

    def _scores(self, users: Indices) -> Array:
        return self._scores_of(np.column_stack([self.user_factors_[users], self.user_bias_[users]]))

    def _new_scores(self, row: SparseMatrix) -> Array:
        F, penalty, prior = with_ones(self.item_factors_), self._user_penalty(row), self._user_prior(row)
        return self._scores_of(ridge_rows(self._to_units(row), F, penalty, offset=self.item_bias_, prior=prior)[0])

    def _scores_of(self, X: Array) -> Array:
        items = np.column_stack([with_ones(self.item_factors_), self.item_bias_ + self.mean_ / self.spread_])
        return np.asarray(self.spread_ * with_ones(X) @ items.T)  # (1) and the change of units, in one product

    def _similarities(self, item: int) -> Array:
        directions = unit_rows(self.item_factors_)
        return np.asarray(directions @ directions[item])

    def _explain(self, user: int, row: SparseMatrix, item: int) -> tuple[float, Array]:
        F, prior = with_ones(self.item_factors_), self._user_prior(row)
        y = self._user_targets(user, row) - self.item_bias_[row.columns]
        parts = F[item] @ influence(F[row.columns], self._user_penalty(row)) * (y - F[row.columns] @ prior)
        return self.mean_ + self.spread_ * (self.item_bias_[item] + F[item] @ prior), self.spread_ * parts

    def _user_targets(self, user: int, row: SparseMatrix) -> Array:
        return self._to_units(row).values


def with_ones(M: Array) -> Array:
    return np.column_stack([M, np.ones(len(M))])


def paired_products(P: Array, u: Indices, Q: Array, i: Indices) -> Array:
    """p_u'q_i for each pair (u, i), a few thousand at a time."""
    products = np.empty(len(u))
    for start in range(0, len(u), PAIRS_AT_ONCE):
        some = slice(start, start + PAIRS_AT_ONCE)
        products[some] = np.einsum("ij,ij->i", known(P, u[some]), known(Q, i[some]))
    return products
