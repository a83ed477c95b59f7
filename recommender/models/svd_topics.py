"""Topics from the SVD of the ratings, and ranking by them.

    (1)  X = diag(a)·W·diag(b) ≈ UΣV'     W: ratings as positive weights, 0 if unrated; a, b: powers of the counts
    (2)  taste = (r - neutral)·diag(b)·V  a user in topic space; a rating below neutral counts against
    (3)  fⱼ = σⱼ⁴ / (σⱼ⁴ + τ⁴)             a soft cutoff: weak topics fade instead of stopping dead
    (4)  gainᵢ = 1 / (bᵢ·(1 - hᵢ))         undoes b; hᵢ = Σⱼ fⱼvᵢⱼ² is the share that an item's own rating would add
    (5)  scores = taste·diag(f)·V'·diag(gain) + a little popularity

The powers and τ are chosen on a validation part of the ratings. The plain rank-k form has a = b = f = gain = 1,
and uses popularity only for a user with no ratings.
Derived in docs/lessons/12-topics.md (the plain form) and docs/lessons/20-ranking.md.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linalg import SparseMatrix, truncated_svd
from linalg.checks import Array, Indices, check_count
from recommender.data.ids import Id
from recommender.models.base import Epoch, Model, Scored, unit_rows
from recommender.models.judge import Judge
from recommender.models.standardized import Standardized

MAX_TOPICS = 160
POWERS = ((0.3, 0.15), (0.25, 0.3), (0.4, 0.25))  # a = user count^-first, b = item count^-second
CUTOFFS = (2, 5, 9, 14, 22, 36, 64)  # τ is the σ of this topic
ALL_POWERS_UP_TO = 2_000_000  # ratings; beyond, a decomposition is too dear to try more than the first
POPULARITY = 0.01  # the most that it adds, as a share of the scale: it settles ties, and empty tastes


class Topic(NamedTuple):
    """The sign of a topic is arbitrary, so both ends matter."""

    strength: float  # σ
    positive: list[Scored]
    negative: list[Scored]


@dataclass(eq=False)
class SVDTopics(Model):
    """By default (1) to (5). `factors=k` is the plain rank-k form; `standardize=True` is that with each user's row
    standardised. `neutral` is by default a sixth of the way up the scale."""

    factors: int | None = None
    standardize: bool = False
    neutral: float | None = None

    @property
    def _is_plain(self) -> bool:
        return self.factors is not None or self.standardize

    def _fit_steps(self) -> Iterator[Epoch]:
        """One step for each candidate decomposition. The model is ready only when they have ended."""
        if self._is_plain:
            return self._fit_plain()
        best = 0.0, POWERS[0], CUTOFFS[0]  # stands if there is too little data to validate on
        judge = Judge(self.ratings)
        if judge.has_evidence:
            trial = replace(self).restore(judge.train, {})
            candidates = POWERS if len(self.ratings) <= ALL_POWERS_UP_TO else POWERS[:1]
            for number, powers in enumerate(candidates, 1):
                trial._decompose(powers)
                ndcg, cutoff = trial._best_cutoff(judge)
                best = max(best, (ndcg, powers, cutoff))
                yield Epoch(number, len(candidates) + 1, loss=1 - best[0])
            del trial, judge  # they are as large as the data
        self._decompose(best[1])
        self._fade(best[2])

    def _best_cutoff(self, judge: Judge) -> tuple[float, int]:
        """The top of the curve is flat and noisy, so take its middle. All the data bears more topics than 80% did."""
        ndcg, tastes = np.empty(len(CUTOFFS)), self._tastes(judge.rows)
        for place, cutoff in enumerate(CUTOFFS):
            self._fade(cutoff)
            ndcg[place] = judge.ndcg(self._spread(tastes, judge.items) + self._popularity[judge.items])
        plateau = np.log(CUTOFFS)[ndcg >= 0.97 * ndcg.max()]
        return np.sort(ndcg)[-3:].mean(), round(1.4 * np.exp(plateau.mean()))

    def _decompose(self, powers: tuple[float, float]) -> None:
        R, self.powers_ = self.ratings.matrix, np.array(powers)
        a, self.b_ = (np.maximum(M.counts, 1) ** -power for M, power in zip((R, R.T), powers, strict=True))
        X = R.with_values(a[R.rows] * self._positive_weights() * self.b_[R.columns])
        _, self.singular_values_, Vh = truncated_svd(X, min(MAX_TOPICS, *R.shape), tolerance=1e-2)  # (1)
        self.loadings_ = Vh.T.copy()

    def _fade(self, cutoff: int) -> None:
        S, self.cutoff_ = self.singular_values_ / self.singular_values_[0], cutoff
        tau = max(S[min(cutoff, len(S)) - 1], 1e-2)
        self.weights_ = np.where(S > 1e-9, S**4 / (S**4 + tau**4), 0)  # (3)
        self.gain_ = 1 / (self.b_ * np.maximum(1 - self.loadings_**2 @ self.weights_, 0.05))  # (4)

    def _fit_plain(self) -> None:
        R = self.ratings.matrix
        W = R if self.ratings.scale[0] > 0 else R.with_values(self._positive_weights())
        _, S, Vh = truncated_svd(Standardized.of(W) if self.standardize else W, min(self.factors or 20, *R.shape))
        self.singular_values_, self.loadings_, self.weights_ = S, Vh.T.copy(), np.where(S > 1e-9 * S[0], 1.0, 0)
        self.b_ = self.gain_ = np.ones(R.shape[1])

    def _positive_weights(self) -> Array:
        return self.ratings.usual_scale.weights(self.ratings.values)

    def topics(self, count: int = 5, n: int = 5) -> list[Topic]:
        """The `count` strongest topics, each with up to n items from both of its ends."""
        check_count("count", count, 0)
        count = min(count, *self.ratings.shape, int(np.count_nonzero(self.weights_)))
        V = self.loadings_.T[:count]
        ends = (self._best(np.where(side > 1e-9, side, -np.inf), n) for side in (V, -V))
        return [
            Topic(sigma, positive, [Scored(item, -loading) for item, loading in negative])
            for sigma, positive, negative in zip(self.singular_values_[:count].tolist(), *ends, strict=True)
        ]

    def taste(self, ratings: Mapping[Id, float]) -> Array:
        """(2) for these {item: rating}. With `factors`, neutral=0 and positive ratings, it is a row of UΣ."""
        return self._tastes(self._as_row(ratings)).ravel()

    def _tastes(self, R: SparseMatrix) -> Array:
        return R.with_values(self._votes(R)) @ self.loadings_  # (2)

    def _votes(self, R: SparseMatrix) -> Array:
        above = self.ratings.usual_scale.votes(R.values) if self.neutral is None else R.values - self.neutral
        votes: Array = above * self.b_[R.columns]
        return votes

    def _scores(self, users: Indices) -> Array:
        return self._new_scores(self.ratings.matrix.take_rows(users))

    def _new_scores(self, row: SparseMatrix) -> Array:
        scores = self._spread(self._tastes(row), slice(None))
        scores[row.counts == 0 if self._is_plain else slice(None)] += self._popularity
        return scores

    def _spread(self, tastes: Array, items: Indices | slice) -> Array:
        """From topics back to items: the first term of (5)."""
        scores: Array = (tastes * self.weights_) @ self.loadings_[items].T
        scores *= self.gain_[items]
        return scores

    def _explain(self, user: int, row: SparseMatrix, item: int) -> tuple[float, Array]:
        links = self.loadings_[row.columns] @ (self.weights_ * self.loadings_[item]) * self.gain_[item]
        return self._popularity[item] * (len(links) == 0 or not self._is_plain), self._votes(row) * links

    def _similarities(self, item: int) -> Array:
        return np.asarray(self._directions @ self._directions[item])

    @cached_property
    def _popularity(self) -> Array:
        low, high, is_counts = self.ratings.usual_scale
        totals = np.bincount(self.ratings.columns, self._positive_weights(), self.ratings.shape[1])
        return np.asarray(POPULARITY * (1 if is_counts else high - low or 1) * totals / totals.max())

    @cached_property
    def _directions(self) -> Array:
        return unit_rows(self.loadings_ * self.singular_values_ * np.sqrt(self.weights_))
