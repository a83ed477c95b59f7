import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from recommender import ALS, ContentBased, Popular, Ratings, load_model
from recommender.data.example import seasons
from recommender.models.catalogue import MODELS

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_gives_the_same_answers(name, example, tmp_path):
    model = MODELS[name]().fit(example.subset(example.rows < 60))
    model.save(tmp_path / "model.npz")
    loaded = load_model(tmp_path / "model.npz")
    assert repr(loaded) == repr(model) and loaded.ratings.titles == example.titles
    assert list(loaded.recommend_all(3)) == list(model.recommend_all(3))
    assert loaded.recommend_new({1: 5, 40: 2}) == model.recommend_new({1: 5, 40: 2})
    if hasattr(model, "predict"):
        assert np.array_equal(loaded.predict_for(example), model.predict_for(example))


def test_ids_and_given_features_survive(tmp_path):
    users = ["007", "7", "1" * 20, "é\0"]
    ratings = Ratings.from_arrays(users, [1, 2, 3, 10**20], [1, 2, 3, 4])
    model = ContentBased({item: np.array([i, 1]) for i, item in enumerate(ratings.item_ids)}).fit(ratings)
    model.save(tmp_path / "any name")
    loaded = load_model(tmp_path / "any name")
    assert (loaded.ratings.users, loaded.ratings.items) == (users, [1, 2, 3, 10**20])
    assert loaded.fit(ratings).recommend("7") == model.recommend("7")


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    model, path = Popular().fit(seasons()), tmp_path / "model.npz"
    model.save(path)
    before = path.read_bytes()

    def full_disk(file, **_):
        file.write(b"half")
        raise OSError("no space left")

    monkeypatch.setattr(np, "savez", full_disk)
    with pytest.raises(OSError, match="no space"):
        model.save(path)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == before


def test_damage_anywhere_is_an_error_or_harmless(tmp_path):
    model, path = ALS(2).fit(replace(seasons(), titles={"1": "Pilot"})), tmp_path / "model.npz"
    model.save(path)
    whole, refused = path.read_bytes(), 0
    for place in range(0, len(whole), 23):
        for broken in (whole[:place], whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]):
            path.write_bytes(broken)
            try:
                assert list(load_model(path).recommend_all()) == list(model.recommend_all())
            except ValueError as error:
                refused += "damaged" in str(error)
    assert refused > 1.5 * len(whole) / 23


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"format_version": 2}, "format 2.*newer"),
        ({"weights": np.ones(3)}, "not a saved model"),
        ({"format_version": 1, "header": np.array([{}], object)}, "damaged"),
    ],
)
def test_newer_foreign_and_pickled_files_are_refused(tmp_path, content, message):
    np.savez(tmp_path / "x.npz", **content)
    with pytest.raises(ValueError, match=message):
        load_model(tmp_path / "x.npz")


@pytest.mark.parametrize("name", MODELS)
def test_files_of_format_1_still_open(name):
    """These files stand for what users have saved. Never write them again."""
    expected = json.loads((SAVED / "format-1/expected.json").read_text())[name]
    model = load_model(SAVED / f"format-1/{name}.npz")
    assert dict(model.recommend("1", 3)) == pytest.approx(expected["user"])
    assert dict(model.recommend_new({"1": 5}, 3)) == pytest.approx(expected["newcomer"])
    assert model.ratings.title("1") == "Starship to Mars"
