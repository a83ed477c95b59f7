"""Known features for the items, and one ridge regression for each user's taste.

    (1)  ẑ = b_u + b_i + p_u'q_i                          q_i: the item's features, centred; b_i: from the baseline
    (2)  loss of a user = Σ (z - ẑ)² + λ‖p_u‖² + λ_b·b_u²

Derived in docs/lessons/14-als.md.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array, as_matrix
from recommender.data.ids import Ids, as_text
from recommender.data.ratings import Ratings
from recommender.models.biases import BIAS_PENALTY, fit_biases
from recommender.models.factor import FactorModel, with_ones
from recommender.models.ridge import ridge_rows


@dataclass(eq=False)
class ContentBased(FactorModel):
    """`features` is {item: numbers}, a data frame, or an array with a row for each of `ratings.item_ids`.

    By default it is the genres. Items that have features but no ratings yet can be recommended too.
    """

    features: Any = field(default=None, repr=False)
    regularization: float = 15.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if hasattr(self.features, "columns"):  # a data frame, whose index names the items
            self.features = dict(zip(self.features.index, np.asarray(self.features), strict=True))

    def _begin(self, ratings: Ratings) -> None:
        if isinstance(self.features, Mapping) and isinstance(ratings, Ratings):
            unrated, _ = Ids.encode([item for item in self.features if item not in ratings.item_ids], "item")
            ratings = replace(ratings, item_ids=Ids([*ratings.item_ids, *unrated], "item"))
        super()._begin(ratings)

    def _fit(self) -> None:
        Q = self._features()
        Q = Q - Q.mean(axis=0)
        Q /= np.where((span := np.ptp(Q, axis=0)) > 0, span, np.inf)  # any unit, and 0/1 flags, get a range of 1
        self._start(np.empty(0), Q)
        _, self.item_bias_ = fit_biases(self._Z)
        X, _ = ridge_rows(self._Z, with_ones(Q), self._user_penalty(self._Z), offset=self.item_bias_)  # (2)
        self.user_factors_, self.user_bias_ = X[:, :-1], X[:, -1]

    def _user_penalty(self, row: SparseMatrix) -> Array:
        return np.append(np.full(self.item_factors_.shape[1], self.regularization), BIAS_PENALTY)

    def _features(self) -> Array:
        features, items = self.features, self.ratings.item_ids
        if features is None:
            features = self.ratings.genre_matrix()[1]
        elif isinstance(features, Mapping):
            by_id = {as_text(item): numbers for item, numbers in features.items()}
            if missing := [item for item in items if str(item) not in by_id]:
                raise ValueError(f"features has nothing for {len(missing):,} items, such as {missing[0]!r}")
            features = [by_id[str(item)] for item in items]
        Q = as_matrix(features, "features")
        if Q.shape[1] == 0:
            raise ValueError(
                "these items have no genres; give a --titles file with genres, or features=..., or use ALS"
            )
        if len(Q) != len(items) or Q.shape[1] > 1000:
            raise ValueError(f"features needs {len(items):,} rows and at most 1,000 columns, not shape {Q.shape}")
        return Q
