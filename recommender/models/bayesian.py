"""Bayesian matrix factorisation: average over all the factors that fit, instead of trusting the one best.

    (1)  ẑ = mean over the samples of b_u + b_i + p_u'q_i, plus the windows' mean biases
    (2)  variance = that of the samples + that of the windows' biases + that of the noise

The samples come from the gibbs module. The model is ready only after the last of them. A user with no ratings gets
the baseline's item biases instead of (1). Derived in docs/lessons/19-bayesian.md.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import islice, pairwise
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linalg import SparseMatrix, svd
from linalg.checks import Array, Indices, as_array
from recommender.models.base import Epoch, blocks, unit_rows
from recommender.models.biases import fit_biases, known
from recommender.models.factor import with_ones
from recommender.models.gibbs import gibbs_steps
from recommender.models.implicit import choice_basis, choices
from recommender.models.rating import RatingModel
from recommender.models.ridge import influence
from recommender.models.windows import DAY, find_windows, window_keys

CHOICE_RANK = 100
KEPT_NUMBERS = 2**23  # on large data only some samples are kept, but never fewer than 20


@dataclass(eq=False)
class BayesianMF(RatingModel):
    """`epochs` samples are drawn and the first sixth dropped. Each user has a bias for every stretch of time of each
    length in `windows` (in seconds) in which they rated."""

    MAX_RATINGS = 12_000_000
    MAX_USERS = MAX_ITEMS = 200_000

    factors: int = 12
    epochs: int = 100
    _: KW_ONLY
    windows: Sequence[float] = (DAY, 600.0)
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.windows = tuple(np.ravel(as_array(self.windows, "windows")).tolist())
        if min(self.windows, default=1) < 1:
            raise ValueError(f"windows must be lengths of 1 second or more, not {self.windows}")

    def uncertainty(self, users: Any, items: Any, times: ArrayLike | None = None) -> Array:
        """The standard deviation of the rating around each prediction, by (2)."""
        u, i, t = self._as_pairs(users, items, times)
        variance = self._over_samples(np.var, u, i) + (1 / self.alpha_).mean(axis=0)[u]
        for kind, window in enumerate(self._find_windows(u, t)):
            variance += np.where(window < 0, self.new_window_variance_[kind], self.window_variance_[window])
        return np.asarray(self.spread_ * np.sqrt(variance))

    def interval(
        self, users: Any, items: Any, times: ArrayLike | None = None, level: float = 0.9
    ) -> tuple[Array, Array]:
        """Lower and upper bounds, within the scale, that should hold this share of the true ratings."""
        if not 0 < level < 1:
            raise ValueError(f"level must lie between 0 and 1, not {level!r}")
        centre = self.predict(users, items, times)
        reach = NormalDist().inv_cdf((1 + level) / 2) * self.uncertainty(users, items, times)
        return (centre - reach).clip(*self.ratings.scale), (centre + reach).clip(*self.ratings.scale)

    def _fit_steps(self) -> Iterator[Epoch]:
        (m, n), t = self.ratings.shape, self.ratings.times
        # One more user and item, with no ratings: they are the position -1, and stand for every unknown id.
        Z = SparseMatrix(self._Z.rows, self._Z.columns, self._Z.values, (m + 1, n + 1))
        (H_users, self.choice_basis_, self.choice_mean_), (H_items, _, _) = map(_centred_choices, (Z, Z.T))
        found = [] if t is None else [np.unique(window_keys(Z.rows, t, w), return_inverse=True) for w in self.windows]
        self.window_keys_ = np.concatenate([np.empty(0, np.int64), *(keys for keys, _ in found)])
        self.window_starts_ = np.cumsum([0, *(len(keys) for keys, _ in found)])

        # People choose what they will like, so an item's raters say more of a stranger than the average user does.
        _, self.stranger_ = fit_biases(self._Z)

        rng, burn_in = np.random.default_rng(self.seed), self.epochs // 6
        samples = gibbs_steps(Z, (H_users, H_items), [which for _, which in found], self.factors, rng)
        stride = max(1, min((m + n) * self.factors * self.epochs // KEPT_NUMBERS, (self.epochs - burn_in) // 20))
        kept = []
        sums = np.zeros((2, len(self.window_keys_)))  # of each window's bias and of its square, in expectation
        for number, sample in enumerate(islice(samples, self.epochs), 1):
            if number > burn_in:
                sums += np.hstack([sums[:, :0], *([w.mean, w.mean**2 + w.variance] for w in sample.windows)])
                if (self.epochs - number) % stride == 0:
                    kept.append((sample.users, sample.items.X, [1 / w.precision for w in sample.windows]))
            yield Epoch(number, self.epochs, sample.squared_error)

        users, items, new_windows = zip(*kept, strict=True)
        self.user_samples_, self.item_samples_ = np.stack([side.X for side in users], 1), np.stack(items, 1)
        self.mu_, self.W_ = np.array([side.mu for side in users]), np.array([side.W for side in users])
        self.precision_, self.alpha_ = np.array([s.precision for s in users]), np.array([s.alpha for s in users])
        self.window_bias_, squares = sums / (self.epochs - burn_in)
        self.window_variance_, self.new_window_variance_ = squares - self.window_bias_**2, np.mean(new_windows, 0)

    def _own_term(self, u: Indices, i: Indices, times: Array | None) -> Array:
        z = self._over_samples(np.mean, u, i) + self._window_terms(u, times)  # (1)
        return np.where(known(self.ratings.matrix.counts, u) > 0, z, known(self.stranger_, i))

    def _over_samples(self, statistic: Callable[..., Any], u: Indices, i: Indices) -> Array:
        result = np.empty(len(u))
        for some in blocks(np.arange(len(u)), 16 * self.user_samples_[0].size):
            x, y = self.user_samples_[u[some]], self.item_samples_[i[some]]
            z = np.einsum("psk,psk->ps", x[..., :-1], y[..., :-1]) + x[..., -1] + y[..., -1]
            result[some] = statistic(z, axis=1)
        return result

    def _window_terms(self, u: Indices, times: Array | None) -> Array:
        return sum((known(self.window_bias_, window) for window in self._find_windows(u, times)), np.zeros(len(u)))

    def _find_windows(self, u: Indices, times: Array | None) -> Iterator[Indices]:
        """For each kind of window, the pairs' positions in `window_bias_`, or -1."""
        for seconds, (start, end) in zip(self.windows, pairwise(self.window_starts_), strict=False):
            found = np.full(len(u), -1)
            if times is not None:
                found = find_windows(self.window_keys_[start:end], window_keys(u, times, seconds))
            yield np.where(found < 0, -1, start + found)

    def _scores(self, users: Indices) -> Array:
        return self._scores_of(self.user_samples_[users], self.ratings.matrix.counts[users])

    def _scores_of(self, X: Array, counts: Indices) -> Array:
        Y = self.item_samples_[:-1]
        z = np.where(np.arange(X.shape[2]) < self.factors, X, 1).reshape(len(X), -1) @ Y.reshape(len(Y), -1).T
        z = (z + X[..., -1].sum(axis=1)[:, None]) / X.shape[1]
        z[counts == 0] = self.stranger_
        return self._to_ratings(z)

    def _new_scores(self, row: SparseMatrix) -> Array:
        z = self._to_units(row).values
        X = [prior + influence(F, penalty) @ (z - b - F @ prior) for F, b, penalty, prior in self._regressions(-1, row)]
        return self._scores_of(np.array([X]), row.counts)

    def _explain(self, user: int, row: SparseMatrix, item: int) -> tuple[float, Array]:
        """Each sample's ridge solution is split as in ALS. The sampling noise, which is small, counts as base."""
        mine = self.ratings.subset(self.ratings.matrix.entries_of(np.array([user])))
        z = self._to_units(row).values - self._window_terms(mine.rows, mine.times)
        samples = zip(with_ones(self.item_samples_[item, :, :-1]), self._regressions(user, row), strict=True)
        each = [f @ influence(F, penalty) * (z - b - F @ prior) for f, (F, b, penalty, prior) in samples]
        parts = self.spread_ * np.mean(each, axis=0)
        return self._scores(np.array([user]))[0, item] - parts.sum(), parts

    def _regressions(self, user: int, row: SparseMatrix) -> Iterator[tuple[Array, Array, Array, Array]]:
        """For each sample, the user's ridge problem: features, item biases, penalties and prior mean."""
        h = choices(row) @ self.choice_basis_[:-1] - self.choice_mean_ * (len(row.values) > 0)
        for s, Y in enumerate(self.item_samples_[row.columns].swapaxes(0, 1)):
            penalty = self.precision_[s] / self.alpha_[s, user]
            yield with_ones(Y[:, :-1]), Y[:, -1], penalty, self.mu_[s] + h[0] @ self.W_[s]

    def _similarities(self, item: int) -> Array:
        Q = self.item_samples_[:-1, :, :-1]
        directions = unit_rows((Q - Q.mean(axis=0)).reshape(len(Q), -1))
        return np.asarray(directions @ directions[item])


def _centred_choices(R: SparseMatrix) -> tuple[Array, Array, Array]:
    """H = NV - mean, turned so that its columns are orthogonal; then V and the mean. An empty row is average."""
    H, V = choice_basis(R, CHOICE_RANK)
    rated = R.counts > 0
    mean = H[rated].mean(axis=0)
    H[rated] -= mean
    U, S, Wt = svd(H, full_matrices=False)
    return U * S, V @ Wt.T, Wt @ mean
