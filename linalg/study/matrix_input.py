"""A matrix as people type it or save it. Text that could mean two matrices is refused, with the cause."""

import csv
import os
import re
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from linalg.checks import Array, as_matrix

Source = ArrayLike | os.PathLike[str]
Lines = list[tuple[str, str]]  # where it stands ("line 3"), and its text
Rows = list[tuple[str, list[str]]]

EXAMPLE = '"4 2; 1 3"'
PLAINLY = "write numbers as 1234.5, and keep to one separator in a row"
NUMBER_LIKE = re.compile(r"[-+($€£'=]*\.?\d|#[A-Z]|[-+]?(nan|inf|infinity|n/?a|null|none)$", re.IGNORECASE)
QUOTED = re.compile(r'"[^"]*"')
DOUBTFUL_COMMA = re.compile(r"\d,0\d|\d,\d+\s+[-+.\d]|\d\s+[-+]?\d+,\d|^\s*-?\d+,\d+(, +-?\d+,\d+)+\s*$")
WRAPPER = re.compile(r"^(?:\w+\s*=\s*)?(?:(?:np\.|numpy\.)?array\((.*?)(?:,\s*dtype=[\w.]+)?\)|(\[.*\]);?)$", re.DOTALL)


def read_matrix(source: Source) -> Array:
    """An array as it is, a typed matrix, or the path of a text or .npy file.

    >>> read_matrix("-1 1/4; 2, 3").tolist()
    [[-1.0, 0.25], [2.0, 3.0]]
    """
    if not isinstance(source, str | os.PathLike):
        return as_matrix(source)
    text = os.fspath(source)
    if os.path.exists(path := os.path.expanduser(text)):
        try:
            return _read_file(Path(path))
        except UnicodeDecodeError:
            raise ValueError(f"{text!r} is not UTF-8 text; save it as CSV UTF-8, or as .npy") from None
        except (OSError, ValueError, EOFError) as error:
            raise ValueError(f"{text!r}: {getattr(error, 'strerror', None) or error}") from None
    if not isinstance(source, str) or re.fullmatch(r".*\.[a-dA-Df-zF-Z]\w*|[a-zA-Z_~/\\][^\s,;\[]*", text):
        raise ValueError(f"there is no file {text!r}; give a path, or type a matrix such as {EXAMPLE}")
    return _parse(text, typed=True)


def _read_file(path: Path) -> Array:
    if path.suffix.lower() != ".npy":
        return _parse(path.read_text("utf-8-sig"), typed=False)
    with path.open("rb") as file:
        array = np.lib.format.read_array(file, allow_pickle=False)
    return as_matrix(np.atleast_2d(array), "the matrix")


def _parse(text: str, typed: bool) -> Array:
    text = text.replace("\N{MINUS SIGN}", "-")
    # A comment starts with # or %, but "#N/A" is a spreadsheet's missing value and "5%" is no 5.
    bare = [re.sub(r"(^\s*|\s)(#(?!N/A|[A-Z/0]+[!?])).*|^\s*%.*", "", line) for line in text.splitlines()]
    lines = [(f"line {i}", line) for i, line in enumerate(bare, 1) if re.search(r'[^\s,;"]', line)]
    whole = "\n".join(line for _, line in lines).strip()
    if re.search(r"\.\.\.|…", whole) and (typed or "[" in whole):
        raise ValueError('"..." stands for entries that were left out; save the whole matrix with np.save')
    if wrapped := WRAPPER.match(whole):
        rows = _split(_bracketed_rows(wrapped[1] or wrapped[2] or ""), separators=",")
    elif len(lines) == 1 and ";" in whole and (typed or re.search(r"\d,?\s+[-+.\d]", whole)):
        rows = _split(_numbered(whole.split(";")), separators=",")
    elif len(lines) == 1 and ";" in whole and re.search(r"\d,\d", whole):
        raise ValueError("in one line with semicolons, a comma could be a separator or a decimal comma; " + PLAINLY)
    else:
        rows = _split(lines) if typed else _without_labels(lines)
    return _numbers(rows)


def _numbered(texts: list[str]) -> Lines:
    return [(f"row {i}", text) for i, text in enumerate(filter(str.strip, texts), 1)]


def _bracketed_rows(text: str) -> Lines:
    """Python's lists and numpy's printed form, where a row may wrap, or MATLAB's [1 2; 3 4]."""
    inside = text.strip()[1:-1]
    row = r"\[([^][]*)\]"
    if re.fullmatch(rf"[\s,]*(?:{row}[\s,]*)+", inside):
        return _numbered([entries.replace("\n", " ") for entries in re.findall(row, inside)])
    if re.search(r"[][]", inside):
        raise ValueError("the brackets do not make one list of rows, as in [[4, 2], [1, 3]]")
    return _numbered(re.split(r"[;\n]", inside))


