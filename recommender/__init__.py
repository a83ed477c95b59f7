"""Recommenders that stand on `linalg` alone."""

from recommender.data.ids import UnknownIdError
from recommender.data.load import load_ratings
from recommender.data.ratings import Ratings
from recommender.models.svd_topics import SVDTopics

__all__ = ["Ratings", "SVDTopics", "UnknownIdError", "load_ratings"]
