"""Power iteration for the dominant eigenpair, and deflation for all the others.

    (1)  x ← Ax / ‖Ax‖        the error in x shrinks by |λ₂/λ₁| a step
    (2)  λ = x'Ax             the best value for a unit vector x
    (3)  ‖Ax - λx‖ ≤ tol·‖A‖  stop on the residual: λ can stall while x is still wrong
    (4)  P ← P² / ‖P²‖        with P = A at first, x ← Px then takes 2, 4, 8, … steps at once
    (5)  B = A + sI           the same vectors; with s = 2‖A‖ all values are positive, so none ties with -λ
    (6)  B ← B - μvv'         for symmetric B, moves the value μ of v to 0 and leaves the other pairs alone

Derived in docs/lessons/01-power-iteration.md.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linalg.checks import EPS, Array, as_array, as_square, as_symmetric, check_count
from linalg.iteration import last, limited
from linalg.scaling import column_signs, length, rescale

SQUARINGS = 80  # 2⁸⁰ plain steps separate any two magnitudes that float64 can tell apart
TIE = (
    "The two largest eigenvalues tie in magnitude, or nearly so (λ and -λ, or a complex pair), "
    "so no direction dominates. Use eigh or eig."
)


class Eigenpair(NamedTuple):
    value: float
    vector: Array


class PowerStep(NamedTuple):
    value: float
    vector: Array
    residual: float
    power: int  # vector points along A^power times the start


class DeflationStep(NamedTuple):
    value: float  # of A, with the shift taken off again
    vector: Array
    B: Array  # what is left of A + shift·I once this pair is removed
    shift: float
    power_steps: int


def power_iteration(A: ArrayLike) -> Eigenpair:
    """The eigenvalue of largest magnitude of a real square matrix, and its unit eigenvector.

    >>> value, vector = power_iteration([[2, 1], [1, 2]])
    >>> round(value, 10), vector.round(4)
    (3.0, array([0.7071, 0.7071]))
    """
    A, scale = rescale(as_square(A))
    step = last(power_steps(A))
    return Eigenpair(step.value * scale, step.vector * column_signs(step.vector[:, None]))


def power_steps(
    A: ArrayLike, *, start: ArrayLike | None = None, tolerance: float = 1e-14, plain_steps: int = 1000
) -> Iterator[PowerStep]:
    """Yield the start and every step. After `plain_steps` of them, the matrix is squared between steps."""
    A = as_square(A)
    check_count("plain_steps", plain_steps, 0)
    if len(A) == 0:
        raise ValueError("A is empty, so it has no dominant eigenvalue")
    # A tidy start such as all ones can lack the dominant direction entirely; a random one never does.
    x = np.random.default_rng(0).standard_normal(len(A)) if start is None else as_array(start, "start")
    if x.shape != (len(A),) or not x.any():
        raise ValueError(f"start must be a vector of {len(A)} numbers, not all zero")
    steps = _power(A, x / length(x), tolerance * length(A), plain_steps)
    return limited(steps, plain_steps + SQUARINGS, "Power iteration", TIE)


def _power(A: Array, x: Array, small: float, plain_steps: int) -> Iterator[PowerStep]:
    P, stride, power = A, 1, 0
    for step in count():
        Ax = A @ x
        value = float(x @ Ax)  # (2)
        residual = length(Ax - value * x)
        yield PowerStep(value, x, residual, power)
        if residual <= small:  # (3)
            return
        if step < plain_steps:
            y = Ax
        else:
            P = P / length(P)
            P, stride = P @ P, 2 * stride  # (4)
            y = P @ x
            if not y.any():  # a power of A vanished, so plain steps are about to reach Ax = 0
                y, plain_steps, stride = Ax, step + SQUARINGS, 1
        x, power = y / length(y), power + stride  # (1)


def deflation_steps(A: ArrayLike, *, tolerance: float = 8 * EPS) -> Iterator[DeflationStep]:
    """Yield the eigenpairs of a symmetric matrix one at a time, from the highest value down.

    >>> [round(step.value, 10) for step in deflation_steps([[0, 1], [1, 0]])]
    [1.0, -1.0]
    """
    return _deflation(as_symmetric(A), tolerance)


def _deflation(A: Array, tolerance: float) -> Iterator[DeflationStep]:
    n = len(A)
    shift = 2 * length(A)
    B = A + shift * np.eye(n)  # (5)
    V = np.empty((n, 0))
    for start in np.random.default_rng(0).standard_normal((n, n)):
        steps = list(power_steps(B, start=_orthogonal_to(V, start), tolerance=tolerance, plain_steps=0))
        v = _orthogonal_to(V, steps[-1].vector)  # or each pair would inherit the errors of those before
        value = float(v @ A @ v)  # (2)
        B = B - (value + shift) * np.outer(v, v)  # (6)
        V = np.column_stack([V, v])
        yield DeflationStep(value, v, B, shift, len(steps) - 1)


def _orthogonal_to(V: Array, x: Array) -> Array:
    for _ in range(2):  # the second round removes the rounding errors of the first
        x = x - V @ (V.T @ x)
    return x / length(x)
