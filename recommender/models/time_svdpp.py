"""timeSVD++: users and items change.

    (1)  ẑ = b_u(t) + b_i(t) + p_u(t)'q_i
    (2)  b_u(t) = b_u + α_u·dev + b_u,day       a slow drift, and the mood of the day
    (3)  b_i(t) = b_i + b_i,period              one of 12 equal stretches of the data's time
    (4)  p_u(t) = p_u + a_u·dev                 with p_u as in SVD++
    (5)  dev = sign(Δ)·|Δ|^0.4                  Δ: years from the user's mean time, held within what was seen

Each new kind of unknown has an L2 penalty and is one more exact least-squares step in the epoch. With no time given,
the time terms are 0, which is about the long-run average. Derived in docs/lessons/17-implicit-and-time.md.
"""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linalg import SparseMatrix
from linalg.checks import Array, Indices
from recommender.models.biases import known, shrunk_means
from recommender.models.factor import paired_products, with_ones
from recommender.models.ridge import ridge_rows
from recommender.models.svdpp import SVDpp
from recommender.models.windows import DAY, find_windows, window_keys

PERIODS = 12


@dataclass(eq=False)
class TimeSVDpp(SVDpp):
    """On ratings without times this is SVD++. The rows of `drift_` are (a_u, α_u)."""

    MAX_RATINGS = 5_000_000

    _: KW_ONLY
    day_regularization: float = 10.0
    period_regularization: float = 80.0
    drift_regularization: float = 60.0

    def _start_factors(self, rng: np.random.Generator) -> None:
        super()._start_factors(rng)
        (m, n), u, t = self.ratings.shape, self.ratings.rows, self.ratings.times
        if t is None:
            return
        self.mean_time_ = shrunk_means(u, t, m, penalty=0)
        self.first_time_, self.last_time_ = self.mean_time_.copy(), self.mean_time_.copy()
        np.minimum.at(self.first_time_, u, t)
        np.maximum.at(self.last_time_, u, t)
        self.period_ends_ = np.linspace(t.min(), t.max(), PERIODS + 1)[1:-1]
        self.days_ = np.unique(window_keys(u, t, DAY))
        self.day_bias_, self.period_bias_ = np.zeros(len(self.days_)), np.zeros(n * PERIODS)
        self.drift_ = np.zeros((m, self.factors + 1))

    def _before_users(self) -> tuple[SparseMatrix, float]:
        if self.ratings.times is None:
            return super()._before_users()
        u, i, z = self.ratings.rows, self.ratings.columns, self._Z.values
        by_user, by_item, (dev, day, period) = self._layout
        windows = self.day_bias_[day] + self.period_bias_[period]

        X = np.column_stack([self.user_factors_, self.user_bias_])[u] + dev[:, None] * self.drift_[u]  # (2), (4)
        paid = self._solve_items(by_item, with_ones(X[:, :-1]), X[:, -1] + windows)

        F = with_ones(self.item_factors_)
        steady = self.user_bias_[u] + self.item_bias_[i] + super()._own_term(u, i, None)
        self.drift_, _ = ridge_rows(by_user, dev[:, None] * F[i], self.drift_regularization, offset=steady + windows)
        drift = dev * paired_products(self.drift_, u, F, i)

        e = z - steady - drift
        self.day_bias_ = shrunk_means(day, e - self.period_bias_[period], len(self.days_), self.day_regularization)
        e -= self.day_bias_[day]
        self.period_bias_ = shrunk_means(period, e, len(self.period_bias_), self.period_regularization)

        paid += self.drift_regularization * np.vdot(self.drift_, self.drift_)
        paid += self.day_regularization * self.day_bias_ @ self.day_bias_
        paid += self.period_regularization * self.period_bias_ @ self.period_bias_
        return self._Z.with_values(z - drift - self.day_bias_[day] - self.period_bias_[period]), float(paid)

    def _own_term(self, u: Indices, i: Indices, times: Array | None) -> Array:
        return super()._own_term(u, i, None) + self._time_terms(u, i, times)

    def _time_terms(self, u: NDArray[Any], i: NDArray[Any], times: Array | None) -> Array:
        if times is None or self.ratings.times is None:
            return np.zeros(len(u))
        dev, day, period = self._when(u, i, times)
        drift = paired_products(self.drift_[:, :-1], u, self.item_factors_, i) + known(self.drift_[:, -1], u)
        return dev * drift + known(self.day_bias_, day) + known(self.period_bias_, period)

    def _user_targets(self, user: int, row: SparseMatrix) -> Array:
        mine = self.ratings.subset(self.ratings.matrix.entries_of(np.array([user])))
        return super()._user_targets(user, row) - self._time_terms(mine.rows, mine.columns, mine.times)

    def _when(self, u: NDArray[Any], i: NDArray[Any], t: Array) -> tuple[Array, Indices, Indices]:
        """dev, and the positions of the day's and the period's bias; those are negative if unknown."""
        years = (t.clip(self.first_time_[u], self.last_time_[u]) - self.mean_time_[u]) / (365 * DAY)
        day = find_windows(self.days_, window_keys(u, t, DAY))
        return np.sign(years) * np.abs(years) ** 0.4, day, PERIODS * i + self.period_ends_.searchsorted(t)  # (5)

    @cached_property
    def _layout(self) -> tuple[SparseMatrix, SparseMatrix, tuple[Array, Indices, Indices]]:
        """Features now differ from rating to rating, so for the ridge each rating gets a column of its own."""
        Z, own = self._Z, np.arange(len(self.ratings))
        assert self.ratings.times is not None
        by_user, by_item = (SparseMatrix(R.rows, own, R.values, (R.shape[0], len(own))) for R in (Z, Z.T))
        return by_user, by_item, self._when(Z.rows, Z.columns, self.ratings.times)
