"""A quick verdict on a ranker's settings, from a validation part of its own training ratings."""

import numpy as np
from numpy.typing import NDArray

from linalg import SparseMatrix
from linalg.checks import Array
from recommender.data.ratings import Ratings
from recommender.metrics import ndcg_of_hits
from recommender.models.base import top_columns

USERS = 4000  # at most this many users give a fifth of their ratings
ITEMS = 2000  # only the most rated items are ranked; the others hardly ever reach a list
LENGTH = 20  # longer lists than users see give a less noisy verdict
FEWEST_LIKES = 30


class Judge:
    """Fit on `train`, score `items` for the users whose training rows are `rows`, and ask for the `ndcg`."""

    def __init__(self, ratings: Ratings) -> None:
        rng = np.random.default_rng(0)
        held = (rng.permutation(ratings.shape[0]) < USERS)[ratings.rows] & (rng.random(len(ratings)) < 0.2)
        self.train, likes = ratings.subset(~held), ratings.subset(held & (ratings.values >= ratings.liked_from))
        self.has_evidence = len(likes) >= FEWEST_LIKES
        users = np.flatnonzero(likes.matrix.counts)
        self.items = np.argsort(-self.train.matrix.T.counts, kind="stable")[:ITEMS]
        self.rows = self.train.matrix.take_rows(users)
        self._like_counts = likes.matrix.counts[users]
        self._liked, self._rated = self._places(likes.matrix.take_rows(users)), self._places(self.rows)

    def ndcg(self, scores: Array) -> float:
        scores[self._rated] = -np.inf
        hits = np.take_along_axis(self._liked, top_columns(scores, LENGTH), axis=1)
        return float(ndcg_of_hits(hits, self._like_counts).mean())

    def _places(self, R: SparseMatrix) -> NDArray[np.bool_]:
        return np.not_equal(R.with_values(np.ones(len(R.values))).T.take_rows(self.items).T.toarray(), 0)
