"""Judge a model on ratings that it has not seen, and choose its settings without touching those.

Lists rank all the items that a user has not rated in training. List metrics are means over the users with at least
one liked test item, so a heavy user counts no more than a light one. Derived in docs/lessons/18-judging.md.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from linalg import SparseMatrix
from linalg.checks import Array, Indices, check_choice, check_count
from recommender import metrics
from recommender.data.ratings import Ratings
from recommender.data.splits import random_split
from recommender.models.base import Model, blocks, top_columns
from recommender.models.implicit import choices
from recommender.models.rating import RatingModel
from recommender.pairs import meetings, row_blocks

M = TypeVar("M", bound=Model)
ERRORS = ("rmse", "mae")
ACCURACY = ("precision", "recall", "jaccard", "ndcg")
SPREAD = ("coverage", "entropy", "gini")
VARIETY = ("diversity", "serendipity")
METRICS = ERRORS + ACCURACY + SPREAD + VARIETY
LOWER_IS_BETTER = (*ERRORS, "gini")
VARIETY_USERS = 1000  # diversity and serendipity are costly, and are measured on at most this many, evenly spread


class Search(NamedTuple, Generic[M]):
    model: M  # with the best settings, fitted on all of the training ratings
    settings: dict[str, Any]
    trials: list[tuple[dict[str, Any], float]]


def evaluate(
    model: Model,
    train: Ratings,
    test: Ratings,
    *,
    n: int = 10,
    liked: float | None = None,
    only: Iterable[str] = METRICS,
) -> dict[str, float]:
    """Fit the model on `train` and `measure` it on `test`."""
    return measure(model.fit(train), test, n=n, liked=liked, only=only)


def measure(
    model: Model, test: Ratings, *, n: int = 10, liked: float | None = None, only: Iterable[str] = METRICS
) -> dict[str, float]:
    """The metrics of a fitted model, for lists of n. A ranker has no errors, so it gets no "rmse" or "mae".

    A test rating of `liked` or more is a hit. By default that is the top quarter of the scale: 4 and 5 of 5 stars.
    """
    wanted = [only] if isinstance(only, str) else list(only)
    check_count("n", n, 1)
    for name in wanted:
        check_choice("a metric", name, METRICS)
    results: dict[str, float] = {}
    if isinstance(model, RatingModel) and set(wanted) & set(ERRORS):
        predicted = model.predict_for(test)
        results = {"rmse": metrics.rmse(test.values, predicted), "mae": metrics.mae(test.values, predicted)}
    if set(wanted) - set(ERRORS):
        results |= _list_metrics(model, _likes(model.ratings, test, liked), n, set(wanted))
    return {name: results[name] for name in wanted if name in results}


def grid_search(
    model: M | type[M], grid: Mapping[str, Iterable[Any]], train: Ratings, *, metric: str | None = None, seed: int = 0
) -> Search[M]:
    """Try every combination of settings on a validation fifth of `train`. There is no way to pass it a test part.

    `metric` is by default "rmse", or "ndcg" for a ranker.
    """
    model = model() if isinstance(model, type) else model
    metric = metric or ("rmse" if isinstance(model, RatingModel) else "ndcg")
    if metric in ERRORS and not isinstance(model, RatingModel):
        raise ValueError(f'{type(model).__name__} predicts no ratings, so it has no {metric}; use "ndcg"')
    for name in grid:
        check_choice("a setting", name, tuple(model.__dataclass_fields__))
    candidates = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    if not candidates:
        raise ValueError("every setting in the grid needs at least one value")
    split = random_split(train, seed=seed)
    trials = [(settings, evaluate(replace(model, **settings), *split, only=metric)[metric]) for settings in candidates]
    best, _ = min(trials, key=lambda trial: trial[1] if metric in LOWER_IS_BETTER else -trial[1])
    return Search(replace(model, **best).fit(train), best, trials)


def _likes(train: Ratings, test: Ratings, liked: float | None) -> dict[int, set[int]]:
    """Each user's liked test items, by their numbers in `train`. Unknown ids get negative numbers of their own."""
    liked = train.liked_from if liked is None else liked
    users, items = (
        np.where((found := ours.find(theirs.labels)) < 0, -1 - np.arange(len(theirs)), found)
        for ours, theirs in ((train.user_ids, test.user_ids), (train.item_ids, test.item_ids))
    )
    likes: dict[int, set[int]] = {}
    hit = test.values >= liked
    for u, i in zip(users[test.rows[hit]].tolist(), items[test.columns[hit]].tolist(), strict=True):
        likes.setdefault(u, set()).add(i)
    if not likes:
        raise ValueError(f"no test rating is {liked:g} or more, so no list can have a hit; set a lower `liked`")
    return likes


