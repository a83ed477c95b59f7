import numpy as np
import pytest
from numpy.testing import assert_allclose

from linalg import PCA

rng = np.random.default_rng(0)
X = rng.standard_normal((3000, 6)) @ rng.standard_normal((6, 6)) + 3


@pytest.mark.parametrize("data", [X, X[:40].T, X[:2], X + 1e6, X + 1e9])
def test_variances_are_those_of_m_minus_one_centred_samples(data):
    pca = PCA().fit(data)
    expected = np.linalg.eigvalsh(np.cov(data - data[0], rowvar=False))[::-1][: min(data.shape)]
    assert_allclose(pca.explained_variance_, expected, atol=1e-13 * expected[0], rtol=0)
    assert_allclose(pca.inverse_transform(pca.transform(data)), data, rtol=1e-14, atol=1e-12)


def test_scores_are_centred_and_uncorrelated():
    pca = PCA(3)
    Z = pca.fit_transform(X)
    assert_allclose(Z.mean(axis=0), 0, atol=1e-12)
    assert_allclose(np.cov(Z.T), np.diag(pca.explained_variance_), atol=1e-12)


def test_svd_energy_is_not_variance():
    energy = np.linalg.svd(X + 100, compute_uv=False) ** 2
    assert energy[0] / energy.sum() > 0.99 > 0.7 > PCA().fit(X + 100).explained_variance_ratio_[0]


@pytest.mark.parametrize("data", [X, X[:40].T])
def test_the_largest_entry_of_each_component_is_positive(data):
    P = PCA(4).fit(data).components_
    assert (P.max(axis=1) > -P.min(axis=1)).all()
    assert_allclose(PCA(4).fit(-data).components_, P, atol=1e-12)


def test_a_fraction_picks_the_fewest_components_that_reach_it():
    ratio = PCA(0.9).fit(X).explained_variance_ratio_
    assert ratio[:-1].sum() < 0.9 <= ratio.sum()


def test_standardizing_ignores_units_and_survives_a_constant():
    data = np.column_stack([X * np.geomspace(1e-200, 1e200, 6), np.full(len(X), 0.1)])
    pca = PCA(standardize=True).fit(data)
    assert_allclose(pca.explained_variance_, [*np.linalg.eigvalsh(np.corrcoef(X.T))[::-1], 0], atol=1e-13)
    assert_allclose(pca.inverse_transform(pca.transform(data)), data, rtol=1e-9)


@pytest.mark.parametrize("scale", [1e170, 1e-170])
def test_extreme_scales_keep_the_directions(scale):
    assert_allclose(PCA().fit(X * scale).components_, PCA().fit(X).components_, atol=1e-12)


def test_misuse_is_named():
    for message, call in [
        ("from 1 to 6", lambda: PCA(7).fit(X)),
        ("between 0 and 1", lambda: PCA(1.5).fit(X)),
        ("2 samples", lambda: PCA().fit(X[:1])),
        ("not fitted", lambda: PCA().transform(X)),
        ("6 columns", lambda: PCA().fit(X).transform(X[:, :2])),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_features_in_very_different_units_keep_their_small_variances():
    data = rng.standard_normal((500, 12)) * rng.permutation(np.geomspace(1e-3, 1e6, 12))
    exact = np.linalg.svd(data - data.mean(axis=0), compute_uv=False) ** 2 / 499
    assert_allclose(PCA().fit(data).explained_variance_, exact, rtol=1e-6)
