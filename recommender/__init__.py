"""Recommenders that stand on `linalg` alone."""

from recommender import metrics, similarity
from recommender.data.ids import UnknownIdError
from recommender.data.load import load_ratings
from recommender.data.ratings import Ratings
from recommender.data.splits import k_fold, per_user_split, random_split, time_split
from recommender.evaluation import evaluate, grid_search, measure
from recommender.models.als import ALS
from recommender.models.base import NotSupportedError
from recommender.models.baseline import Baseline
from recommender.models.bayesian import BayesianMF
from recommender.models.content_based import ContentBased
from recommender.models.gradient_descent import GradientDescent
from recommender.models.knn import ItemKNN, UserKNN
from recommender.models.popular import Popular
from recommender.models.sgd import SGD
from recommender.models.svd_topics import SVDTopics
from recommender.models.svdpp import SVDpp
from recommender.models.time_svdpp import TimeSVDpp
from recommender.models.topic_knn import TopicKNN
from recommender.storage import load_model

__all__ = [
    "ALS",
    "SGD",
    "Baseline",
    "BayesianMF",
    "ContentBased",
    "GradientDescent",
    "ItemKNN",
    "NotSupportedError",
    "Popular",
    "Ratings",
    "SVDTopics",
    "SVDpp",
    "TimeSVDpp",
    "TopicKNN",
    "UnknownIdError",
    "UserKNN",
    "evaluate",
    "grid_search",
    "k_fold",
    "load_model",
    "load_ratings",
    "measure",
    "metrics",
    "per_user_split",
    "random_split",
    "similarity",
    "time_split",
]
