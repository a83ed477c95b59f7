"""Turn a column of Unix times or written dates into Unix seconds. A date with no time zone is in UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

import numpy as np

from linalg.checks import Array
from recommender.data.cells import Blame, roughly
from recommender.data.table import Texts, decoded

ORDERS = ("day-first", "month-first", "year-first")
UNITS = ("seconds", "milliseconds", "microseconds", "nanoseconds")
UNIT_FROM = (1e11, 1e14, 1e17, 1e20)  # 1e11 seconds reach the year 5138, and 1e11 milliseconds only 1973
DAY = 86_400
CLOCK = re.compile(
    r"(?:t|\b)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?"
)
SHORT_ISO = re.compile(r"\d\d-(0\d|1[0-2])-([0-2]\d|3[01])(?!\d)")  # 24-03-05 may have its year at either end
FILLER = re.compile(r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of)\b|(?<=\d)(?:st|nd|rd|th)\b")


class Times:
    """Every cell is read both day first and month first, since only the whole column can tell which is meant."""

    def __init__(self, order: str | None) -> None:
        self.order, self.short_iso = order, order is None
        self.day_first = bytearray()
        self.month_first: dict[int, Array] = {}  # the blocks that differ, by their first position
        self.first: dict[str, tuple[int, str]] = {}  # for each kind of cell, the position and text of the first
        self.count = 0

    def add(self, cells: Texts) -> None:
        numbers = _whole_numbers(cells)
        readings = np.broadcast_to(numbers, (2, len(cells)))
        written = np.zeros(len(cells), bool)
        if (rest := np.isnan(numbers)).any():
            distinct, codes = np.unique(cells[rest], return_inverse=True)
            texts = decoded(distinct.tolist())
            numbers[rest] = np.array([roughly(text) for text in texts])[codes]
            if (written := ~np.isfinite(numbers)).any():
                self.short_iso = self.short_iso and all(map(SHORT_ISO.match, texts))
                dates = np.array([as_date(text, self.order == "year-first") for text in texts])
                readings = readings.copy()
                readings[:, written] = dates[codes[written[rest]]].T
        failed = np.isnan(readings)
        kinds = {f"not {order}": failed[k] for k, order in enumerate(ORDERS[:2])}
        kinds |= {"bad": failed[0] & failed[1], "two-faced": readings[0] != readings[1], "written": written}
        kinds["not in seconds"] = (numbers < 1e8) | (numbers >= UNIT_FROM[0])
        for kind, found in kinds.items():
            if kind not in self.first and found[k := int(found.argmax())]:
                self.first[kind] = self.count + k, cells[k].decode().strip()
        self.day_first += readings[0].tobytes()
        if kinds["two-faced"].any():
            self.month_first[self.count] = readings[1]
        self.count += len(cells)

    def finish(self, blame: Blame) -> tuple[Array, str]:
        """The seconds, and the name of the form that they were in."""

        def refuse(kind: str, problem: str) -> None:
            if kind in self.first:
                raise blame(self.first[kind][0], f"{self.first[kind][1]!r} {problem}")

        if self.short_iso:
            refuse("written", "may have its year first or last; give --dates year-first, day-first or month-first")
        refuse("bad", "is not a Unix time or a date; to leave the times out, give --columns time=-")
        possible = [self.order] if self.order else [order for order in ORDERS[:2] if f"not {order}" not in self.first]
        if len(possible) == 2:
            refuse("two-faced", "can be read two ways; give --dates day-first or --dates month-first")
        order = possible[0] if possible else max(ORDERS[:2], key=lambda order: self.first[f"not {order}"])
        refuse(f"not {order}", f"is not a {order} date; write all dates in one order, and name it with --dates")
        times = np.frombuffer(self.day_first)
        for start, block in self.month_first.items() if order == "month-first" else ():
            times[start : start + len(block)] = block
        if "written" not in self.first:
            return _from_numbers(times, blame)
        refuse("not in seconds", "is a bare number among written dates")
        return times, f"written dates, {order}" if "two-faced" in self.first else "written dates"


def as_date(text: str, year_first: bool = False) -> tuple[float, float]:
    """The seconds of a written date if it is day first, and if it is month first; NaN where it cannot be."""
    text, seconds = text.lower(), 0.0
    if clock := CLOCK.search(text):
        hours, minutes, rest, half, sign, zone_hours, zone_minutes = clock.groups("")
        hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours)
        zone = int(sign + "1") * (60 * int(zone_hours or 0) + int(zone_minutes or 0))
        seconds = 3600 * hour + 60 * (int(minutes) - zone) + float(rest.replace(",", ".") or 0)
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    day_first, month_first = _midnight(text, year_first)
    return day_first + seconds, month_first + seconds


def is_time(text: str) -> bool:
    """Whether a cell is a date, or a number too large to be anything but a time."""
    return roughly(text) >= 1e7 or not np.isnan(as_date(text)).all()


@lru_cache(2**15)
def _midnight(text: str, year_first: bool = False) -> tuple[float, float]:
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)\b", r"\1 \2 \3", FILLER.sub(" ", text))
    text = " ".join(re.findall(r"[^\s,./-]+", text.replace("sept ", "sep ")))

    def read(*forms: str) -> float:
        for form in forms:
            with suppress(ValueError):
                return datetime.strptime(text, form).replace(tzinfo=UTC).timestamp()
        return np.nan

    if text.count(" ") != 2:
        return np.nan, np.nan
    if year_first:
        plain = read("%Y %m %d", "%y %m %d", "%Y %b %d", "%y %b %d")
    elif re.search("[a-z]", text):
        plain = read("%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y", "%d %b %y", "%b %d %y", "%Y %b %d")
    elif np.isnan(plain := read("%Y %m %d")):
        return read("%d %m %Y", "%d %m %y"), read("%m %d %Y", "%m %d %y")
    return plain, plain


def _whole_numbers(cells: Texts) -> Array:
    """The value of each cell that is all digits, else NaN. Times seldom repeat, so they are worked out together."""
    places = cells.view(np.uint8).reshape(len(cells), -1).T.copy()
    digits = places - np.uint8(ord("0"))
    is_digit = digits < 10
    plain = is_digit[0] & (is_digit | (places == 0)).all(axis=0) & ~is_digit[20:].any(axis=0)
    is_digit &= plain
    numbers = np.where(plain, 0.0, np.nan)
    for place in np.flatnonzero(is_digit.any(axis=1)):  # Horner's rule, which stands still past a cell's end
        numbers *= is_digit[place] * np.uint8(9) + np.uint8(1)
        numbers += digits[place] * is_digit[place]
    return numbers


def _from_numbers(times: Array, blame: Blame) -> tuple[Array, str]:
    low, high = times.min(), times.max()
    if 1900 <= low <= high < 2100 and not (times % 1).any():
        return (times.astype(np.int64) - 1970).astype("M8[Y]").astype("M8[s]").astype(float), "years"
    if 20_000 <= low <= high < 80_000:  # as Unix times, these would all be within the first day of 1970
        return ((times - 25_569) * DAY).round(), "spreadsheet day numbers"
    for scale, clock_digits in ((1, ""), (10**4, "hhmm"), (10**6, "hhmmss")):
        if 1900_01_01 * scale <= low <= high < 2100_01_01 * scale:
            days, clock = np.divmod(times * (10**6 // scale), 10**6)
            distinct, codes = np.unique(days, return_inverse=True)
            midnights = np.array([_midnight(f"{day:.0f}")[0] for day in distinct])[codes]
            if np.isnan(midnights).mean() < 0.5:
                if np.isnan(midnights).any():
                    raise blame(int(np.isnan(midnights).argmax()), "there is no such day")
                seconds = clock // 10**4 * 3600 + clock // 100 % 100 * 60 + clock % 100
                return midnights + seconds, f"dates as YYYYMMDD{clock_digits}"
    return from_unix(times, blame)


def from_unix(times: Array, blame: Blame) -> tuple[Array, str]:
    """Seconds, and the name of the unit that the numbers' size shows them to be in."""
    high = max(times.max(initial=0), -times.min(initial=0))
    if not (power := int(np.searchsorted(UNIT_FROM, high, "right"))):
        return times, "Unix seconds"
    sizes = np.abs(times)
    if power == len(UNITS):
        raise blame(int(sizes.argmax()), f"{times.flat[sizes.argmax()]:g} is too large for a Unix time in any unit")
    if (smallest := sizes[sizes > 0].min()) < UNIT_FROM[power - 1]:
        raise blame(int(sizes.argmax()), f"{high:.0f} and {smallest:.0f} cannot be Unix times in the same unit")
    return times / 1000**power, f"Unix {UNITS[power]}"