def _list_metrics(model: Model, likes: dict[int, set[int]], n: int, wanted: set[str]) -> dict[str, float]:
    R, users = model.ratings.matrix, np.array(sorted(likes))
    newcomer = model.ratings.item_ids.find([item for item, _ in model.recommend_new({}, n)]).tolist()
    lists = dict.fromkeys(likes, newcomer) | dict(_lists(model, users[users >= 0], n))
    of_one_list: dict[str, Callable[[list[int], set[int]], float]] = {
        "precision": partial(metrics.precision, n=n),
        "recall": metrics.recall,
        "jaccard": metrics.jaccard,
        "ndcg": partial(metrics.ndcg, n=n),
    }
    each = {name: [of_one_list[name](lists[u], likes[u]) for u in likes] for name in wanted & set(ACCURACY)}
    if wanted & set(VARIETY):
        sample = users[:: 1 + len(users) // VARIETY_USERS].tolist()
        each |= _variety(R, {u: lists[u] for u in sample}, likes)
    return {name: float(np.mean(values)) for name, values in each.items()} | {
        "coverage": metrics.coverage(lists.values(), R.shape[1]),
        "entropy": metrics.entropy(lists.values()),
        "gini": metrics.gini(lists.values(), R.shape[1]),
    }


def _lists(model: Model, users: Indices, n: int) -> Iterable[tuple[int, list[int]]]:
    for some in blocks(users, model.ratings.shape[1]):
        scores = model.unrated_scores(some)
        for u, row, top in zip(some.tolist(), scores, top_columns(scores, n), strict=True):
            yield u, top[row[top] > -np.inf].tolist()


def _variety(R: SparseMatrix, lists: dict[int, list[int]], likes: dict[int, set[int]]) -> dict[str, list[float]]:
    """Two items are as similar as their audiences: the cosine of their 0/1 columns, the same for every model."""
    N = choices(R.T).T
    shown = np.array(sorted({item for items in lists.values() for item in items}), np.intp)
    rated: dict[int, list[int]] = {u: R.columns[R.entries_of(np.array([u]))].tolist() if u >= 0 else [] for u in lists}
    wanted = {u: np.array(lists[u] + rated[u], np.intp) for u in lists}
    readers: dict[int, list[int]] = {}
    for u, items in lists.items():
        for item in items:
            readers.setdefault(item, []).append(u)
    cosines: dict[tuple[int, int], Array] = {}
    A = N.T.take_rows(shown)
    for rows in row_blocks(A, N):  # each shown item's row of N'N is formed once, and only what is needed is kept
        part = A.take_rows(rows)
        entry, cell, b = meetings(part, N)
        block = np.bincount(cell, part.values[entry] * b, len(rows) * N.shape[1]).reshape(-1, N.shape[1])
        for item, row in zip(shown[rows].tolist(), block, strict=True):
            cosines |= {(u, item): row[wanted[u]].astype(float) for u in readers[item]}
    each: dict[str, list[float]] = {"diversity": [], "serendipity": []}
    for u, items in lists.items():
        S = np.reshape([cosines[u, item] for item in items], (len(items), len(wanted[u])))
        each["diversity"].append(metrics.diversity(S[:, : len(items)]))
        each["serendipity"].append(metrics.serendipity(items, likes[u], S[:, len(items) :]))
    return each
