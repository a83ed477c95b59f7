"""Compare models on the same held-back ratings."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean

from linalg.checks import check_choice, check_count
from recommender.cli.models import fit_with_progress, model_label, named, with_settings
from recommender.cli.output import write
from recommender.cli.source import Source, read_source
from recommender.cli.targets import check_figure_target
from recommender.data.ratings import Ratings
from recommender.data.splits import Split, k_fold, per_user_split, random_split, time_split
from recommender.evaluation import ERRORS, METRICS, measure
from recommender.models.base import Model
from recommender.models.rating import RatingModel
from recommender.models.settings import check_size
from recommender.progress import Progress
from recommender.text import printable

DEFAULT_MODELS = ("Popular", "SVDTopics", "Baseline", "ItemKNN", "ALS", "BayesianMF")
DEFAULT_METRICS = "rmse, mae, precision, recall, ndcg, coverage"
SPLITS = ("random", "per-user", "time", "k-fold")


def evaluate(arguments: Namespace) -> None:
    """Compare models on ratings that they have not seen."""
    if arguments.plot:
        check_figure_target(arguments.plot, arguments)
    source = read_source(arguments)
    models = _models(arguments, source)
    metrics = _metrics(arguments.metrics, models.values())
    splits, folds, how = _splits(arguments, source.ratings)
    values, liked = source.ratings.values, arguments.liked
    if liked is None:
        liked = float(values[values >= source.ratings.liked_from].min())  # to say 4 stars, not 3.875

    runs: dict[str, list[dict[str, float]]] = {name: [] for name in models}
    for fold, (train, test) in enumerate(splits):
        for number, (name, unfitted) in enumerate(models.items(), fold * len(models) + 1):
            stage = f"({number}/{folds * len(models)}) "
            model = fit_with_progress(replace(unfitted), train, stage)
            with Progress(f"Judging {type(model).__name__}") as progress:
                progress.update(number - 1, folds * len(models))
                runs[name].append(measure(model, test, n=arguments.n, liked=liked, only=metrics))
    results = {name: {key: fmean(run[key] for run in each) for key in each[0]} for name, each in runs.items()}

    hit = "any held-back event" if source.ratings.is_log else f"a rating of {liked:g} or more"
    heading = [printable(source.ratings), f"{how}; lists of {arguments.n}; a hit is {hit}"]
    rows = [(name, *map(result.get, metrics)) for name, result in results.items()]
    write(arguments.format, ["model", *metrics], rows, heading)
    if arguments.plot:
        from linalg.study.style import save  # matplotlib is slow to import, so only now
        from recommender.plots import comparison

        save(comparison(results, "\n".join(heading)), arguments.plot)


def _models(arguments: Namespace, source: Source) -> dict[str, Model]:
    if arguments.model:
        models = [named(name) for name in ",".join(arguments.model).split(",")]
    elif source.saved:
        models = [source.saved]
    else:
        models = [model for model in map(named, DEFAULT_MODELS) if _suits(model, source.ratings)] or [named("Popular")]
    models = with_settings(models, arguments.set)
    for model in models:
        replace(model).fit_steps(source.ratings)  # takes no step, but refuses unsuitable data before any long work
    return {model_label(model): model for model in models}


def _suits(model: Model, ratings: Ratings) -> bool:
    if ratings.is_log and isinstance(model, RatingModel):
        return False
    try:
        check_size(model, ratings)
    except ValueError as error:
        print(f"recommender: left out, as {error}", file=sys.stderr)
        return False
    return True


def _metrics(text: str, models: Iterable[Model]) -> list[str]:
    names = METRICS if text.lower() == "all" else dict.fromkeys(name.strip() for name in text.lower().split(","))
    for name in names:
        check_choice("a metric", name, METRICS)
    predicts = any(isinstance(model, RatingModel) for model in models)
    if not (kept := [name for name in names if predicts or name not in ERRORS]):
        raise ValueError("these models only rank, so they have no rmse or mae; use --metrics ndcg")
    return kept


def _splits(arguments: Namespace, ratings: Ratings) -> tuple[Iterable[Split], int, str]:
    """The splits, their number, and their description."""
    kind, seed, fraction, folds = arguments.split, arguments.seed, arguments.test_fraction, arguments.folds
    check_count("--seed", seed, 0)
    if kind == "k-fold":
        if fraction is not None:
            raise ValueError("--split k-fold takes --folds, not --test-fraction")
        return k_fold(ratings, folds or 5, seed), folds or 5, f"means over {folds or 5} folds"
    if folds:
        raise ValueError("--folds needs --split k-fold")
    fraction = 0.2 if fraction is None else fraction
    if kind == "time":
        split = time_split(ratings, fraction)
    else:
        split = (random_split if kind == "random" else per_user_split)(ratings, fraction, seed)
    return [split], 1, f"{kind} split, {len(split.test):,} held back"
