"""Ratings, and where they come from."""
