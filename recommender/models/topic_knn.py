"""Neighbours found in topic space, where two users can be alike without one film in common.

    (1)  E ≈ UΣV'                 the surprises (ratings minus the baseline, 0 if unrated), by their top k topics
    (2)  users: the rows of EV = UΣ;   items: the rows of VΣ
    (3)  s = cos²·t·t'            for rows at an acute angle; t = count/(count + 20) doubts a row with few ratings

Derived in docs/lessons/13-neighbours.md.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

import numpy as np

from linalg import SparseMatrix, truncated_svd
from linalg.checks import Array, Indices, check_choice
from recommender.models.base import blocks, unit_rows
from recommender.models.neighbors import NeighborModel

TRUSTED_FROM = 20  # ratings at which a position counts half


@dataclass(eq=False)
class TopicKNN(NeighborModel):
    """`by` is "items" or "users"."""

    _: KW_ONLY
    factors: int = 30
    by: str = "items"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("by", self.by, ("items", "users"))

    @property
    def _by_users(self) -> bool:
        return self.by == "users"

    def _similarity_blocks(self) -> Iterator[tuple[Indices, Array]]:
        U, S, Vh = truncated_svd(self._E, min(self.factors, *self._E.shape), tolerance=1e-4)  # (1)
        self.loadings_ = Vh.T.copy()
        positions = (U if self._by_users else Vh.T) * S  # (2)
        self.directions_ = D = self._directions(positions, self._oriented(self._E).counts)
        return ((rows, self._between(D[rows])) for rows in blocks(np.arange(len(D)), len(D)))

    def _similarity_of_new(self, row: SparseMatrix, e: SparseMatrix) -> Array:
        return self._between(self._directions(e @ self.loadings_, e.counts))

    def _between(self, directions: Array) -> Array:
        similarity: Array = np.maximum(directions @ self.directions_.T, 0) ** 2  # (3)
        return similarity

    def _directions(self, positions: Array, counts: Indices) -> Array:
        trust = counts / (counts + TRUSTED_FROM * self._caution)
        directions: Array = unit_rows(positions) * np.sqrt(trust)[:, None]
        return directions
