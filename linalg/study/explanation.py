"""One method on one matrix, worked as on a blackboard and then checked against numpy."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from linalg.checks import Array, as_square, as_symmetric, check_choice
from linalg.iteration import ConvergenceError
from linalg.scaling import rescale
from linalg.study.blackboard import Blackboard, Chart, number
from linalg.study.compare_numpy import Comparison, compare
from linalg.study.eigen_working import deflation_working, jacobi_working, power_working
from linalg.study.matrix_input import Source, read_matrix
from linalg.study.side_by_side import write_comparison
from linalg.study.svd_working import pca_working, pinv_working, svd_working

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# For each method: its title, the module whose equations are cited, its name for the matrix, and its working.
WORKINGS: dict[str, tuple[str, str, str, Callable[[Blackboard, Array], Chart]]] = {
    "power": ("Power iteration", "power", "A", power_working),
    "deflation": ("Power iteration with deflation", "power", "A", deflation_working),
    "jacobi": ("The Jacobi method", "jacobi", "A", jacobi_working),
    "svd": ("The singular value decomposition", "singular", "X", svd_working),
    "pca": ("Principal component analysis", "principal_components", "X", pca_working),
    "pinv": ("The pseudoinverse", "least_squares", "X", pinv_working),
}


@dataclass(frozen=True, repr=False)
class Explanation:
    text: str
    chart: Chart
    comparison: Comparison | None  # None if power iteration met a tie

    def __repr__(self) -> str:
        return self.text

    def plot(self, path: str | Path | None = None) -> "Figure":
        """The figure of the convergence, saved if a path is given."""
        from linalg.study.chart_figure import draw  # matplotlib is slow to import

        return draw(self.chart, path)


def explain(method: str, matrix: Source) -> Explanation:
    """The working of one of `WORKINGS` on an array, a typed matrix or a file. Print the result to read it.

    >>> "θ = 45°  (2)  zeroes a[1,2] = 1" in explain("jacobi", "2 1; 1 2").text
    True
    """
    check_choice("method", method, tuple(WORKINGS))
    title, module, symbol, working = WORKINGS[method]
    X = read_matrix(matrix)
    if X.size == 0:
        raise ValueError("the matrix is empty, so there is nothing to explain")
    if method in ("deflation", "jacobi"):
        as_symmetric(as_square(X), advice='use "power" or "svd"')  # before scaling, to quote the entries as given

    board = Blackboard()
    board.write(f"{title}. Equations are numbered as in linalg/{module}.py; ' is the transpose.", "")
    board.matrix(symbol, X)
    scaled, scale = rescale(X)
    if scale != 1:
        board.paragraph(
            f"To keep squares within float64, the working is on {symbol} / {number(scale)}, a power of two."
        )
        board.matrix(f"{symbol}, scaled", scaled)
    chart = working(board, scaled)
    if scale != 1:
        chart = chart._replace(title=f"{chart.title}, on {symbol} / {number(scale)}")
    try:
        comparison = compare(method, X)
        write_comparison(board, X, comparison)
    except ConvergenceError:
        comparison = None  # the working has said why
    return Explanation("\n".join(board.lines), chart, comparison)
