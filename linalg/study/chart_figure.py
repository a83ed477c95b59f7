"""Draw the curves that an explanation collected."""

from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from linalg.study.blackboard import Chart
from linalg.study.style import new_figure, save


def draw(chart: Chart, path: str | Path | None = None) -> Figure:
    figure, axes = new_figure(size=(6.4, 4.2))
    curves = {label: np.asarray(values, float) for label, values in chart.curves.items()}
    log = chart.log and any(y.any() for y in curves.values())
    if log:  # set first: matplotlib cannot find limits for a curve that is flat up to rounding
        positive = np.concatenate([y[y > 0] for y in curves.values()])
        axes.set(yscale="log", ylim=(positive.min() / 5, positive.max() * 5))
    for (label, y), marker, line in zip(curves.items(), cycle("os^D"), cycle(["-", "--", ":", "-."])):
        x, zero = chart.first_x + np.arange(len(y)), (y == 0) & log
        style = {"marker": marker, "fillstyle": "none", "linestyle": line, "markevery": 1 + len(y) // 40}
        (curve,) = axes.plot(x, np.where(zero, np.nan, y), label=label, **style)
        if zero.any():  # a log scale has no place for 0, so it goes on the bottom edge
            edge = {"transform": axes.get_xaxis_transform(), "clip_on": False, "color": curve.get_color()}
            axes.plot(x[zero], y[zero], "v", label=f"{label}: 0", **edge)
    axes.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label)
    span = max(map(len, curves.values())) - 1
    margin = max(0.3, 0.03 * span)
    axes.set_xlim(chart.first_x - margin, chart.first_x + span + margin)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    figure.legend(loc="outside lower center", ncols=2)
    if path is not None:
        save(figure, path)
    return figure
