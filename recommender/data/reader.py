"""Read ratings from a table: one rating a row, or a grid of users and items."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from recommender.data.cells import Blame, Codes, Column, as_ids, as_values, is_number, is_unrated, roughly
from recommender.data.columns import Layout, filled_width, first_row, is_heading, plain
from recommender.data.ids import Ids, as_text
from recommender.data.ratings import MOST_RATINGS, Ratings
from recommender.data.table import SEPARATORS, Block, Table
from recommender.data.times import Times
from recommender.data.titles import split_genres

GRIDS = ("users-by-items", "items-by-users")
TOTAL = re.compile("(grand|sub)?totals?|sum|average|avg|mean")
# A grid's columns that describe the row's user or item.
LABELS = {
    "user": re.compile("(user)?(id|name)|index|timestamp|date|age|gender|email(address)?"),
    "item": re.compile("(item|movie)?(id|title)|index|(release)?year|genres?|category|runtime|price|director|author"),
}


def read_rows(
    table: Table, layout: Layout, size: int, unrated: set[str], decimal: str | None, dates: str | None
) -> Ratings:
    """One rating a row. `size` is the file's, in bytes."""
    roles, times, lines, skipped = dict(layout.roles), Times(dates), bytearray(), 0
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

    if "variant" in roles:
        sure = "variant" in layout.given or plain(layout.header[roles["variant"]]) != "year"  # else maybe the rating's
        item_ids, i = _told_apart(columns.pop("variant"), item_ids, i, None if sure else blame("variant"))
    titles, agreement = _by_item(columns["title"], item_ids, i) if "title" in roles else ({}, 1)
    genres, _ = _by_item(columns["genres"], item_ids, i) if "genres" in roles else ({}, 1)
    reviews = any(plain(name) in ("text", "reviewtext", "body") for name in layout.header)
    if "title" not in layout.given and (reviews if agreement is None else agreement < 0.8):
        titles = {}  # they are the headlines of reviews
        del roles["title"]

    notes = _notes(table, layout.top, bool(layout.header))
    notes["columns"] = {role: names[roles[role]] for role in sorted(roles, key=roles.__getitem__)}
    notes["columns not used"] = [name for c, name in enumerate(names) if c not in roles.values()]
    values = seconds = None
    if "rating" in roles:
        values, notes["decimal mark"] = as_values(
            *columns.pop("rating").finish(), decimal, table.separator, blame("rating")
        )
    if "time" in roles:
        seconds, notes["time format"] = times.finish(blame("time"))
    lines.clear()
    ratings = Ratings.from_positions(user_ids, item_ids, u, i, values, seconds)
    notes |= {**ratings.notes, "empty ratings skipped": skipped}
    return replace(ratings, titles=titles, genres={item: split_genres(genres[item]) for item in genres}, notes=notes)


def read_grid(table: Table, grid: str, unrated: set[str], decimal: str | None, header: bool | None) -> Ratings:
    """Names along the top and down the side. A user or an item with no ratings keeps its place."""
    kinds, unrated = grid.split("-by-"), unrated | {"?"}
    kind = kinds[0][:-1]
    header = _grid_has_header(table, unrated) if header is None else header
    top = _grid_top(table) if header else first_row(table)
    names, rows = table.sample[top], [row for line, row in table.sample.items() if line >= top + header]
    if not rows:
        raise ValueError(f"{table.name} holds no ratings")
    if header and names[0] and all(len(row) == len(names) + 1 for row in rows) and any(row[-1] for row in rows):
        names = ["", *names]  # no cell for the corner
    left = start = min(next(c for c, cell in enumerate(row) if cell) for row in (names, *rows))
    if not header:
        names = [str(c - left) for c in range(table.width)]
    elif plain(names[left]) in ("", "unnamed0", "index", "timestamp") and left + 1 < len(names):
        left += is_heading(names[left + 1], kind)  # pandas' row numbers, or a form's times, stand before the names
    layout = Layout(names if header else [], top, filled_width([names]), {})
    unused = [c for c in range(start, layout.width) if c < left or c > left and LABELS[kind].fullmatch(plain(names[c]))]
    across = np.setdiff1d(np.arange(left + 1, layout.width), np.array(unused, int))
    if not len(across):
        raise table.error(top, "a grid's first row must name its columns")
    side, cells, places = Column(), Column(), []
    lines: list[int] = []
    for block in table.blocks(top + header, layout.width):
        side.add(table.cells(block, left))
        places.append(len(lines) * len(across) + np.flatnonzero(cells.add(table.cells(block, across), unrated)))
        lines += block.lines.tolist()
        _check_count(table, sum(map(len, places)))
    r, c = np.divmod(np.concatenate(places), len(across))
    if not len(r):
        raise ValueError(f"{table.name} holds no ratings")

    def blame(row: int, column: int, problem: str) -> ValueError:
        return table.error(
            top if row < 0 else lines[row], problem, layout.field(left if column < 0 else across[column])
        )

    down, row_of = _grid_ids(*side.finish(), kind, lambda k, problem: blame(k, -1, problem))
    along, column_of = _grid_ids(
        names, across.astype(np.int32), kinds[1][:-1], lambda k, problem: blame(-1, k, problem)
    )
    values, mark = as_values(
        *cells.finish(), decimal, table.separator, lambda k, problem: blame(int(r[k]), int(c[k]), problem)
    )
    if grid == "users-by-items":
        ratings = Ratings.from_positions(down, along, row_of[r], column_of[c], values)
    else:
        ratings = Ratings.from_positions(along, down, column_of[c], row_of[r], values)
    notes = _notes(table, top, header) | {"grid": grid, "columns not used": [names[c] or c + 1 for c in unused]}
    notes |= {"decimal mark": mark, "cells unrated": len(lines) * len(across) - len(ratings)}
    return replace(ratings, notes=notes)


