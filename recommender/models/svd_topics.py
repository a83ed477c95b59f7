"""Topics from the SVD of the ratings, and ranking by them.

    (1)  X = diag(a)·W·diag(b) ≈ UΣV'    W: ratings as positive weights, 0 if unrated; a, b: powers of the counts
    (2)  taste = (r - neutral)·diag(b)·V  a user in topic space; a rating below neutral counts against
    (3)  fⱼ = σⱼ⁴ / (σⱼ⁴ + τ⁴)            a soft cutoff: weak topics fade instead of stopping dead
    (4)  scores = taste·diag(f)·V'·diag(gain)

The plain rank-k form has a = b = f = gain = 1. Derived in docs/lessons/12-topics.md.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linalg import SparseMatrix, truncated_svd
from linalg.checks import Array, Indices, check_count
from recommender.data.ids import Id
from recommender.models.base import Model, Scored, unit_rows
from recommender.models.standardized import Standardized

MAX_TOPICS = 128


class Topic(NamedTuple):
    """The sign of a topic is arbitrary, so both ends matter."""

    strength: float  # σ
    positive: list[Scored]
    negative: list[Scored]


@dataclass(eq=False)
class SVDTopics(Model):
    """By default (1) to (4). `factors=k` is the plain rank-k form; `standardize=True` standardises each user's row."""

    factors: int | None = None
    standardize: bool = False
    neutral: float | None = None

    def _fit(self) -> None:
        R, (low, high) = self.ratings.matrix, self.ratings.scale
        self.neutral_ = (low + (high - low) / 5 if low < high else low - 1) if self.neutral is None else self.neutral
        plain = self.factors is not None or self.standardize
        k = min(self.factors or (20 if plain else MAX_TOPICS), *R.shape)
        W = R.values if plain and low > 0 else 1 + 4 * (R.values - low) / (high - low or 1)
        a = np.maximum(R.counts, 1) ** (0.0 if plain else -0.25)
        self.b_ = np.maximum(R.T.counts, 1) ** (0.0 if plain else -0.3)
        X = Standardized.of(R) if self.standardize else R.with_values(a[R.rows] * W * self.b_[R.columns])
        _, self.singular_values_, Vh = truncated_svd(X, k)  # (1)
        S, self.loadings_ = self.singular_values_, Vh.T.copy()
        tau = S[min(15, k // 20)]
        self.weights_ = (S > 1e-9 * S[0]) * (1.0 if plain else S**4 / (S**4 + tau**4))  # (3)
        self.gain_ = 1 / self.b_

    def topics(self, count: int = 5, n: int = 5) -> list[Topic]:
        """The `count` strongest topics, each with up to n items from both of its ends."""
        check_count("count", count, 0)
        count = min(count, *self.ratings.shape, int(np.count_nonzero(self.weights_)))
        V = self.loadings_.T[:count]
        ends = (self._best(np.where(side > 1e-12, side, -np.inf), n) for side in (V, -V))
        return [
            Topic(sigma, positive, [Scored(item, -loading) for item, loading in negative])
            for sigma, positive, negative in zip(self.singular_values_[:count].tolist(), *ends, strict=True)
        ]

    def taste(self, ratings: Mapping[Id, float]) -> Array:
        """(2) for these {item: rating}. Divided by σ, it is comparable with a row of U."""
        return self._tastes(self._as_row(ratings)).ravel()

    def _tastes(self, R: SparseMatrix) -> Array:
        return R.with_values(self._votes(R)) @ self.loadings_  # (2)

    def _votes(self, R: SparseMatrix) -> Array:
        votes: Array = (R.values - self.neutral_) * self.b_[R.columns]
        return votes

    def _scores(self, users: Indices) -> Array:
        return self._new_scores(self.ratings.matrix.take_rows(users))

    def _new_scores(self, row: SparseMatrix) -> Array:
        scores: Array = self._tastes(row) @ self._outputs.T  # (4)
        scores[row.counts == 0] = self.ratings.matrix.T.counts  # with nothing to go on, what most people chose
        return scores

    def _explain(self, user: int, row: SparseMatrix, item: int) -> tuple[float, Array]:
        base = 0 if len(row.values) else self._new_scores(row)[0, item]
        return base, self._votes(row) * (self.loadings_[row.columns] @ self._outputs[item])

    def _similarities(self, item: int) -> Array:
        return np.asarray(self._directions @ self._directions[item])

    @cached_property
    def _outputs(self) -> Array:
        outputs: Array = self.loadings_ * self.weights_ * self.gain_[:, None]
        return outputs

    @cached_property
    def _directions(self) -> Array:
        return unit_rows(self.loadings_ * self.singular_values_ * np.sqrt(self.weights_))
