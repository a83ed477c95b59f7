"""One function a command; its docstring is its help. Users and items are looked up before the long work of fitting."""

import math
import sys
from argparse import Namespace
from collections.abc import Generator, Iterable, Mapping

import numpy as np

from recommender.cli.models import chosen_model, fitted, model_label
from recommender.cli.output import Row, write
from recommender.cli.source import read_source
from recommender.cli.targets import check_figure_target, check_model_target
from recommender.cli.tour import tour as run_tour
from recommender.data.ids import Id, as_text
from recommender.data.ratings import Ratings
from recommender.data.times import DAY
from recommender.models.base import Model, Scored
from recommender.models.svd_topics import SVDTopics
from recommender.progress import Progress
from recommender.text import printable
from recommender.titles import TitleIndex


def tour(arguments: Namespace) -> None:
    """Run the whole chain: check the maths, find topics, recommend, draw."""
    check_figure_target(arguments.plot, arguments)
    run_tour(read_source(arguments).ratings, arguments.plot)


def describe(arguments: Namespace) -> None:
    """Show what the data holds and how the file was understood."""
    ratings, saved = read_source(arguments)
    (m, n), what = ratings.shape, "events" if ratings.is_log else "ratings"
    facts: dict[str, object] = {"source": ratings.name, what: len(ratings), "users": m, "items": n}
    facts["filled"] = f"{100 * len(ratings) / (m * n):.3g}%"
    if not ratings.is_log:
        facts |= {"scale": "{:g} to {:g}".format(*ratings.scale), "mean": float(ratings.values.mean())}
    for whose, counts in (("user", ratings.matrix.counts), ("item", ratings.matrix.T.counts)):
        facts[f"{what} per {whose}"] = f"{counts.min()} to {counts.max()}, median {np.median(counts):g}"
    if ratings.times is not None:
        first, last = (np.datetime64(int(t // DAY), "D") for t in (ratings.times.min(), ratings.times.max()))
        facts["period"] = f"{first} to {last}"
    facts["items with a title"] = sum(as_text(item) in ratings.titles for item in ratings.item_ids)
    if saved:
        facts["saved model"] = model_label(saved)
    write(arguments.format, ["fact", "value"], [(k, _fact(v)) for k, v in (*facts.items(), *ratings.notes.items())])


def topics(arguments: Namespace) -> None:
    """List the items at both ends of the strongest topics."""
    source = read_source(arguments)
    model = chosen_model(arguments, source)
    if not isinstance(model, SVDTopics):
        raise ValueError(f"{type(model).__name__} has no topics; use --model SVDTopics")
    fitted(model, source)
    rows = [
        (number, topic.strength, loading, item)
        for number, topic in enumerate(model.topics(arguments.topics, arguments.n), 1)
        for item, loading in (*topic.positive, *topic.negative[::-1])
    ]
    heading = [f"Topics of {model_label(model)}. A topic's sign is arbitrary, so both ends are shown."]
    _write_items(arguments, model, ["topic", "strength", "loading"], rows, heading)


def recommend(arguments: Namespace) -> None:
    """Recommend to one user, to a newcomer, or to everybody."""
    source = read_source(arguments)
    model, ratings = chosen_model(arguments, source), source.ratings
    if arguments.all:
        rows = _everybody(fitted(model, source), arguments.n)
        try:
            _write_items(arguments, model, ["user", "rank", "score"], rows)
        finally:
            rows.close()  # wipes the progress line before any message
        return
    if arguments.rate:
        given = _newcomer(arguments.rate, ratings)
        best = fitted(model, source).recommend_new(given, arguments.n)
        heading = [f"{model_label(model)} for a newcomer who rates"]
        heading += [f"  {rating:g}  {ratings.title(item)}" for item, rating in given.items()]
    else:
        ratings.user_ids.position(arguments.user)
        best = fitted(model, source).recommend(arguments.user, arguments.n)
        heading = [f"{model_label(model)} for user {arguments.user}"]
    if not best:
        heading.append("No unrated item is left to recommend.")
    _write_items(arguments, model, ["rank", "score"], _ranked(best), heading)


def similar(arguments: Namespace) -> None:
    """List the items most like one item."""
    source = read_source(arguments)
    model, item = chosen_model(arguments, source), TitleIndex(source.ratings).find(arguments.item)
    best = fitted(model, source).similar_items(item, arguments.n)
    heading = [f"Most like {source.ratings.title(item)}, by {model_label(model)}"]
    _write_items(arguments, model, ["rank", "similarity"], _ranked(best), heading)


def explain(arguments: Namespace) -> None:
    """Split a user's score for an item among the ratings that they gave."""
    source, user, n = read_source(arguments), arguments.user, arguments.n
    model, item = chosen_model(arguments, source), TitleIndex(source.ratings).find(arguments.item)
    source.ratings.user_ids.position(user)
    base, parts, score = fitted(model, source).explain(user, item)
    rows: list[Row] = [("base", base, None, None)]
    rows += [("rated", part.contribution, part.rating, part.item) for part in parts[:n]]
    if parts[n:]:
        rows.append((f"{len(parts) - n} more", sum(part.contribution for part in parts[n:]), None, None))
    rows.append(("score", score, None, item))
    heading = [f"How {model_label(model)} scores {source.ratings.title(item)} for user {user}"]
    _write_items(arguments, model, ["part", "amount", "rating"], rows, heading)


def fit(arguments: Namespace) -> None:
    """Fit a model and save it, to serve as DATA for the other commands."""
    path = arguments.output.expanduser()
    check_model_target(path, arguments)
    source = read_source(arguments)
    model = fitted(chosen_model(arguments, source), source)
    model.save(path)
    print(printable(f"Saved {model_label(model)} as {path}, fitted on {source.ratings}"))


def _fact(value: object) -> str | int | float:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}={part}" for key, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return value if isinstance(value, int | float) else str(value)


def _newcomer(texts: list[str], ratings: Ratings) -> dict[Id, float]:
    """Each text is ITEM=RATING, split at the last "=". For a log, ITEM is enough."""
    index, given = TitleIndex(ratings), {}
    for text in texts:
        query, _, number = text.rpartition("=")
        try:
            rating = float(number)
        except ValueError:
            rating = math.nan
        if not (query and math.isfinite(rating)):
            if not ratings.is_log:
                raise ValueError(f'--rate takes ITEM=RATING, such as "Toy Story=4.5", not {text!r}')
            query, rating = text, 1.0
        if (item := index.find(query)) in given:
            raise ValueError(f"--rate names {ratings.title(item)} twice")
        given[item] = rating
    return given


def _everybody(model: Model, n: int) -> Generator[Row, None, None]:
    # On a terminal the rows are their own sign of progress, and a bar would land among them.
    with Progress("" if sys.stdout.isatty() else "Recommending") as progress:
        for done, (user, best) in enumerate(model.recommend_all(n), 1):
            yield from ((user, *row) for row in _ranked(best))
            if done % 250 == 0 and not sys.stdout.isatty():
                progress.update(done, model.ratings.shape[0], "users")


def _ranked(best: list[Scored]) -> list[Row]:
    return [(rank, score, item) for rank, (item, score) in enumerate(best, 1)]


def _write_items(
    arguments: Namespace, model: Model, columns: list[str], rows: Iterable[Row], heading: Iterable[str] = ()
) -> None:
    """Each row ends in an item, to which the title is added if the data has titles."""
    ratings, columns = model.ratings, [*columns, "item"]
    if ratings.titles:
        titles: dict[object, str] = {item: ratings.title(item) for item in ratings.item_ids}
        columns, rows = [*columns, "title"], ((*row, titles.get(row[-1])) for row in rows)
    write(arguments.format, columns, rows, heading)
