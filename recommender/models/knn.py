"""Neighbours found by comparing the ratings themselves, between users or between items.

The measures see surprises (a rating minus its baseline), so the default, cosine, is a correlation freed of both
biases. Kullback-Leibler needs positive numbers and sees the ratings, mapped to the range 1 to 5.
Derived in docs/lessons/13-neighbours.md.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

from linalg import SparseMatrix
from linalg.checks import Array, Indices, check_choice
from recommender.models.neighbors import NeighborModel
from recommender.pairs import row_blocks
from recommender.similarity import MEASURES, similarities

MAX_TERMS = 10**10  # pairs of ratings to compare: a few minutes' work


@dataclass(eq=False)
class KNN(NeighborModel):
    """`similarity` is one of `MEASURES`, and `p` is Minkowski's. `shrinkage` (by default 100, less in a tiny table) and
    `downweight_popular` are (6) and (7) of the similarity module."""

    _: KW_ONLY
    similarity: str = "cosine"
    p: float = 1.0
    shrinkage: float | None = None
    downweight_popular: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("similarity", self.similarity, tuple(MEASURES))
        if not 1 <= self.p <= 100:
            raise ValueError(f"p must be from 1 to 100, not {self.p!r}")

    def _similarity_blocks(self) -> Iterator[tuple[Indices, Array]]:
        X = self._oriented(self._compared(self.ratings.matrix, self._E))
        if (terms := int(X.T.counts @ X.T.counts)) > MAX_TERMS:
            raise ValueError(
                f"{type(self).__name__} compares at most {MAX_TERMS:,} pairs of ratings, but this data has {terms:,}; "
                "use TopicKNN or ALS"
            )
        return ((rows, self._between(X.take_rows(rows), X)) for rows in row_blocks(X, X.T))

    def _similarity_of_new(self, row: SparseMatrix, e: SparseMatrix) -> Array:
        return self._between(self._compared(row, e), self._compared(self.ratings.matrix, self._E))

    def _between(self, A: SparseMatrix, B: SparseMatrix) -> Array:
        shrinkage = 100 * self._caution**2 if self.shrinkage is None else self.shrinkage
        return similarities(A, B, self.similarity, p=self.p, shrinkage=shrinkage, downweight=self.downweight_popular)

    def _compared(self, R: SparseMatrix, E: SparseMatrix) -> SparseMatrix:
        if self.similarity == "kullback_leibler":
            return R.with_values(self.ratings.usual_scale.weights(R.values))
        return E


@dataclass(eq=False)
class UserKNN(KNN):
    """People who rated as you did also liked this."""

    _by_users = True


@dataclass(eq=False)
class ItemKNN(KNN):
    """You liked items that people rate as they rate this one."""

    _by_users = False
