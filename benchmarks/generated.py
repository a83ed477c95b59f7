"""Long-tailed ratings of any size: a few users rate a lot, and a few items get most of the ratings."""

import numpy as np


def long_tailed(count, users, items, seed=0):
    """Arrays of users, items, ratings from 1 to 5 and times, with no pair twice and a planted rank of 4."""
    rng = np.random.default_rng(seed)
    activity, appeal = rng.lognormal(0, 1, users), rng.permutation(1 / (np.arange(items) + items / 200))
    P, Q = rng.normal(0, 0.6, (4, users)), rng.normal(0, 0.6, (4, items))
    pairs = np.empty(0, np.int64)
    while len(pairs) < count:
        u, i = (rng.choice(len(weight), count, p=weight / weight.sum()) for weight in (activity, appeal))
        watched = rng.logistic(size=count) < 2 * sum(p[u] * q[i] for p, q in zip(P, Q, strict=True))
        pairs = np.sort(np.append(pairs, (u * items + i)[watched]))
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    u, i = np.divmod(rng.permutation(pairs)[:count], items)
    stars = 3.2 + rng.normal(0, 0.4, users)[u] + rng.normal(0, 0.4, items)[i] + rng.normal(0, 0.7, count)
    stars += sum(p[u] * q[i] for p, q in zip(P, Q, strict=True))
    times = rng.integers(10**9, 15 * 10**8, users)[u] + rng.exponential(10**6, count).astype(int)
    return u, i, np.clip(stars.round(), 1, 5), times
