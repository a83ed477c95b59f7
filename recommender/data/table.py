"""Cut a text file into rows and cells, a block at a time. No cell becomes a Python object until it is asked for."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from linalg.checks import Indices

File = Path | zipfile.Path
Texts = NDArray[np.bytes_]  # UTF-8, padded with zeros to a whole number of 8-byte words

SEPARATORS = {"::": "::", "tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "spaces": " "}
NOT_TEXT = {".xlsx", ".xls", ".ods", ".numbers", ".parquet", ".json", ".jsonl", ".npz", ".npy", ".db", ".pdf", ".gz"}
BLOCK = 2**19  # characters read at once: enough to hide Python's overhead, few enough to stay in the cache
SAMPLE = 200  # rows that the separator and the columns are judged by
LONGEST_CELL = 1000
CELL_END, QUOTED_CELL = "\x1f", "\x1e"  # control characters, which text does not hold
LOW_BYTES = np.array([256**count - 1 for count in range(9)], "<u8")


@dataclass(frozen=True)
class Block:
    """Row r, on `lines[r]`, has `widths[r]` cells from `first[r]` on. Cell c is data[edges[c]:edges[c+1]-1]."""

    data: bytes
    edges: Indices
    first: Indices
    widths: Indices
    lines: Indices

    def row(self, r: int) -> list[str]:
        text = self.data[self.edges[self.first[r]] : self.edges[self.first[r] + self.widths[r]] - 1].decode()
        return [cell.strip() for cell in text.replace("\0", "").split(CELL_END)]

    def only(self, which: Any) -> "Block":
        return replace(self, first=self.first[which], widths=self.widths[which], lines=self.lines[which])


class Table:
    """An open file. `sample` holds its first rows, and `blocks` goes through them all, once."""

    def __init__(self, stream: IO[str], name: str, separator: str | None) -> None:
        self.stream, self.name, self.blank_rows = stream, name, 0
        self.head = self._read().removeprefix("\ufeff")
        self.separator = _named_separator(separator) if separator else _likely_separator(self.head)
        block = self._without_blanks(self._split(self.head, 1)[0]).only(slice(SAMPLE))
        self.sample = {int(line): block.row(r) for r, line in enumerate(block.lines)}
        self.width = _usual_width(list(self.sample.values()))[0]
        if not self.width:
            raise ValueError(f"{name} has no rows of two or more cells; if it is not empty, give --separator")

    def error(self, line: Any, problem: str, field: str = "") -> ValueError:
        return ValueError(f"{self.name}, line {line}{field and ', '}{field}: {problem}")

    def blocks(self, start: int, width: int) -> Iterator[Block]:
        """The rows from line `start` on that are not blank. Each has `width` cells, or more that are empty."""
        text, line = self.head, 1
        while text:
            block, rest, line = self._split(text, line)
            block = block.only(slice(block.lines.searchsorted(start), None))
            filled = self._without_blanks(block)
            self.blank_rows += len(block.lines) - len(filled.lines)
            for r in np.flatnonzero(filled.widths != width).tolist():
                if len(row := filled.row(r)) < width or any(row[width:]):
                    hint = "; put quotes round a cell that holds the separator" if len(row) > width else ""
                    raise self.error(filled.lines[r], f"expected {width} cells but found {len(row)}{hint}")
            if len(filled.lines):
                yield filled
            text = rest + self._read()

    def cells(self, block: Block, columns: Any) -> Texts:
        """One column of the block, or several, row by row."""
        which = np.add.outer(block.first, columns).ravel()
        starts = block.edges.take(which)
        lengths = block.edges[1:].take(which) - starts - 1
        if (longest := int(lengths.max())) > LONGEST_CELL:
            line = block.lines[lengths.argmax() // np.size(columns)]
            raise self.error(line, f"a cell is over {LONGEST_CELL} bytes long")
        # Copy the same number of bytes from every start, then wipe those that lie past the cell's end.
        size = max(8, longest + -longest % 8)
        cells: Texts = np.ndarray(block.edges[-1], f"S{size}", block.data, strides=(1,))[starts]
        for k, word in enumerate(words(cells).T):
            word &= LOW_BYTES.take(lengths - 8 * k, mode="clip")
        return cells

    def _read(self) -> str:
        text = self.stream.read(BLOCK) + self.stream.readline()
        if any(character in text for character in ("\0", CELL_END, QUOTED_CELL)):
            raise ValueError(f"{self.name} is not plain text; save it as CSV, or give --encoding if it is UTF-16")
        return text if text.endswith("\n") or not text else text + "\n"

    def _split(self, text: str, line: int) -> tuple[Block, str, int]:
        """The whole rows of a text that starts on `line`, the text left over, and the line where that starts."""
        marked, unclosed = _mark_cells(text, self.separator)
        if unclosed and not marked:
            raise self.error(line, "a quote opens a cell and is never closed")
        data = marked.encode() + b" " * (LONGEST_CELL + 8)
        raw = np.frombuffer(data, np.uint8)
        ends = np.flatnonzero((raw == ord(CELL_END)) | (raw == ord("\n")))
        firsts = np.append(0, np.flatnonzero(raw.take(ends) == ord("\n")) + 1)
        edges, lines = np.append(0, ends + 1), line + np.arange(len(firsts))
        broken = np.flatnonzero(raw == ord("\r")) if "\r" in marked else ends[:0]
        if len(broken):
            lines += broken.searchsorted(edges[firsts])
        block = Block(data, edges, firsts[:-1], np.diff(firsts), lines[:-1])
        for r in np.unique(edges[firsts].searchsorted(broken, "right") - 1) if len(broken) else ():
            if _swallows_rows(block.row(int(r)), self.separator):
                raise self.error(lines[r], "a stray quote joins this row to the rows after it")
        return block, text.split("\n", lines[-1] - line)[-1] if unclosed else "", int(lines[-1])

    @staticmethod
    def _without_blanks(block: Block) -> Block:
        raw = np.frombuffer(block.data, np.uint8)
        suspects = np.flatnonzero(raw.take(block.edges.take(block.first)) <= ord(" "))
        blank = [r for r in suspects.tolist() if not any(block.row(r))]
        return block.only(np.delete(np.arange(len(block.first)), blank)) if blank else block


@contextmanager
def open_table(file: File, encoding: str | None, separator: str | None = None) -> Iterator[Table]:
    if file.suffix.lower() in NOT_TEXT:
        raise ValueError(f"{file}: {file.suffix} files cannot be read; save the table as a plain CSV file")
    encoding = encoding or "utf-8"
    try:
        "".encode(encoding)
    except LookupError:
        raise ValueError(f"--encoding {encoding!r} is unknown; common ones are utf-8, cp1252 and utf-16") from None
    try:
        with file.open("r", encoding=encoding) as stream:
            yield Table(stream, str(file), separator)
    except UnicodeError:
        raise ValueError(
            f"{file} is not {encoding} text; name its encoding, as in --encoding cp1252 or utf-16"
        ) from None


def words(cells: Texts) -> NDArray[np.uint64]:
    """The same memory, as a row of integers for each cell."""
    return cells.view("<u8").reshape(len(cells), -1)


def decoded(cells: list[bytes]) -> list[str]:
    return [cell.decode().strip() for cell in cells]


def _mark_cells(text: str, separator: str) -> tuple[str, bool]:
    """Take off the quotes, end cells with CELL_END, and stop before the row of a quote that is not closed, if any.

    A line break within a cell becomes \\r, which reading in text mode has left unused.
    """
    parts, s, doubled = [text], re.escape(separator), '[^"]*+(?:""[^"]*+)*+'
    if '"' in text:
        gap = "" if separator == " " else " *"
        escaped = r'|(?:[^"\\\n]|\\.)*+' if '\\"' in text else ""  # database dumps write \" for ""
        parts = re.split(rf'(?:^|(?<={s})){gap}"({doubled}{escaped})"{gap}(?={s}|$)', text, flags=re.M)
        if escaped:
            parts[1::2] = [cell if re.fullmatch(doubled, cell) else cell.replace('\\"', '""') for cell in parts[1::2]]
    outside = QUOTED_CELL.join(parts[::2])
    if separator == " ":
        outside = re.sub("  +", " ", outside.replace("\t", " ")).replace(" \n", "\n").replace("\n ", "\n").lstrip(" ")
    # Zeros are padding, and a replacement of the same length is the quickest.
    outside = outside.replace(separator, CELL_END.rjust(len(separator.encode()), "\0"))
    unclosed = '"' in outside and re.search(rf'(?:^|{CELL_END}) *"(?:[^"\n]|"")*+$', outside, flags=re.M)
    if unclosed:
        outside = outside[: outside.rfind("\n", 0, unclosed.start()) + 1]
    between = outside.split(QUOTED_CELL, len(parts) // 2)
    parts = parts[: 2 * len(between) - 1]
    parts[::2], parts[1::2] = between, [cell.replace('""', '"').replace("\n", "\r") for cell in parts[1::2]]
    return "".join(parts), bool(unclosed)


def _swallows_rows(row: list[str], separator: str) -> bool:
    """Whether each line of a row that spans several would be a whole row by itself, with a number in it."""
    text = separator.join(cell if "\r" in cell else cell.replace(separator, "") for cell in row)
    lines = [line.split(separator) for line in text.split("\r") if line]
    return len(lines) > 1 and all(
        len(cells) == len(row) and any(cell.replace(".", "").isdigit() for cell in cells) for cells in lines
    )


def _named_separator(name: str) -> str:
    separator = (SEPARATORS | {"space": " ", "\\t": "\t"}).get(name.lower(), name)
    if separator != "::" and (len(separator) > 1 or separator in '"\r\n' or separator.isalnum()):
        raise ValueError(f"--separator takes one punctuation mark or one of: {', '.join(SEPARATORS)}; not {name!r}")
    return separator


def _likely_separator(text: str) -> str:
    """The one that cuts the most of the first lines into the same number of cells, quoted text aside."""
    text = "\n".join(text.lstrip("\n").split("\n", SAMPLE)[:SAMPLE])
    text = re.sub(r'(?<![^\s,;|:])"(?:[^"]|"")*+"(?![^\s,;|:])', "x", text)
    lines = [line for line in text.split("\n") if line.strip()]

    def shape(separator: str) -> tuple[int, int]:
        return _usual_width([line.split(separator.strip(" ") or None) for line in lines])

    def merit(separator: str) -> tuple[float, bool]:
        width, count = shape(separator)
        trust = 0.7 if separator == " " else 1  # names and titles hold spaces too
        return trust * count, width > 2

    best = max(SEPARATORS.values(), key=merit)
    (width, count), (spaced_width, spaced) = shape(","), shape(" ")
    if best == "," and width == 2 < spaced_width and spaced >= count and not re.search(r"\D,|,\D", text):
        return " "  # in "1 7 4,5" the comma is decimal
    return best


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    counts = Counter(len(row) for row in rows if len(row) > 1)
    return max(counts.items(), key=lambda pair: pair[::-1], default=(0, 0))
