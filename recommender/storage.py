"""A fitted model as one .npz file: its settings, its ratings and what it learned. Loading runs no code from it."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from recommender.atomic import atomic_write
from recommender.data.ids import Ids, as_text
from recommender.data.ratings import Ratings
from recommender.models.base import Model
from recommender.models.catalogue import MODELS

FORMAT_VERSION = 1
RATINGS_ARRAYS = ("rows", "columns", "values", "times")
RATINGS_FACTS = ("is_log", "titles", "genres", "name", "notes")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError, OSError)


def save_model(model: Model, path: str | Path) -> None:
    ratings, name = model.ratings, type(model).__name__
    if MODELS.get(name) is not type(model):
        raise ValueError(f"only the built-in models can be saved, and {name} is not one of them")
    arrays = {key: getattr(ratings, key) for key in RATINGS_ARRAYS if getattr(ratings, key) is not None}
    arrays |= model.learned()
    header = {
        "model": name,
        "settings": {field.name: _plain(getattr(model, field.name)) for field in fields(model)},
        "ratings": {key: _plain(getattr(ratings, key)) for key in RATINGS_FACTS},
        "users": ratings.user_ids.labels,
        "items": ratings.item_ids.labels,
        "arrays": list(arrays),
    }
    text = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with atomic_write(Path(path).expanduser()) as file:
        np.savez(file, format_version=FORMAT_VERSION, header=text, **arrays)


def load_model(path: str | Path) -> Model:
    """The model as it was saved, with the same ids and titles."""
    with Path(path).expanduser().open("rb") as file:
        try:
            if (damaged := zipfile.ZipFile(file).testzip()) is not None:
                raise zipfile.BadZipFile(f"the checksum of {damaged} is wrong")
            file.seek(0)
            with np.load(file, allow_pickle=False) as saved:
                if (version := int(saved["format_version"])) == FORMAT_VERSION:
                    return _rebuild(saved)
        except DAMAGE as error:
            raise ValueError(f"{path} is damaged, or is not a saved model ({error})") from None
    raise ValueError(f"{path} has format {version}, but this release reads {FORMAT_VERSION}; a newer one may open it")


def _rebuild(saved: Mapping[str, Any]) -> Model:
    header = json.loads(saved["header"].tobytes())
    arrays = {key: saved[key][()] for key in header["arrays"]}
    entries = {key: arrays.pop(key) for key in RATINGS_ARRAYS if key in arrays}
    ratings = Ratings(Ids(header["users"], "user"), Ids(header["items"], "item"), **entries, **header["ratings"])
    return MODELS[header["model"]](**header["settings"]).restore(ratings, arrays)


def _plain(value: Any) -> Any:
    """As JSON can hold it."""
    if isinstance(value, Mapping):
        return {as_text(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value
