import os
from pathlib import Path

import pytest

from recommender import load_ratings

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("REAL_DATA")
    if not folder:
        pytest.skip("set REAL_DATA to a folder of real data (see docs/development.md)")
    assert Path(folder).is_dir(), f"REAL_DATA={folder} is not a folder"
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def example():
    return load_ratings("example")


@pytest.fixture(scope="session")
def ml_small(real_data):
    return load_ratings(real_data / "ml-latest-small.zip")
