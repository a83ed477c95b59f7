"""Linear algebra written out from the derivations. Replace `np.linalg` by `linalg`: shapes and order stay."""

from linalg.eigen import eig, eigh, eigvalsh
from linalg.householder import qr
from linalg.iteration import ConvergenceError
from linalg.jacobi import jacobi_steps
from linalg.lanczos import lanczos_steps, truncated_svd
from linalg.least_squares import lstsq, matrix_rank, pinv
from linalg.norms import norm
from linalg.power import deflation_steps, power_iteration, power_steps
from linalg.principal_components import PCA
from linalg.schur import schur_steps
from linalg.singular import svd, svd_steps
from linalg.sparse import SparseMatrix
from linalg.study.compare_numpy import compare
from linalg.study.explanation import explain
from linalg.study.gallery import compare_all
from linalg.triangular import cholesky, solve_triangular

__all__ = [
    "PCA",
    "ConvergenceError",
    "SparseMatrix",
    "cholesky",
    "compare",
    "compare_all",
    "deflation_steps",
    "eig",
    "eigh",
    "eigvalsh",
    "explain",
    "jacobi_steps",
    "lanczos_steps",
    "lstsq",
    "matrix_rank",
    "norm",
    "pinv",
    "power_iteration",
    "power_steps",
    "qr",
    "schur_steps",
    "solve_triangular",
    "svd",
    "svd_steps",
    "truncated_svd",
]
