"""The base of the models that predict ratings: the scale, the biases, clipping, and unknown ids.

(1)  r̂ = μ + s·(b_u + b_i + the model's own term)      inside, ratings are in standard units (r - μ)/s
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linalg import SparseMatrix
from linalg.checks import Array, Indices
from recommender.data.ratings import Ratings, as_seconds
from recommender.models.base import Model
from recommender.models.biases import known


@dataclass(eq=False)
class RatingModel(Model):
    """Scores are predicted ratings. Lists rank by them before they are clipped to the scale."""

    def predict(self, users: Any, items: Any, times: ArrayLike | None = None) -> Array:
        """One rating for each pair, within the scale. An unknown user or item falls back on means and biases."""
        return self._clipped(*self._as_pairs(users, items, times))

    def predict_for(self, test: Ratings) -> Array:
        """`predict` for the pairs and times of `test`."""
        u = self.ratings.user_ids.find(test.user_ids.labels)[test.rows]
        i = self.ratings.item_ids.find(test.item_ids.labels)[test.columns]
        return self._clipped(u, i, test.times)

    def _own_term(self, u: Indices, i: Indices, times: Array | None) -> Array:
        """The last term of (1), in standard units. -1 stands for an unknown user or item."""
        raise NotImplementedError

    def _clipped(self, u: Indices, i: Indices, times: Array | None) -> Array:
        z = known(self.user_bias_, u) + known(self.item_bias_, i) + self._own_term(u, i, times)  # (1)
        return self._to_ratings(z).clip(*self.ratings.scale)

    def _begin(self, ratings: Ratings) -> None:
        if getattr(ratings, "is_log", False):
            raise ValueError(f"{type(self).__name__} needs ratings, but this is a log without any; use SVDTopics")
        super()._begin(ratings)
        self.mean_, self.spread_ = float(ratings.values.mean()), float(ratings.values.std()) or 1.0
        self.user_bias_: Array = np.zeros(ratings.shape[0])
        self.item_bias_: Array = np.zeros(ratings.shape[1])

    @property
    def _caution(self) -> float:
        """1, but less in a tiny table, where the usual penalties would leave nothing but the baseline."""
        return min(1, len(self.ratings) / 200)

    @cached_property
    def _Z(self) -> SparseMatrix:
        return self._to_units(self.ratings.matrix)

    def _to_units(self, R: SparseMatrix) -> SparseMatrix:
        return R.with_values((R.values - self.mean_) / self.spread_)

    def _to_ratings(self, z: Array) -> Array:
        """Overwrites z, which may be a large block."""
        z *= self.spread_
        z += self.mean_
        return z

    def _residuals(self, Z: SparseMatrix, user_bias: Array) -> SparseMatrix:
        return Z.with_values(Z.values - user_bias[Z.rows] - self.item_bias_[Z.columns])

    def _as_pairs(self, users: Any, items: Any, times: ArrayLike | None) -> tuple[Indices, Indices, Array | None]:
        u = self.ratings.user_ids.find([users] if np.isscalar(users) else users)
        i = self.ratings.item_ids.find([items] if np.isscalar(items) else items)
        t = np.zeros(1) if times is None else as_seconds(times).ravel()
        if len({len(u), len(i), len(t)} - {1}) > 1:
            raise ValueError(f"users, items and any times must be of one length, but there are {len(u)} and {len(i)}")
        shape = np.broadcast(u, i, t).shape
        return np.full(shape, u), np.full(shape, i), None if times is None else np.full(shape, t)
