"""Read ratings from a table: one rating a row, or a grid of users and items."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from recommender.data.cells import Blame, Codes, Column, as_ids, as_values
from recommender.data.columns import Layout, filled_width, plain
from recommender.data.ids import Ids, as_text
from recommender.data.ratings import Ratings
from recommender.data.table import SEPARATORS, Block, Table
from recommender.data.times import Times
from recommender.data.titles import split_genres

MOST_RATINGS = 50_000_000
GRIDS = ("users-by-items", "items-by-users")
TOTAL = re.compile("(grand|sub)?totals?|sum|average|avg|mean")


def read_rows(
    table: Table, layout: Layout, size: int, unrated: set[str], decimal: str | None, dates: str | None
) -> Ratings:
    """One rating a row. `size` is the file's, in bytes."""
    roles, times, lines, skipped = layout.roles, Times(), bytearray(), 0
    columns = {role: Column() for role in roles if not role.startswith("time")}
    for block in _within_limit(table, table.blocks(layout.top + bool(layout.header), layout.width), size):
        if "rating" in roles:  # an unrated row goes at once, so its other cells need not make sense
            rated = columns["rating"].add(table.cells(block, roles["rating"]), unrated)
            skipped += int(np.count_nonzero(~rated))
            block = block if rated.all() else block.only(rated)
        if len(block.lines):
            lines += block.lines.astype(np.int32).data
            for role in columns.keys() - {"rating"}:
                columns[role].add(table.cells(block, roles[role]))
            if "time of day" in roles:
                days, clocks = (table.cells(block, roles[role]) for role in ("time", "time of day"))
                times.add(np.strings.add(days, np.strings.add(b" ", clocks)))
            elif "time" in roles:
                times.add(table.cells(block, roles["time"]))
    if not lines:
        raise ValueError(f"{table.name} holds no ratings")

    def blame(role: str) -> Blame:
        return lambda k, problem: table.error(np.frombuffer(lines, np.int32)[k], problem, layout.field(roles[role]))

    user_ids, u = as_ids(*columns.pop("user").finish(), "user", blame("user"))
    item_ids, i = as_ids(*columns.pop("item").finish(), "item", blame("item"))
    if TOTAL.fullmatch(plain(user_ids[u[-1]])) and np.count_nonzero(u == u[-1]) == 1:
        raise blame("user")(-1, f"{user_ids[u[-1]]!r} looks like a row of totals; remove it")
    names = [layout.header and layout.header[c] or c + 1 for c in range(layout.width)]
    if layout.header and (user := names[roles["user"]]) in user_ids and (item := names[roles["item"]]) in item_ids:
        for k in np.flatnonzero((u == user_ids.position(user)) & (i == item_ids.position(item))):
            raise blame("user")(int(k), "the header stands here again; remove it")

    notes = _notes(table, layout.top, bool(layout.header))
    notes["columns"] = {role: names[roles[role]] for role in sorted(roles, key=roles.__getitem__)}
    notes["columns not used"] = [name for c, name in enumerate(names) if c not in roles.values()]
    values = seconds = None
    if "rating" in roles:
        values, notes["decimal mark"] = as_values(
            *columns.pop("rating").finish(), decimal, table.separator, blame("rating")
        )
    if "time" in roles:
        seconds, notes["time format"] = times.finish(dates, blame("time"))
    titles, genres = (_by_item(columns[role], item_ids, i) if role in roles else {} for role in ("title", "genres"))
    lines.clear()
    ratings = Ratings.from_positions(user_ids, item_ids, u, i, values, seconds)
    notes |= {**ratings.notes, "empty ratings skipped": skipped}
    return replace(ratings, titles=titles, genres={item: split_genres(genres[item]) for item in genres}, notes=notes)


