"""Turn a name or a path into ratings."""

from pathlib import Path

from recommender.data.download import CHECKSUMS, fetch
from recommender.data.example import example
from recommender.data.movielens import read_movielens
from recommender.data.ratings import Ratings


def load_ratings(source: str | Path) -> Ratings:
    """Read a MovieLens folder or zip, a MovieLens name (downloaded once), or the built-in "example"."""
    if source == "example":
        return example()
    path = Path(source).expanduser()
    if not path.exists():
        if source not in CHECKSUMS:
            raise FileNotFoundError(f"{source} is no file or folder, nor one of: example, {', '.join(CHECKSUMS)}")
        path = fetch(str(source))
    return read_movielens(path)
