"""Stochastic gradient descent: a small step for one rating at a time.

    (1)  e = y - p_u'q_i                      y: the rating minus its baseline
    (2)  loss = Σ over ratings of e² + λ_u‖p_u‖² + λ_i‖q_i‖² + λ₁(‖p_u‖₁ + ‖q_i‖₁)
    (3)  p_u ← p_u + η(e·q_i - λ_u·p_u),   q_i ← q_i + η(e·p_u - λ_i·q_i)
    (4)  after an epoch, the proximal step for λ₁ with t = η·count·λ₁/2

In (2) a vector is penalised once for each of its ratings, so this λ is ALS's divided by the count. Ratings that
share no user and no item cannot affect each other's steps, so (3) is applied to a whole group of them at once, with
exactly the result of one at a time. Derived in docs/lessons/15-gradient-descent.md.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array, Indices
from recommender.models.gradient_descent import errors, loss
from recommender.models.penalty import GradientModel, soft_threshold

GROUPED_TOGETHER = 100_000  # ratings; bounds the size of the sets of groups


@dataclass(eq=False)
class SGD(GradientModel):
    """With no `learning_rate`, η starts as large as the most surprising rating allows, and falls."""

    MAX_RATINGS = 12_000_000

    epochs: int = 10

    def _epochs(self, rng: np.random.Generator) -> Iterator[float]:
        self._start_factors(rng)
        Y, m = self._residuals(self._Z, self.user_bias_), self.ratings.shape[0]
        # P above Q in one table, so that a group's p and q are fetched together as the rows (u, m + i).
        W, counts = np.vstack([self.user_factors_, self.item_factors_]), np.append(Y.counts, Y.T.counts)[:, None]
        rows = np.array([Y.rows, m + Y.columns], np.intp)
        groups = [(rows[:, group], Y.values[group]) for group in independent_groups(rows, rng)]
        eta = self.learning_rate or min(0.1, 0.4 / (np.abs(Y.values).max() or 1))
        while True:
            weights = self._weights(Y, users=True)[:, None], self._weights(Y.T, users=False)[:, None]
            shuffled = [groups[g] for g in rng.permutation(len(groups))]
            W = sweep(W, shuffled, eta, self._per_rating(users=True), self._per_rating(users=False))
            W = soft_threshold(W, eta * counts * self.l1 / 2)  # (4)
            self._start(P := W[:m], Q := W[m:])
            E = errors(Y, P, Q)
            yield loss(E, P, Q, weights, 0) + self.l1 * float((counts * np.abs(W)).sum())  # (2)
            self._update_noise(float(E.values @ E.values))
            eta = self.learning_rate or 0.8 * eta

    def _per_rating(self, users: bool) -> float:
        """By default 60% of ALS's λ, spread over the ratings: the short run does the rest of the shrinking."""
        if (given := self._given(users)) is not None:
            return given
        R = self._Z if users else self._Z.T
        return 0.6 * float(super()._weights(R, users)[R.counts > 0].sum()) / len(self.ratings)

    def _weights(self, R: SparseMatrix, users: bool) -> Array:
        return self._per_rating(users) * np.maximum(R.counts, 1.0)


def sweep(W: Array, groups: Iterable[tuple[Indices, Array]], eta: float, lambda_u: float, lambda_i: float) -> Array:
    """One epoch of (1) and (3)."""
    W, keep = W.copy(), 1 - eta * np.array([lambda_u, lambda_i])[:, None, None]
    for rows, y in groups:
        pq = W.take(rows, axis=0)
        e = y - np.vecdot(pq[0], pq[1])
        W[rows] = keep * pq + (eta * e)[:, None] * pq[::-1]
    return W


def independent_groups(rows: Indices, rng: np.random.Generator) -> Iterator[Indices]:
    """In random order, put each rating into the first group that has neither its user nor its item."""
    order = rng.permutation(rows.shape[1])
    for some in np.array_split(order, 1 + len(order) // GROUPED_TOGETHER):
        taken, group_of = [0] * (rows.max() + 1), []  # for each user and item, its groups as the bits of a number
        for u, i in zip(*rows[:, some].tolist(), strict=True):
            either = taken[u] | taken[i]
            first_free = ~either & (either + 1)
            taken[u] |= first_free
            taken[i] |= first_free
            group_of.append(first_free.bit_length() - 1)
        yield from np.split(some[np.argsort(group_of, kind="stable")], np.bincount(group_of).cumsum()[:-1])
