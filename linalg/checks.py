"""The rules for input: real, finite, of the right shape. Every breach is a ValueError that names it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.signedinteger[Any]]

EPS = float(np.finfo(np.float64).eps)
LARGEST_SQUARE = 16_384  # rows of the largest square matrix that we build unasked: 2 GiB


def as_array(values: ArrayLike, name: str) -> Array:
    """Return `values` as finite float64 numbers. The result may be the caller's own array: do not change it."""
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        raise ValueError(f"{name} has masked entries; fill them in first")
    try:
        raw = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} is ragged: its rows must all have the same length") from None
    if raw.dtype.kind == "c":
        raise ValueError(f"{name} is complex; only real numbers are supported")
    if raw.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold numbers, not text or dates (found {raw.dtype})")
    try:
        array = raw.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a dense array of real numbers: {error}") from None
    # A finite sum of squares clears every entry in one fast pass.
    if not np.isfinite(sum_of_squares(array)) and not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist())
        found = "NaN" if np.isnan(np.atleast_1d(array)[place]) else "inf"
        raise ValueError(f"{name} has {found} at {list(place)}; every entry must be finite")
    return array


def as_matrix(values: ArrayLike, name: str = "X") -> Array:
    X = as_array(values, name)
    if X.ndim != 2:
        raise ValueError(f"{name} must be a 2-D matrix, but it is {X.ndim}-D with shape {X.shape}")
    return X


def as_square(values: ArrayLike, name: str = "A", *, stack: bool = False) -> Array:
    A = as_array(values, name) if stack else as_matrix(values, name)
    if A.ndim < 2 or A.shape[-1] != A.shape[-2]:
        raise ValueError(f"{name} must be a square 2-D matrix, but its shape is {A.shape}")
    return A


def as_symmetric(values: ArrayLike, *, stack: bool = False, advice: str = "use eig instead") -> Array:
    """Return an exactly symmetric matrix. Asymmetry at rounding level is averaged away; more is refused."""
    A = as_square(values, stack=stack)
    if np.array_equal(A, A.mT):
        return A
    skew = A / 2 - A.mT / 2
    rounding = 100 * A.shape[-1] * EPS * np.abs(A).max(axis=(-2, -1), keepdims=True)
    excess = np.abs(skew) - rounding
    if excess.max() > 0:
        *batch, i, j = map(int, np.unravel_index(excess.argmax(), A.shape))
        here, there = [*batch, i, j], [*batch, j, i]
        raise ValueError(
            f"A is not symmetric: A{here} = {A[*here]} but A{there} = {A[*there]}; {advice}, or pass (A + A.T) / 2"
        )
    return A / 2 + A.mT / 2


def check_choice(name: str, value: Any, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_count(name: str, value: Any, low: int, high: float = np.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not low <= value <= high:
        allowed = f"of {low} or more" if high == np.inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}")


def check_square_fits(what: str, size: int, advice: str) -> None:
    if size > LARGEST_SQUARE:
        raise ValueError(
            f"{what} would be {size:,}×{size:,} and take {8 * size**2 / 2**30:,.1f} GiB of memory "
            f"(the limit is {LARGEST_SQUARE:,} rows); {advice}"
        )


def sum_of_squares(X: Array) -> float:
    """May overflow to inf or underflow to 0, silently: `scaling.length` is the safe form."""
    flat = X.ravel("K")
    return float(np.vdot(flat, flat))
