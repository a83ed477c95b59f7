"""One line of progress on a terminal, and nothing in a pipe."""

import shutil
import sys
import time
from typing import Self


class Progress:
    """Use in a `with` block, which wipes the line at the end."""

    def __init__(self, label: str) -> None:
        self.label, self._shown_at = label, 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown_at:
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    def update(self, done: int, total: int, detail: str = "") -> None:
        """A `total` of 0 means that it is not known."""
        if not sys.stderr.isatty() or time.monotonic() - self._shown_at < 0.1:
            return
        self._shown_at = time.monotonic()
        count = f"[{'#' * min(20, 20 * done // total):<20}] {done:,}/{total:,}" if total else f"{done:,}"
        line = f"{self.label} {count} {detail}"[: shutil.get_terminal_size().columns - 1]
        print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)
