"""The `recommender` command."""
