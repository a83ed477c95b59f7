"""What all models share: ids, checks and top-N lists. A model supplies only its maths, on row and column numbers.

A model is a dataclass of its settings. What it learns is kept in attributes whose names end in "_".
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array, Indices, as_array, check_count
from linalg.scaling import column_lengths
from recommender.data.ids import Id
from recommender.data.ratings import MOST_RATINGS, Ratings
from recommender.models.settings import check_settings, check_size

BLOCK_SCORES = 2**20  # scores held at once


class Scored(NamedTuple):
    item: Id
    score: float


class Contribution(NamedTuple):
    item: Id
    rating: float
    contribution: float


class Explanation(NamedTuple):
    """score = base + the sum of the contributions, which come largest first."""

    base: float
    contributions: list[Contribution]
    score: float


class Epoch(NamedTuple):
    number: int
    total: int  # at most this many will run
    loss: float
    validation_rmse: float | None = None


class NotSupportedError(NotImplementedError, ValueError):
    """The question has no meaning for this model."""


@dataclass(eq=False)
class Model:
    """A ranker: it scores items for users."""

    MAX_RATINGS: ClassVar[int] = MOST_RATINGS
    MAX_USERS: ClassVar[int] = 2_000_000
    MAX_ITEMS: ClassVar[int] = 500_000

    def __post_init__(self) -> None:
        check_settings(self)

    def fit(self, ratings: Ratings) -> Self:
        for _ in self.fit_steps(ratings):
            pass
        return self

    def fit_steps(self, ratings: Ratings) -> Iterator[Epoch]:
        """Fit, yielding after each epoch, if there are any. A model with a loss history can be used between them."""
        self._begin(ratings)
        return self._guarded(self._fit_steps())

    def recommend(
        self, user: Id, n: int = 10, allow: Iterable[Id] | None = None, deny: Iterable[Id] | None = None
    ) -> list[Scored]:
        """The user's n best unrated items, among those in `allow` and not in `deny`."""
        users = np.array([self.ratings.user_ids.position(user)])
        return self._best(self.unrated_scores(users), n, allow, deny)[0]

    def recommend_all(self, n: int = 10) -> Iterator[tuple[Id, list[Scored]]]:
        """Every user with their list."""
        check_count("n", n, 0)
        ids = self.ratings.user_ids
        return (
            pair
            for users in blocks(np.arange(len(ids)), self.ratings.shape[1])
            for pair in zip(ids.take(users), self._best(self.unrated_scores(users), n), strict=True)
        )

    def recommend_new(
        self,
        ratings: Mapping[Id, float],
        n: int = 10,
        allow: Iterable[Id] | None = None,
        deny: Iterable[Id] | None = None,
    ) -> list[Scored]:
        """`recommend` for a newcomer with these {item: rating}, without refitting."""
        row = self._as_row(ratings)
        scores = self._new_scores(row)
        scores[0, row.columns] = -np.inf
        return self._best(scores, n, allow, deny)[0]

    def similar_items(self, item: Id, n: int = 10) -> list[Scored]:
        i = self.ratings.item_ids.position(item)
        similarity = self._similarities(i)
        similarity[i] = -np.inf
        return self._best(similarity[None], n)[0]

    def explain(self, user: Id, item: Id) -> Explanation:
        """Split the item's score into a base and one contribution for each item that the user rated."""
        u, i = self.ratings.user_ids.position(user), self.ratings.item_ids.position(item)
        row = self.ratings.matrix.take_rows(np.array([u]))
        base, parts = self._explain(u, row, i)
        rows = zip(self.ratings.item_ids.take(row.columns), row.values.tolist(), parts.tolist(), strict=True)
        contributions = sorted(map(Contribution._make, rows), key=lambda part: -abs(part.contribution))
        return Explanation(float(base), contributions, float(base + parts.sum()))

    def unrated_scores(self, users: Indices) -> Array:
        """A row of scores for each of these row numbers, with -inf for what the user has rated."""
        scores, rated = self._scores(users), self.ratings.matrix.take_rows(users)
        scores[rated.rows, rated.columns] = -np.inf
        return scores

    def learned(self) -> dict[str, Any]:
        """Everything that fitting found, by name."""
        return {name: value for name, value in vars(self).items() if name.endswith("_")}

    def restore(self, ratings: Ratings, learned: Mapping[str, Any]) -> Self:
        """Become fitted, from what an earlier fit on these ratings `learned`."""
        self._forget()
        vars(self).update(learned, _ratings=ratings)
        return self

    def save(self, path: str | Path) -> None:
        """Write one .npz file, completely or not at all. `load_model` reads it."""
        from recommender.storage import save_model  # it knows every model, and so imports this module

        save_model(self, path)

    @property
    def ratings(self) -> Ratings:
        """What the model was fitted on."""
        if "_ratings" not in vars(self):
            raise ValueError(f"this {type(self).__name__} is not fitted yet; call fit first")
        return self._ratings

    # What a model supplies. `row` is one user's ratings, as a matrix of one row.

    def _fit(self) -> None:
        raise NotImplementedError

    def _fit_steps(self) -> Iterator[Epoch]:
        self._fit()
        yield from ()

    def _scores(self, users: Indices) -> Array:
        raise NotImplementedError

    def _new_scores(self, row: SparseMatrix) -> Array:
        raise NotImplementedError

    def _similarities(self, item: int) -> Array:
        raise NotSupportedError(f"{type(self).__name__} has no notion of similar items; try SVDTopics or ItemKNN")

    def _explain(self, user: int, row: SparseMatrix, item: int) -> tuple[float, Array]:
        raise NotSupportedError(f"{type(self).__name__} cannot explain a score; try SVDTopics, ItemKNN or ALS")

    # Shared work.

    def _begin(self, ratings: Ratings) -> None:
        if not isinstance(ratings, Ratings):
            raise ValueError("fit takes Ratings: see load_ratings, Ratings.from_arrays and Ratings.from_matrix")
        check_settings(self)
        check_size(self, ratings)
        self._forget()
        self._ratings = ratings

    def _guarded(self, epochs: Iterator[Epoch]) -> Iterator[Epoch]:
        try:
            yield from epochs
        except Exception:
            self._forget()  # a failed fit must not go on to give answers
            raise

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.startswith("_") or name.endswith("_")]:
            delattr(self, name)

    def _as_row(self, ratings: Mapping[Id, float]) -> SparseMatrix:
        known, (low, high) = self.ratings, self.ratings.scale
        by_column = {known.item_ids.position(item): value for item, value in ratings.items()}
        values = as_array(list(by_column.values()), "the new ratings")
        # The data need not reach the ends of its scale, so only a rating far outside is surely a slip.
        margin = max((high - low) / 2, 2)
        if (
            not (known.is_log or known.usual_scale.is_counts)
            and ((values < min(low - margin, 0)) | (values > high + margin)).any()
        ):
            raise ValueError(f"the new ratings are off the scale of the data, which runs from {low:g} to {high:g}")
        return SparseMatrix(np.zeros(len(values), int), list(by_column), values, (1, known.shape[1]))

    def _best(
        self, scores: Array, n: int, allow: Iterable[Id] | None = None, deny: Iterable[Id] | None = None
    ) -> list[list[Scored]]:
        check_count("n", n, 0)
        if allow is not None:
            scores[:, ~self._among(allow)] = -np.inf
        if deny is not None:
            scores[:, self._among(deny)] = -np.inf
        top, labels = top_columns(scores, n), self.ratings.item_ids.labels
        return [
            [Scored(labels[i], score) for i, score in zip(items, values, strict=True) if score > -np.inf]
            for items, values in zip(top.tolist(), np.take_along_axis(scores, top, 1).tolist(), strict=True)
        ]

    def _among(self, items: Any) -> Any:
        found = self.ratings.item_ids.find([items] if np.isscalar(items) else items)
        return np.isin(np.arange(self.ratings.shape[1]), found)


