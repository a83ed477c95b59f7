import numpy as np
import pytest

from recommender import (
    ALS,
    Popular,
    Ratings,
    SVDTopics,
    evaluate,
    grid_search,
    k_fold,
    metrics,
    per_user_split,
    random_split,
    time_split,
)


def test_metrics_on_paper():
    assert (metrics.rmse([1, 2], [2, 9]), metrics.mae([1, 2], [2, 9])) == (5, 4)
    items, liked = list("abcd"), set("bdx")
    assert [f(items, liked) for f in (metrics.precision, metrics.recall, metrics.jaccard)] == [2 / 4, 2 / 3, 2 / 5]
    assert metrics.ndcg(items, liked) == pytest.approx((0.63093 + 0.43068) / (1 + 0.63093 + 0.5), abs=1e-5)
    lists = [["a", "b"], ["a", "c"]]
    assert (metrics.coverage(lists, 4), metrics.entropy(lists), metrics.gini(lists, 4)) == (0.75, 1.5, 0.375)
    assert metrics.diversity([[1, 0.5, 0], [0.5, 1, 0.1], [0, 0.1, 1]]) == pytest.approx(0.8)
    assert metrics.serendipity(["a", "b"], {"a"}, [[0.2, 0.4], [0, 0]]) == pytest.approx(0.35)


def test_one_hit_in_ten_and_the_empty_list():
    assert metrics.precision(range(10), {3}) == metrics.precision([3], {3}, n=10) == 0.1
    assert [f([], {1}) for f in (metrics.precision, metrics.recall, metrics.jaccard, metrics.ndcg)] == [0] * 4


def test_evaluate_averages_over_users_and_counts_unknown_ones():
    train = Ratings.from_arrays("aabbcd", "xyxzxy", [5, 1, 5, 5, 5, 5])  # popularity: x, y, z
    test = Ratings.from_arrays("cccdEa", "ypqzxz", [5, 5, 4, 5, 5, 1])
    found = evaluate(Popular(), train, test, n=1)  # c gets y, d gets x, the newcomer E gets x; a likes nothing
    assert found["precision"] == pytest.approx(2 / 3)
    assert found["recall"] == pytest.approx((1 / 3 + 0 + 1) / 3)  # pooled, it would be 2/5
    assert found["serendipity"] == pytest.approx((1 - 1 / 6**0.5 + 0 + 1) / 3)
    assert found["coverage"] == pytest.approx(2 / 3) and "rmse" not in found


def test_the_best_rmse_does_not_give_the_best_list(example):
    split = random_split(example)
    assert evaluate(SVDTopics(), *split)["ndcg"] > evaluate(ALS(), *split)["ndcg"] + 0.03


def pairs(ratings):
    return set(zip(ratings.users, ratings.items, strict=True))


@pytest.mark.parametrize("split", [random_split, per_user_split, time_split])
def test_a_split_is_a_repeatable_partition(split, example):
    train, test = split(example, 0.25)
    assert pairs(train) | pairs(test) == pairs(example) and not pairs(train) & pairs(test)
    assert len(test) / len(example) == pytest.approx(0.25, abs=0.01)
    assert pairs(test) == pairs(split(example, 0.25).test)
    with pytest.raises(ValueError, match="between 0 and 1"):
        split(example, 20)


def test_k_fold_tests_each_rating_once(example):
    assert sorted(pair for _, test in k_fold(example, 3) for pair in pairs(test)) == sorted(pairs(example))


def test_only_splits_by_time_hide_the_future(example):
    train, test = random_split(example)
    assert train.times.max() > test.times.min()
    train, test = time_split(example)
    assert train.times.max() < test.times.min()
    train, test = per_user_split(example, 0.9, latest=True)
    assert train.matrix.counts.min() >= 1
    assert all(train.times[train.rows == u].max() <= test.times[test.rows == u].min() for u in range(20))


def test_grid_search_chooses_on_validation_and_refits_on_all(example):
    model, settings, trials = grid_search(ALS(epochs=5), {"regularization": [0.01, 6, 1e4], "factors": [4]}, example)
    assert settings == {"regularization": 6, "factors": 4} and len(trials) == 3
    assert (model.epochs, model.regularization, model.ratings) == (5, 6, example)
    assert np.argmax([score for _, score in grid_search(SVDTopics, {"factors": [1, 5]}, example).trials]) == 1
    with pytest.raises(ValueError, match="a setting must be one of"):
        grid_search(ALS, {"factor": [1]}, example)
