"""What the numbers in a table mean as opinions: which are liked, which count against, and how much each weighs."""

from typing import NamedTuple

import numpy as np

from linalg.checks import Array


class Scale(NamedTuple):
    """The usual range of the values. A stray 45 among stars lies outside it, and counts as its top."""

    low: float
    high: float
    is_counts: bool  # plays or purchases: mostly small, a few huge, and even one is a sign of interest

    @classmethod
    def of(cls, values: Array) -> "Scale":
        """
        >>> Scale.of(np.array([1.0, 2, 3, 4, 5] * 40 + [45]))
        Scale(low=1.0, high=5.0, is_counts=False)
        """
        sample = values[:: 1 + len(values) // 100_000]
        first, last = np.quantile(sample, 0.01, method="lower"), np.quantile(sample, 0.99, method="higher")
        reach = 2 * (last - first) or np.inf
        usual = values[(first - reach <= values) & (values <= last + reach)]
        low, high = float(usual.min()), float(usual.max())
        return cls(low, high, low >= 0 and high > 10 and bool(usual.mean() < low + (high - low) / 5))

    @property
    def liked_from(self) -> float:
        """Where the top quarter begins, such as 4 of 5 stars. Any count of 1 or more is liked."""
        return max(self.low, 1) if self.is_counts else self.high - (self.high - self.low) / 4

    def weights(self, values: Array) -> Array:
        """The values as numbers from 1 to 5, so that 0 is free to mean unrated."""
        if self.is_counts:
            return np.asarray(np.interp(np.log1p(values.clip(0)), np.log1p([self.low, self.high]), (1, 5)))
        return np.asarray(np.interp(values, (self.low, self.high), (1, 5)))

    def votes(self, values: Array) -> Array:
        """Each value less the neutral point, a sixth of the way up. Counts and logs have no vote against."""
        if self.is_counts:
            return self.weights(values) * (values > 0)
        if self.low == self.high:
            return np.ones(len(values))
        return np.asarray(values.clip(self.low, self.high) - (self.low + (self.high - self.low) / 6))