def _split(lines: Lines, separators: str = ";\t,") -> Rows:
    """Cut at the first of `separators` that stands between entries, or else at spaces."""
    inner = "\n".join(line.strip(" ").rstrip(";") for _, line in lines)
    separator = next((mark for mark in separators if mark in QUOTED.sub("", inner)), None)
    if separator == "\t" and re.search(r"\d,? +[-+.\d]|,\t", inner) and not re.search(r"\d,\d", inner):
        separator = "," if "," in inner else None  # tabs that only line the columns up
    rows = []
    for place, line in lines:
        line = line if separator == ";" else line.rstrip("; ")
        if separator is None or (separators == "," and "," not in line):
            rows.append((place, [cell.strip('"') for cell in line.split()]))
            continue
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        if separator == "," and (odd := DOUBTFUL_COMMA.search(QUOTED.sub("", line))):
            raise ValueError(f"{place}: near {odd[0]!r}, a comma could be a separator or a decimal comma; {PLAINLY}")
        rows.append((place, cells))
    return rows


def _without_labels(lines: Lines) -> Rows:
    """Leave out titles and a header, and the row names that pandas and R put under an empty corner."""
    start = next((i for i, (_, line) in enumerate(lines) if any(map(NUMBER_LIKE.match, _words(line)))), len(lines))
    rows = _split(lines[start:])
    if not rows:
        return rows
    (place, first), rest = rows[0], [cell for _, cells in rows[1:] for cell in cells]
    counting = [str(j) for j in range(len(first))]  # what pandas calls columns that have no names
    if first == ["", *counting[:-1]] and rest[:1] == ["0"]:
        return [(place, cells[1:]) for place, cells in rows[1:]]
    if first == counting and len(first) > 1 and rest and all("." in cell for cell in rest):
        raise ValueError(f"{place} could be column numbers or data; put # before a header, or write 0 as 0.0")
    names = _words(lines[start - 1][1]) if start else []
    if len(names) == 1 and all(re.fullmatch(r"\s*-?\d+,\d+\s*", line) for _, line in lines[start:]):
        raise ValueError(f"{place}: under one heading, a comma could be a separator or a decimal comma; {PLAINLY}")
    if len(names) == len(first):
        for j, name in enumerate(names):
            if name and not any(any(cells[j : j + 1]) for _, cells in rows):
                raise ValueError(f"the column {name!r} is empty; fill it in or remove it")
    if names[:1] == [""] and all(cells[0] for _, cells in rows):
        return [(place, cells[1:]) for place, cells in rows]
    return rows


def _words(line: str) -> list[str]:
    """The cells of a line whose separator is not known yet."""
    cells = re.split(r"[,;\t]", line) if re.search(r"[,;\t]", line) else line.split()
    return [cell.strip().strip('"') for cell in cells]


def _numbers(rows: Rows) -> Array:
    if not rows:
        raise ValueError(f"found no numbers; a matrix looks like {EXAMPLE}")
    used = [j for _, cells in rows for j, cell in enumerate(cells) if cell]
    rows = [(place, cells[min(used, default=0) : max(used, default=0) + 1]) for place, cells in rows]  # blank margins
    _check_decimal_commas(rows)
    values = [[_number(cell, place) for cell in cells] for place, cells in rows]
    for place, cells in rows:
        if len(cells) != len(values[0]):
            raise ValueError(f"rows differ in length: {rows[0][0]} has {len(values[0])}, but {place} has {len(cells)}")
    return np.array(values)


def _check_decimal_commas(rows: Rows) -> None:
    """A comma still inside a cell is a decimal comma, unless it could be marking thousands."""
    commas = [(place, cell) for place, cells in rows for cell in cells if re.search(r"\d,\d", cell)]
    points = any("." in cell for _, cells in rows for cell in cells)
    if commas and (points or all(re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+", cell) for _, cell in commas)):
        place, cell = commas[0]
        raise ValueError(f"{place}: the comma in {cell!r} could mark decimals or thousands; write numbers as 1234.5")


def _number(cell: str, place: str) -> float:
    if not cell:
        raise ValueError(f"{place} has an empty entry; fill it in")
    top, slash, bottom = cell.replace(",", ".").partition("/")
    try:
        value = float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"{place}: {cell[:40]!r} is not a number such as -2, 0.5, 1e-9 or 1/3") from None
    if not np.isfinite(value):
        raise ValueError(f"{place}: {cell[:40]!r} is not finite in float64")
    return value