def read_grid(table: Table, grid: str, unrated: set[str], decimal: str | None, header: bool | None) -> Ratings:
    """Names along the top and down the side. A user or an item with no ratings keeps its place."""
    if header is False:
        raise ValueError("--grid needs a header: a row of names above the ratings")
    top = _grid_top(table)
    names, rows = table.sample[top], [row for line, row in table.sample.items() if line > top]
    if not rows:
        raise ValueError(f"{table.name} holds no ratings")
    if names[0] and all(len(row) == len(names) + 1 for row in rows) and any(row[-1] for row in rows):
        names = ["", *names]  # no cell for the corner
    left = min(next(c for c, cell in enumerate(row) if cell) for row in (names, *rows))
    layout = Layout(names, top, filled_width([names]), {})
    across = np.arange(left + 1, layout.width)
    if not len(across):
        raise table.error(top, "a grid's first row must name its columns")
    side, cells, places = Column(), Column(), []
    lines: list[int] = []
    unrated = unrated | {"?"}
    for block in table.blocks(top + 1, layout.width):
        side.add(table.cells(block, left))
        places.append(len(lines) * len(across) + np.flatnonzero(cells.add(table.cells(block, across), unrated)))
        lines += block.lines.tolist()
        _check_count(table, sum(map(len, places)))
    r, c = np.divmod(np.concatenate(places), len(across))
    if not len(r):
        raise ValueError(f"{table.name} holds no ratings")

    def blame(row: int, column: int, problem: str) -> ValueError:
        return table.error(top if row < 0 else lines[row], problem, layout.field(left + 1 + column))

    kinds = grid.split("-by-")
    down, row_of = _grid_ids(*side.finish(), kinds[0][:-1], lambda k, problem: blame(k, -1, problem))
    along, column_of = _grid_ids(
        names, across.astype(np.int32), kinds[1][:-1], lambda k, problem: blame(-1, k, problem)
    )
    values, mark = as_values(*cells.finish(), decimal, table.separator, lambda k, problem: blame(r[k], c[k], problem))
    if grid == "users-by-items":
        ratings = Ratings.from_positions(down, along, row_of[r], column_of[c], values)
    else:
        ratings = Ratings.from_positions(along, down, column_of[c], row_of[r], values)
    unrated_cells = len(lines) * len(across) - len(ratings)
    return replace(
        ratings, notes=_notes(table, top, True) | {"grid": grid, "decimal mark": mark, "cells unrated": unrated_cells}
    )


def _grid_top(table: Table) -> int:
    """The line of the names: the first row that reaches as far right as most do. Shorter ones above it are titles."""
    reach = {line: filled_width([row]) + (len(row) == table.width - 1 > 1) for line, row in table.sample.items()}
    usual = max(2, sorted(reach.values())[len(reach) // 2])
    return next((line for line in reach if reach[line] >= usual), min(reach))


def _grid_ids(texts: list[str], codes: Codes, kind: str, blame: Blame) -> tuple[Ids, Codes]:
    ids, positions = as_ids(texts, codes, kind, blame)
    seen = set()
    for k, label in enumerate(map(str, ids.take(positions))):
        if TOTAL.fullmatch(plain(label)):
            raise blame(k, f"{label!r} looks like totals, which are not ratings; remove them")
        if label in seen:
            raise blame(k, f"the {kind} {label!r} stands twice; if the file has one rating a row, leave out --grid")
        seen.add(label)
    return ids, positions


def _by_item(column: Column, item_ids: Ids, items: Codes) -> dict[str, str]:
    """For each item, a text that stands beside it."""
    texts, codes = column.finish()
    filled = np.array([bool(text) for text in texts])[codes]
    chosen = np.zeros(len(item_ids), int)
    chosen[items[filled]] = codes[filled]
    return {str(item): as_text(texts[code]) for item, code in zip(item_ids, chosen, strict=True) if code}


def _within_limit(table: Table, blocks: Iterator[Block], size: int) -> Iterator[Block]:
    """Refuse too many rows: at once, if the first block and the file's size leave no doubt."""
    count = 0
    for block in blocks:
        if not count:
            _check_count(table, len(block.lines) * size // len(block.data) * 2 // 3)  # later rows may be longer
        _check_count(table, count := count + len(block.lines))
        yield block


def _check_count(table: Table, count: int) -> None:
    if count > MOST_RATINGS:
        raise ValueError(f"{table.name} has more than the {MOST_RATINGS:,} ratings that can be read; use a part of it")


def _notes(table: Table, top: int, header: bool) -> dict[str, Any]:
    return {
        "separator": {mark: name for name, mark in SEPARATORS.items()}.get(table.separator, table.separator),
        "header": f"line {top}" if header else "none",
        "title rows skipped": sum(line < top for line in table.sample),
        "blank rows skipped": table.blank_rows,
    }