def _grid_has_header(table: Table, unrated: set[str]) -> bool:
    """False if the first row can only be ratings, and an error if it may be."""
    corner, *cells = table.sample[top := first_row(table)]
    if not corner or is_heading(corner, "user", "item") or len(cells) + 1 != table.width:
        return True
    if not all(is_number(cell) or is_unrated(cell, unrated) for cell in cells):
        return True
    numbers = [roughly(cell) for cell in cells if not is_unrated(cell, unrated)]
    whole = all(number >= 0 and number % 1 == 0 for number in numbers)
    if not whole and is_number(corner):
        return False
    if whole and (max(numbers, default=11) > 10 or cells == [str(k) for k in range(1, len(cells) + 1)]):
        return True
    raise table.error(top, "this row may hold names or ratings; give --header or --no-header")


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


def _one_each(column: Column, item_ids: Ids, items: Codes) -> tuple[list[str], Codes, Codes]:
    """The column's texts, each row's code, and for each item the code of a text beside it. A blank has code 0."""
    texts, codes = column.finish()
    code_of = {"": 0}
    codes = np.array([code_of.setdefault(as_text(text), len(code_of)) for text in texts], np.int32)[codes]
    chosen = np.zeros(len(item_ids), np.int32)
    chosen[items[codes > 0]] = codes[codes > 0]
    return list(code_of), codes, chosen


def _by_item(column: Column, item_ids: Ids, items: Codes) -> tuple[dict[str, str], float | None]:
    """For each item, a text that stands beside it; and the share of items' further rows that agree, if any."""
    texts, codes, chosen = _one_each(column, item_ids, items)
    found = {str(item): texts[code] for item, code in zip(item_ids, chosen, strict=True) if code}
    further, differing = int((codes > 0).sum()) - len(found), int(((codes > 0) & (codes != chosen[items])).sum())
    return found, 1 - differing / further if further else None


def _told_apart(column: Column, item_ids: Ids, items: Codes, doubt: Blame | None) -> tuple[Ids, Codes]:
    """A name that stands with several variants becomes several items: Dune (1984) and Dune (2021)."""
    texts, codes, chosen = _one_each(column, item_ids, items)
    if not (differs := (codes > 0) & (codes != chosen[items])).any():
        return item_ids, items
    if doubt:
        advice = "give --columns variant=year if these are different items, or --columns variant=- if they are one"
        item = items[k := int(differs.argmax())]
        raise doubt(k, f"{item_ids[item]!r} has the years {texts[codes[k]]!r} and {texts[chosen[item]]!r}; {advice}")
    keys = items.astype(np.int64) * len(texts) + codes * np.isin(items, items[differs])
    distinct, inverse = np.unique(keys, return_inverse=True)
    pairs = zip(*np.divmod(distinct, len(texts)), strict=True)
    ids, positions = Ids.encode([f"{item_ids[j]} ({texts[c]})" if c else item_ids[j] for j, c in pairs], "item")
    return ids, positions[inverse]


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
