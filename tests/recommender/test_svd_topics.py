from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linalg
from recommender import Ratings, SVDTopics, evaluate, random_split
from recommender.data.example import seasons


def test_the_published_movielens_experiment(ml_small):
    users, films = np.array(ml_small.users, int), np.array(ml_small.items, int)
    keep = (users <= 61) & (films <= 19_360)
    R = np.zeros((61, 19_360))
    R[users[keep] - 1, films[keep] - 1] = ml_small.values[keep]
    Z = (R - R.mean(axis=1, keepdims=True)) / R.std(axis=1, keepdims=True)
    model = SVDTopics(standardize=True).fit(Ratings.from_matrix(np.where(R > 0, R, np.nan)))
    reference = np.linalg.svd(Z, full_matrices=False)
    for S, Vh in (linalg.svd(Z, full_matrices=False)[1:], (model.singular_values_, model.loadings_.T)):
        assert S[:2].round(8).tolist() == [416.56942602, 285.42546812]
        assert_allclose(S[:6], reference.S[:6], rtol=1e-12)
        for row, above, top, largest in [
            (1, [260, 1196, 1198, 1210, 2571, 3578, 4993, 5952, 7153], 2571, 0.17316444479201),
            (5, [21, 50, 62, 168, 222, 261, 339, 357, 527, 595], 261, 0.13594520920117),
        ]:
            v = Vh[row] * np.sign(Vh[row, top - 1])
            assert (np.flatnonzero(v > 0.1) + 1).tolist() == above
            assert v.max() == v[top - 1] == pytest.approx(largest, abs=1e-12)
        assert v.min().round(2) == -0.21  # the other end is the stronger one


def test_the_seasons_example():
    ratings, bob = seasons(), {1: 5, 2: 5, 6: 5}
    assert SVDTopics(4).fit(ratings).singular_values_.round(4).tolist() == [17.7139, 6.3917, 3.0980, 1.3290]
    model = SVDTopics(2, neutral=0).fit(ratings)
    place = model.taste(bob) / model.singular_values_
    assert np.abs(place).round(4).tolist() == [0.3775, 0.0802]
    for user, cosine in {"Ben": 0.9868, "Fred": 0.9554, "Tom": 0.7833, "John": 0.2251}.items():
        other = model.taste(ratings.rated_by(user)) / model.singular_values_
        assert place @ other / linalg.norm(place) / linalg.norm(other) == pytest.approx(cosine, abs=5e-5)
    assert [item for item, _ in model.recommend_new(bob, 2)] == [5, 3]


def test_the_plain_form_is_the_rank_k_approximation(example):
    U, S, Vh = np.linalg.svd(example.matrix.toarray(), full_matrices=False)
    for item, score in SVDTopics(5, neutral=0).fit(example).recommend("1"):
        assert score == pytest.approx(U[0, :5] * S[:5] @ Vh[:5, example.item_ids.position(item)])


def test_the_first_topic_is_popularity_and_the_next_are_the_planted_genres(example):
    model = SVDTopics().fit(example)
    assert np.corrcoef(model.loadings_[:, 0], example.matrix.T.counts)[0, 1] > 0.8
    for topic in model.topics(4, n=3)[1:]:
        positive, negative = ({example.genres_of(item) for item, _ in end} for end in topic[1:])
        assert len(positive) == 1 and not positive & negative


@pytest.mark.parametrize("settings", [{}, {"factors": 6}, {"standardize": True}])
@pytest.mark.parametrize(("low", "high"), [(1, 5), (0, 10), (-10, 10)])
def test_the_lowest_rating_pushes_similar_films_down(example, settings, low, high):
    model = SVDTopics(**settings).fit(replace(example, values=low + (example.values - 1) * (high - low) / 4))
    before, after = (dict(model.recommend_new({"30": high} | more, 200)) for more in ({}, {"1": low}))
    for item, _ in model.similar_items("1", 5):
        assert example.genres_of(item) == example.genres_of("1")
        assert after[item] < before[item]


def test_a_film_fan_gets_the_sequels(ml_small):
    model = SVDTopics().fit(ml_small)
    assert {"1196", "1210"} <= {item for item, _ in model.recommend_new({260: 5}, 5)}
    assert {item for item, _ in model.similar_items(4993, 2)} == {"5952", "7153"}


@pytest.mark.parametrize(("low", "high"), [(0, 10), (-10, 10), (-5, -1)])
def test_the_default_ranks_alike_on_any_scale(example, low, high):
    other = replace(example, values=low + (example.values - 1) * (high - low) / 4)
    first, second = ([item for item, _ in SVDTopics().fit(ratings).recommend(7)] for ratings in (example, other))
    assert first == second


def test_the_default_beats_the_plain_form_on_real_ratings(ml_small):
    split = random_split(ml_small, seed=1)
    chosen, plain = (evaluate(model, *split, only="ndcg")["ndcg"] for model in (SVDTopics(), SVDTopics(15)))
    assert chosen > plain


@pytest.mark.parametrize("fault", ["a typo", "play counts"])
def test_skewed_values_do_not_ruin_the_lists(example, fault):
    train, test = random_split(example)
    values = np.append(45, train.values[1:])
    if fault == "play counts":  # random ones, so they can at best match the log of who played what
        values = np.ceil(np.random.default_rng(0).pareto(1.2, len(train)))
        train = replace(train, values=np.ones(len(train)), is_log=True)
    clean, skewed = (evaluate(SVDTopics(), r, test, liked=4)["ndcg"] for r in (train, replace(train, values=values)))
    assert skewed > 0.9 * clean
