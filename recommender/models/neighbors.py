"""The base of the neighbour models: correct the baseline by what similar users, or similar items, show.

    (1)  e = z - b_u - b_i                       a rating's surprise
    (2)  ẑ = b_u + b_i + Σ s·e / (Σ s + d)       over the neighbours that have a rating to offer

By items, they are i's neighbours that u rated; by users, u's neighbours who rated i. s is their similarity, and the
damping d keeps a few faint neighbours from deciding. Derived in docs/lessons/13-neighbours.md.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linalg import SparseMatrix
from linalg.checks import Array, Indices
from recommender.data.ids import Id
from recommender.models.base import NotSupportedError, Scored, blocks, top_columns
from recommender.models.biases import fit_biases, shrunk_means
from recommender.models.rating import RatingModel
from recommender.pairs import meetings, row_blocks


@dataclass(eq=False)
class NeighborModel(RatingModel):
    """Only the `neighbors` nearest of each user or item are kept. `damping` is d."""

    MAX_RATINGS = 12_000_000
    MAX_USERS = MAX_ITEMS = 100_000

    neighbors: int = 100
    damping: float = 0.5

    @property
    def _by_users(self) -> bool:
        raise NotImplementedError

    def _similarity_blocks(self) -> Iterable[tuple[Indices, Array]]:
        """Runs of users (or items), each with its similarity to all of them."""
        raise NotImplementedError

    def _similarity_of_new(self, row: SparseMatrix, e: SparseMatrix) -> Array:
        """A newcomer's similarity to all users, from their ratings and their surprises."""
        raise NotImplementedError

    def _fit(self) -> None:
        self.user_bias_, self.item_bias_ = fit_biases(self._Z)
        nearest = []
        for rows, S in self._similarity_blocks():
            S[np.arange(len(rows)), rows] = 0  # nobody is their own neighbour
            nearest.append(self._nearest(S))
        self.nearest_, self.similarity_ = map(np.vstack, zip(*nearest, strict=True))

    def _nearest(self, S: Array) -> tuple[NDArray[np.int32], Array]:
        """An opposite taste is weak evidence, so only positive similarities count."""
        S[S <= 1e-12] = -np.inf
        top = top_columns(S, self.neighbors)
        return top.astype(np.int32), np.maximum(np.take_along_axis(S, top, 1), 0)

    def similar_users(self, user: Id, n: int = 10) -> list[Scored]:
        """The user's nearest neighbours, as (user, similarity)."""
        if not self._by_users:
            raise NotSupportedError("this model compares items, not users; try UserKNN")
        u = self.ratings.user_ids.position(user)
        pairs = zip(self.ratings.user_ids.take(self.nearest_[u]), self.similarity_[u].tolist(), strict=True)
        return [Scored(other, s) for other, s in pairs if s > 0][:n]

    def _similarities(self, item: int) -> Array:
        if self._by_users:
            return super()._similarities(item)
        S = self._graph.take_rows(np.array([item])).toarray()[0]
        return np.asarray(np.where(S > 0, S, -np.inf))

    def _own_term(self, u: Indices, i: Indices, times: Array | None) -> Array:
        """(2) for single pairs: look the neighbours up in a dense block of surprises."""
        subject, other = (u, i) if self._by_users else (i, u)
        E, term = self._oriented(self._E).T, np.zeros(len(u))
        pairs = np.flatnonzero((u >= 0) & (i >= 0))
        for some in blocks(pairs[np.argsort(other[pairs])], max(8 * self.neighbors, E.shape[1] // 8)):
            rows, row_of = np.unique(other[some], return_inverse=True)
            part, dense = E.take_rows(rows), np.full((len(rows), E.shape[1]), np.nan)
            dense[part.rows, part.columns] = part.values
            e = dense.take(row_of[:, None] * E.shape[1] + self.nearest_[subject[some]])
            s, rated = self.similarity_[subject[some]], ~np.isnan(e)
            term[some] = np.vecdot(s, np.where(rated, e, 0)) / (np.vecdot(s, rated) + self._d)
        return term

    def _scores(self, users: Indices) -> Array:
        return self._scores_of((self._graph if self._by_users else self._E).take_rows(users), self.user_bias_[users])

    def _new_scores(self, row: SparseMatrix) -> Array:
        z = self._to_units(row)
        bias = shrunk_means(z.rows, z.values - self.item_bias_[z.columns], 1)
        e = self._residuals(z, bias)
        if self._by_users:
            nearest, similarity = self._nearest(self._similarity_of_new(row, e))
            return self._scores_of(_as_sparse(nearest, similarity, len(self.nearest_)), bias)
        return self._scores_of(e, bias)

    def _scores_of(self, A: SparseMatrix, user_bias: Array) -> Array:
        """(2) for whole rows, as sparse products. A holds the users' neighbours, or else their surprises."""
        B = self._E if self._by_users else self._graph.T
        z = np.add.outer(user_bias, self.item_bias_)
        for rows in row_blocks(A, B):
            part = A.take_rows(rows)
            entry, cell, b = meetings(part, B)
            s, e = (part.values[entry], b) if self._by_users else (b, part.values[entry])
            votes, weight = (np.bincount(cell, terms, len(rows) * B.shape[1]) for terms in (s * e, s))
            z[rows] += (votes / (weight + self._d)).reshape(len(rows), -1)
        return self._to_ratings(z)

    def _explain(self, user: int, row: SparseMatrix, item: int) -> tuple[float, Array]:
        subject, other = (user, item) if self._by_users else (item, user)
        offered = self._oriented(self._E).T.take_rows(np.array([other]))
        s = self._graph.take_rows(np.array([subject])).toarray()[0, offered.columns]
        votes = self.spread_ * s * offered.values / (s.sum() + self._d)  # (2), term by term
        base = self.mean_ + self.spread_ * (self.user_bias_[user] + self.item_bias_[item])
        if not self._by_users:
            return base, votes
        # A neighbour's vote is shared out among the items on which the two agreed.
        mine = self._E.take_rows(np.array([user])).values
        theirs = self._E.take_rows(offered.columns[s > 0]).T.take_rows(row.columns).toarray()
        agreement = np.maximum(mine[:, None] * theirs, 0)
        parts = agreement @ (votes[s > 0] / np.maximum(agreement.sum(axis=0), 1e-200))
        return base + votes.sum() - parts.sum(), parts

    def _oriented(self, R: SparseMatrix) -> SparseMatrix:
        """With what is compared as its rows."""
        return R if self._by_users else R.T

    @property
    def _d(self) -> float:
        return max(self.damping, 1e-100)  # so that no neighbours give 0, not 0/0

    @cached_property
    def _E(self) -> SparseMatrix:
        return self._residuals(self._Z, self.user_bias_)  # (1)

    @cached_property
    def _graph(self) -> SparseMatrix:
        return _as_sparse(self.nearest_, self.similarity_, len(self.nearest_))


def _as_sparse(nearest: NDArray[np.int32], similarity: Array, width: int) -> SparseMatrix:
    real = similarity > 0
    return SparseMatrix(np.nonzero(real)[0], nearest[real], similarity[real], (len(nearest), width))
