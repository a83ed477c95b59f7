"""Read a MovieLens folder or zip: the ratings, and the titles and genres if they are there."""

import csv
import io
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from recommender.data.ratings import Ratings

Folder = Path | zipfile.Path
# For each ratings file: its separator, its header lines and the file of titles.
LAYOUTS = {"ratings.csv": (",", 1, "movies.csv"), "ratings.dat": ("::", 0, "movies.dat"), "u.data": ("\t", 0, "u.item")}


def read_movielens(path: Path) -> Ratings:
    if path.is_dir():
        return _read_folder(path)
    try:
        with zipfile.ZipFile(path) as archive:
            return _read_folder(zipfile.Path(archive))
    except (zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"{path} is not a whole zip archive: {error}") from None


def _read_folder(top: Folder) -> Ratings:
    for folder in (top, *(child for child in top.iterdir() if child.is_dir())):
        for name, (separator, header, titles_name) in LAYOUTS.items():
            if (folder / name).exists():
                text = (folder / name).read_text(encoding="utf-8-sig").replace(separator, ",")
                kinds = [("user", object), ("item", object), ("value", float), ("time", float)]
                table = np.loadtxt(io.StringIO(text), kinds, delimiter=",", skiprows=header, ndmin=1)
                ratings = Ratings.from_arrays(table["user"], table["item"], table["value"], table["time"])
                films = _read_films(folder, titles_name) if (folder / titles_name).exists() else []
                titles = {item: title for item, title, _ in films}
                genres = {item: genres for item, _, genres in films}
                return replace(ratings, titles=titles, genres=genres, name=folder.name or "MovieLens")
    raise ValueError(f"{top} holds none of MovieLens' ratings files: {', '.join(LAYOUTS)}")


def _read_films(folder: Folder, name: str) -> list[tuple[str, str, list[str]]]:
    latin = name == "u.item" or folder.name == "ml-1m"
    lines = (folder / name).read_text(encoding="latin-1" if latin else "utf-8-sig").strip().split("\n")
    if name == "u.item":
        names = [line.split("|")[0] for line in (folder / "u.genre").read_text(encoding="latin-1").split()]
        rows = [line.split("|") for line in lines]
        return [(r[0], r[1], [g for g, flag in zip(names, r[5:], strict=True) if flag == "1"]) for r in rows]
    rows = list(csv.reader(lines[1:])) if name == "movies.csv" else [line.split("::") for line in lines]
    return [
        (i, title, [g for g in genres.split("|") if g not in ("", "(no genres listed)")]) for i, title, genres in rows
    ]
