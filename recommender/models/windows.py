"""A window is one user (or item) in one stretch of time. Only windows that hold a rating are stored."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linalg.checks import Array, Indices
from recommender.data.times import DAY as DAY


def window_keys(owners: NDArray[Any], times: Array, seconds: float) -> NDArray[np.int64]:
    """One number for each (owner, stretch)."""
    stretch = np.clip(times // seconds, -(2**39), 2**39 - 1).astype(np.int64)
    keys: NDArray[np.int64] = owners.astype(np.int64) * 2**40 + stretch
    return keys


def find_windows(stored: NDArray[np.int64], keys: NDArray[np.int64]) -> Indices:
    """Each key's position among the sorted `stored`, or -1 if no rating fell into that window."""
    places = stored.searchsorted(keys)
    return np.where(stored.take(places, mode="clip") == keys, places, -1)
