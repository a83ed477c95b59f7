import numpy as np
import pytest

import linalg
from linalg.study.compare_numpy import METHODS
from tests.matrices import planted_symmetric

NAMES = "eigh eigvalsh eig svd pinv matrix_rank qr cholesky"
STEPS = "power_steps deflation_steps jacobi_steps svd_steps schur_steps"
CALLS = {name: getattr(linalg, name) for name in f"{NAMES} {STEPS} power_iteration".split()} | {
    "lstsq": lambda X: linalg.lstsq(X, [1, 1]),
    "truncated_svd": lambda X: linalg.truncated_svd(X, 1),
    "PCA": lambda X: linalg.PCA().fit_transform(X),
}


@pytest.mark.parametrize("name", CALLS)
def test_bad_input_is_named_at_once(name):
    for X, cause in [
        ([[1, np.nan], [np.nan, 1]], "NaN"),
        ([[1, 0], [0, -np.inf]], "inf"),
        ([[1j, 0], [0, 1]], "complex"),
        ([[1, 2], [3]], "ragged"),
        ([1, 2], "2-D"),
        ([["1", "0"], ["0", "1"]], "text"),
        (np.ma.masked_equal(np.eye(2), 0), "masked"),
    ]:
        with pytest.raises(ValueError, match=cause):
            CALLS[name](X)


@pytest.mark.parametrize("name", [name for name in CALLS if "steps" not in name])
def test_input_is_untouched_and_results_repeat(name):
    A = np.array([[2.0, 1], [1, 3]])
    A.flags.writeable = False
    np.testing.assert_equal(CALLS[name](A), CALLS[name](A))


@pytest.mark.parametrize("name", STEPS.split())
def test_later_steps_leave_earlier_ones_alone(name):
    A = planted_symmetric("geometric", 6)
    copies = [[np.copy(part) for part in step] for step in CALLS[name](A)]
    np.testing.assert_equal([list(step) for step in CALLS[name](A)], copies)


def shapes(result):
    return [np.shape(part) for part in result] if isinstance(result, tuple) else np.shape(result)


@pytest.mark.parametrize("name", ["eigh", "eigvalsh", "eig", "cholesky"])
def test_empty_square_matrix(name):
    assert shapes(CALLS[name](np.empty((0, 0)))) == shapes(getattr(np.linalg, name)(np.empty((0, 0))))


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_empty_matrices_behave_as_in_numpy(shape):
    X = np.empty(shape)
    for name, *more in [("svd",), ("svd", False), ("pinv",), ("qr",), ("qr", "complete"), ("lstsq", X.sum(1) + 1)]:
        np.testing.assert_equal(tuple(getattr(linalg, name)(X, *more)), tuple(getattr(np.linalg, name)(X, *more)))
    assert linalg.matrix_rank(X) == linalg.norm(X) == 0


@pytest.mark.parametrize("name", METHODS)
def test_compare_is_blind_to_signs_and_to_the_basis_of_a_repeated_value(name):
    comparison = linalg.compare(name, [[2, 1, 1], [1, 2, 1], [1, 1, 2]])
    assert comparison.error < 1e-13
    assert "numpy" in str(comparison)


def test_compare_sees_wrong_vectors(monkeypatch):
    def swapped(A):
        values, V = linalg.eigh(A)
        return values, V[:, ::-1]

    monkeypatch.setitem(METHODS, "eigh", (swapped, *METHODS["eigh"][1:]))
    assert linalg.compare("eigh", np.diag([1, 2])).errors["vectors against numpy"] == 1
