"""Turn a column's cells into ids or ratings. Each distinct text is looked at once, however often it stands there."""

import re
from collections.abc import Callable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from linalg.checks import Array
from recommender.data.ids import Ids
from recommender.data.table import Texts, decoded, words

Codes = NDArray[np.int32]
Blame = Callable[[int, str], ValueError]  # the error for a problem with the k-th cell of a column

MARKS = {"point": ".", "comma": ","}
EITHER_MARK = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is a thousand and more, or one and a bit
SLOT_BITS = 20
GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio: multiplying by it scatters similar keys


class Column:
    """Cells, kept as their distinct texts and a code for each cell.

    A dictionary gives the codes. Asking it about every cell would take longer than all the rest of the reading, so
    the code last seen with the same hash is tried first, for a whole block at once.
    """

    def __init__(self) -> None:
        self.code_of = {b"": 0}
        self.dropped = [0]  # the codes of cells that are not kept
        self.known = np.zeros(1, "S8")
        self.last_seen = np.zeros(2**SLOT_BITS, np.int32)
        self.codes = bytearray()  # it grows in place, where joining arrays would take twice the memory

    def add(self, cells: Texts, unrated: set[str] | None = None) -> NDArray[np.bool_]:
        """Keep the cells that are not one of `unrated`, and say which those are."""
        hashes = np.zeros(len(cells), np.uint64)
        for word in words(cells).T[::-1]:
            hashes = (hashes ^ word) * GOLDEN
        slots = (hashes >> np.uint64(64 - SLOT_BITS)).view(np.int64)
        codes = self.last_seen.take(slots)
        wrong, code_of = np.flatnonzero(_differ(self.known.take(codes), cells)), self.code_of
        codes[wrong] = [code_of.setdefault(cell, len(code_of)) for cell in cells[wrong].tolist()]
        self.last_seen[slots[wrong]] = codes[wrong]
        if new := list(islice(reversed(code_of), len(code_of) - len(self.known))):
            self.known = np.append(self.known, np.array(new[::-1], cells.dtype))
        if unrated is None:
            self.codes += codes.data
            return np.ones(len(codes), bool)
        self.dropped += [code_of[cell] for cell in new if is_unrated(cell.decode().strip(), unrated)]
        kept = ~np.isin(codes, self.dropped)
        self.codes += codes[kept].data
        return kept

    def finish(self) -> tuple[list[str], Codes]:
        texts = decoded(list(self.code_of))
        for code in self.dropped:
            texts[code] = ""
        return texts, np.frombuffer(self.codes, np.int32)


def _differ(a: Texts, b: Texts) -> NDArray[np.bool_]:
    """a != b, but eight bytes at a time."""
    A, B = (words(texts.astype(np.result_type(a, b), copy=False)) for texts in (a, b))
    return np.asarray((A != B).any(axis=1))


def as_ids(texts: list[str], codes: Codes, kind: str, blame: Blame) -> tuple[Ids, Codes]:
    """The ids that `codes` use, and each cell's position among them."""
    used = np.zeros(len(texts), bool)
    used[codes] = True
    labels = [texts[code] for code in np.flatnonzero(used).tolist()]
    for label in labels:
        if not label:
            problem = f"the {kind} is missing; remove the row if it is a total or a note"
        elif "\r" in label:
            problem = f"the {kind} runs over several lines; look for a stray quote"
        elif "E+" in label and re.fullmatch(r"\d[.,]\d+E\+\d+", label):
            problem = f"a spreadsheet has rounded the id to {label}; export the column as text"
        else:
            continue
        raise blame(int(np.isin(codes, np.flatnonzero(np.array(texts, object) == label)).argmax()), problem)
    ids, positions = Ids.encode(without_points(labels), kind)
    return ids, positions[used.cumsum() - 1][codes]


def without_points(ids: list[str]) -> list[str]:
    """12.0 is the id 12 if all are whole numbers: pandas writes them so once a column has had a gap."""
    if ".0" in "".join(ids) and all(re.fullmatch(r"\d+(\.0+)?", text) for text in ids):
        return [text.partition(".")[0] for text in ids]
    return ids


def as_values(texts: list[str], codes: Codes, decimal: str | None, separator: str, blame: Blame) -> tuple[Array, str]:
    """Each cell's rating, and the name of the decimal mark."""

    def refuse(text: str, problem: str) -> ValueError:
        return blame(int((codes == texts.index(text)).argmax()), f"{text!r} {problem}")

    mark = decimal
    if mark is None:
        marked = [text for text in texts if re.fullmatch(r"[+\-−]?\d*[.,][\deE+-]+", text)]
        plain = [text for text in marked if not EITHER_MARK.fullmatch(text) or separator == "," and "." in text]
        if marked and not plain:
            raise refuse(marked[0], "may hold decimals or thousands; give --decimal point or --decimal comma")
        mark = "comma" if plain and "," in plain[0] else "point"
    values = np.array([as_number(text, mark, bool(decimal)) for text in texts])
    for code in np.flatnonzero(~np.isfinite(values)):
        if text := texts[code]:
            if any(np.isfinite(as_number(text, other, True)) for other in MARKS):
                raise refuse(text, f"is not a number with a decimal {mark}; use one mark, and name it with --decimal")
            raise refuse(text, "is not a number; if it means unrated, name it with --missing")
    return values[codes], mark


def as_number(text: str, mark: str, grouped: bool = False) -> float:
    """NaN for what is no plain number. Python's `float` alone would take "inf" and "1_0"."""
    point, other = (".", ",") if mark == "point" else (",", ".")
    text = text.replace("−", "-")
    if grouped and re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}([{other}'\s]\d{{3}})+([{point}]\d*)?", text):
        text = re.sub(rf"[{other}'\s]", "", text)
    plain = re.fullmatch(rf"[+-]?(\d+[{point}]?\d*|[{point}]\d+)([eE][+-]?\d+)?", text)
    return float(text.replace(point, ".")) if plain else np.nan


def roughly(text: str) -> float:
    """The number, with a comma or a point taken for the decimal mark."""
    return as_number(text.replace(",", "."), "point")


def is_number(text: str) -> bool:
    return any(np.isfinite(as_number(text, mark, True)) for mark in MARKS)


def is_unrated(text: str, unrated: set[str]) -> bool:
    """Whether a cell is one of `unrated`, or the same number: 0.0 is 0."""
    return text in unrated or any(roughly(text) == roughly(other) for other in unrated if other)
