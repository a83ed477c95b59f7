"""Numbers, matrices and long runs of steps as text, and the curves that go with them."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from linalg.checks import EPS

Step = TypeVar("Step")
MOST_SHOWN = 8  # rows or columns; of more, the first three and the last two are shown


class Chart(NamedTuple):
    title: str
    x_label: str
    y_label: str
    curves: dict[str, ArrayLike]
    first_x: int = 1
    log: bool = True


class Blackboard:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def write(self, *lines: str) -> None:
        self.lines += lines

    def paragraph(self, *lines: str) -> None:
        self.write("", *lines)

    def matrix(self, caption: str, M: ArrayLike, size: ArrayLike = 0) -> None:
        """Entries that are rounding beside `size` (one number, or one for each column or entry) are written as 0."""
        M = np.atleast_2d(M)
        sizes = np.broadcast_to(size, M.shape)
        rows, columns = shown(M.shape[0]), shown(M.shape[1])
        cells = [["…" if i is None or j is None else number(M[i, j], sizes[i, j]) for j in columns] for i in rows]
        self.write(caption + (f"  ({M.shape[0]}×{M.shape[1]})" if None in rows + columns else ""), *table(cells))

    def steps(self, steps: Iterable[Step], show: Callable[[int, Step], None], noun: str, first: int) -> None:
        """Show the first few steps and the last two, even if the run ends in an error. No others are kept."""
        latest: deque[tuple[int, Step]] = deque(maxlen=2)
        try:
            for i, step in enumerate(steps):
                if i < first:
                    show(i, step)
                else:
                    latest.append((i, step))
        finally:
            if latest and (skipped := latest[0][0] - first):
                self.write(f"    … {counted(skipped, noun)} not shown …")
            for i, step in latest:
                show(i, step)


def shown(count: int) -> list[int | None]:
    """The indices to print, with None for the gap."""
    return [*range(count)] if count <= MOST_SHOWN else [0, 1, 2, None, count - 2, count - 1]


def number(x: Any, size: float = 0) -> str:
    if abs(x.imag) > 8 * EPS * size:
        return f"{number(x.real, size or abs(x))}{x.imag:+.5g}i"
    return "0" if abs(x.real) <= 8 * EPS * size else f"{x.real:.5g}"


def vector(x: Any, size: float = 0) -> str:
    return "(" + ", ".join("…" if i is None else number(x[i], size) for i in shown(len(x))) + ")"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("es" if noun.endswith("s") else "s") * (count != 1)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [("    " + "  ".join(map(str.rjust, row, widths))).rstrip() for row in rows]
