import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import linalg
from linalg.__main__ import main
from linalg.study.blackboard import Blackboard
from linalg.study.compare_numpy import METHODS
from linalg.study.eigen_working import jacobi_working
from linalg.study.explanation import WORKINGS
from linalg.study.side_by_side import write_comparison

A = np.array([[4.0, 1, 2], [1, 3, 0], [2, 0, 5]])
SQUARE = {"1x1": [[-3]], "zero": np.zeros((2, 2)), "rank 1": np.ones((3, 3)), "huge": A * 1e200, "tiny": A * 1e-200}


@pytest.mark.parametrize(
    "method, name", [(m, name) for m in WORKINGS for name in SQUARE if (m, name) != ("pca", "1x1")]
)
def test_awkward_matrices_are_explained(method, name):
    explanation = linalg.explain(method, SQUARE[name])
    assert explanation.comparison.error < 1e-13
    assert "Ours beside numpy's" in explanation.text and not re.search(r"\b(nan|inf)\b", explanation.text)


@pytest.mark.parametrize("method", ["svd", "pca", "pinv"])
@pytest.mark.parametrize("shape", [(3, 50), (3000, 12)])
def test_large_matrices_are_summarised(method, shape):
    lines = linalg.explain(method, np.random.default_rng(0).standard_normal(shape)).text.splitlines()
    assert len(lines) < 120 and max(map(len, lines)) <= 120


def test_each_rotation_is_the_generators():
    _, first, *_ = linalg.jacobi_steps(A)
    assert f"θ = {np.degrees(first.angles[0]):.5g}°  (2)  zeroes a[1,3] = 2" in linalg.explain("jacobi", A).text


def test_a_long_run_keeps_few_steps():
    X = np.random.default_rng(0).standard_normal((40, 40))
    tracemalloc.start()
    rounds = len(jacobi_working(Blackboard(), X + X.T).curves["off(A)"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rounds > 200 and peak < 50 * X.nbytes


@pytest.mark.parametrize("matrix", ["0 1; 1 0", "0 -1; 1 0"])
def test_a_tie_is_explained_with_the_steps_so_far(matrix):
    explanation = linalg.explain("power", matrix)
    assert explanation.comparison is None and "a tie" in explanation.text and "step 4:" in explanation.text


@pytest.mark.parametrize("signs, verdict", [([1, 1, 1], None), ([1, -1, 1], "Opposite sign, in 1 of 3")])
def test_only_signs_that_differ_are_named(signs, verdict):
    comparison, board = linalg.compare("eigh", A), Blackboard()
    values, V = comparison.ours
    write_comparison(board, A, comparison._replace(numpy=(values, V * signs)))
    assert [line.split(":")[0] for line in board.lines if "Opposite" in line] == [verdict] * bool(verdict)


@pytest.mark.parametrize("method", WORKINGS)
def test_plot(method, tmp_path, capsys):
    main(["explain", method, "-4,1;1,2", "--plot", str(tmp_path / "plot.svg")])
    assert WORKINGS[method][0] in capsys.readouterr().out
    assert linalg.explain(method, "-4,1;1,2").chart.title in (tmp_path / "plot.svg").read_text("utf-8")


def test_the_flat_curve_of_a_tie_can_be_drawn(tmp_path):
    low, high = linalg.explain("power", "0 1; 1 0").plot(tmp_path / "tie.svg").axes[0].get_ylim()
    assert high > 10 * low


@pytest.mark.parametrize("method", METHODS)
def test_compare_prints_both_results(method, capsys):
    main(["compare", method, "2 1; 1 3"])
    assert f"{method} on a 2×2 matrix" in capsys.readouterr().out


def test_lstsq_takes_b(capsys):
    main(["compare", "lstsq", "1 0; 1 1; 1 2", "-b", "-1,1,3"])
    assert capsys.readouterr().out.count("x = (-1, 2), rank 2") == 2


def test_the_gallery():
    gallery = linalg.compare_all()
    assert max(result.error for result in gallery.results["covariance"].values()) < 1e-11
    assert gallery.results["rotation"]["power"] == "tie" and gallery.results["random tall"]["eig"] == "-"
    assert "ill-conditioning, not a fault" in repr(gallery)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([], "required"),
        (["explain", "qr", "1"], "invalid choice"),
        (["explain", "svd", "1", "2"], "quotes"),
        (["explain", "jacobi", "1 2; 3 4"], "not symmetric"),
        (["explain", "power", "1 2"], "square"),
        (["explain", "pinv", "1e-320"], "beyond float64"),
        (["explain", "power", "1e308 1e308; 1e308 1e308"], "beyond float64"),
        (["explain", "svd", "1", "--plot", "plot.txt"], ".png"),
        (["compare", "svd"], "both METHOD and MATRIX"),
        (["compare", "power", "0 1; 1 0"], "tie"),
    ],
)
def test_a_mistake_gives_one_line(arguments, cause, capsys):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    out, err = capsys.readouterr()
    assert stop.value.code == 2 and not out and err.count("\n") == 1 and cause in err


def test_matplotlib_is_loaded_only_to_plot():
    command = [sys.executable, "-X", "importtime", "-m", "linalg", "explain", "svd", "-1"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[2], check=True)
    assert "Σ = diag(1)" in run.stdout and "matplotlib" not in run.stderr