def blocks(rows: Indices, width: int) -> list[Indices]:
    """Cut the rows into runs whose dense scores, `width` a row, fit in memory with ease."""
    height = 1 + BLOCK_SCORES // width
    return [rows[start : start + height] for start in range(0, len(rows), height)]


def top_columns(scores: Array, n: int) -> Indices:
    """The columns of each row's n highest scores, best first. Of tied scores the first column wins."""
    m, width = scores.shape
    n = min(n, width)
    if n == 0:
        return np.empty((m, 0), np.intp)
    # The n-th highest among the maxima of separate sets of columns is a bar that only a few scores reach.
    sets = min(width, max(4 * n, 128))
    maxima = scores[:, : width - width % sets].reshape(m, -1, sets).max(axis=1)
    bar = np.partition(maxima, -n, axis=1)[:, -n, None]
    reached = scores >= bar
    if np.count_nonzero(reached) > 3 * n * m:  # many tie with the bar, and only the first n of them can matter
        for row in range(m):
            reached[row, np.flatnonzero(scores[row] == bar[row])[n:]] = False
    rows, columns = np.divmod(np.flatnonzero(reached), width)
    order = np.lexsort((-scores[rows, columns], rows))
    top: Indices = columns[order[rows.searchsorted(np.arange(m))[:, None] + np.arange(n)]]
    return top


def unit_rows(M: Array) -> Array:
    """Rows of length 1, whose products are cosines. A row that is zero but for rounding stays zero."""
    lengths = column_lengths(M.T)
    return M / np.where(lengths > 1e-9 * lengths.max(initial=0), lengths, np.inf)[:, None]
