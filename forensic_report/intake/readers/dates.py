"""Dates as chats and spreadsheets write them."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta

from forensic_report.intake.readers.extraction import Unreadable

# The date that each date, as a file gives it, stands for.
Dates = dict[date | str | None, date | None]
ORDERS = ("day-month-year", "month-day-year", "year-month-day")
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
# A spreadsheet's cell that has lost its format shows the days since then.
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_NUMBERS = re.compile(r"(?<![\d:])([0-9]{1,4})[./-] ?([0-9]{1,2})[./-] ?([0-9]{1,4})(?![\d:])")
_NAMED = re.compile(
    r"(?:([0-9]{1,2})(?:st|nd|rd|th)?[ -]([a-z]{3})[a-z]*\.?|([a-z]{3})[a-z]*\.? ([0-9]{1,2})(?:st|nd|rd|th)?)"
    r",?[ -]([0-9]{4}|[0-9]{2})(?![\d:])"
)


def resolve_dates(written: Sequence[date | str | None], order: str | None) -> list[date | None]:
    """One order must fit every date in the file. If two orders fit and disagree, the case file must choose."""
    typed = list(dict.fromkeys(value for value in written if isinstance(value, str)))
    readings = [{text: _parse(text, each) for text in typed} for each in ([order] if order else ORDERS[:2])]
    if not order and not any(all(reading.values()) for reading in readings):
        readings.append({text: _parse(text, ORDERS[2]) for text in typed})
    possible = [reading for reading in readings if all(reading.values())]
    if not possible:
        example = next(text for text, value in readings[0].items() if value is None)
        remedy = "Correct the date or 'date_order', or write the dates as 2024-03-31."
        raise Unreadable(f"the date '{example[:40]}' is not a date, or not in the same order as the rest", remedy)
    if doubtful := next((text for text in typed if len({reading[text] for reading in possible}) > 1), None):
        remedy = f"Add 'date_order: {ORDERS[0]}' or 'date_order: {ORDERS[1]}'."
        raise Unreadable(f"the date '{doubtful}' could be read in two ways", remedy)
    return [possible[0][value] if isinstance(value, str) else value for value in written]


def clear_dates(written: Iterable[date | str | None], order: str | None) -> Dates:
    """What each of a file's dates stands for, or None where it is not one date or could be two. Never an error."""
    values = set(written)
    typed = [value for value in values if isinstance(value, str) and len(_days_in(value)) <= 1]
    readings = [{text: _parse(text, each) for text in typed} for each in ([order] if order else ORDERS[:2])]
    dated = [text for text in typed if any(reading[text] for reading in readings)]
    fitting = [reading for reading in readings if all(reading[text] for text in dated)] or readings
    agreed = {text: found.pop() for text in dated if len(found := {each[text] for each in fitting} - {None}) == 1}
    return {value: agreed.get(value) if isinstance(value, str) else value for value in values}


def day_part(written: str) -> str | None:
    """A date and time without the time, so that the messages of one day have one date."""
    if moment := from_epoch(written):
        return moment.date().isoformat()
    if serial := re.fullmatch(r"([2-6][0-9]{4})(?:[.,][0-9]+)?", written):
        return (_SPREADSHEET_EPOCH + timedelta(days=int(serial[1]))).isoformat()
    return next(iter(_days_in(written)), written) or None


def from_epoch(written: str) -> datetime | None:
    """Seconds or milliseconds since 1970, in UTC."""
    if not re.fullmatch(r"[0-9]{9,10}|[0-9]{12,13}", written):
        return None
    return datetime.fromtimestamp(int(written) // (1000 if len(written) > 10 else 1), UTC)


def _days_in(text: str) -> list[str]:
    return [match[0] for match in (*_NUMBERS.finditer(text), *_NAMED.finditer(text.lower()))]


def _parse(text: str, order: str) -> date | None:
    if numbers := _NUMBERS.search(text):
        names = ORDERS[2] if len(numbers[1]) == 4 else order
        parts = dict(zip(names.split("-"), map(int, numbers.groups()), strict=True))
    elif (named := _NAMED.search(text.lower())) and (named[2] or named[3]) in MONTHS:
        parts = {
            "day": int(named[1] or named[4]),
            "month": MONTHS.index(named[2] or named[3]) + 1,
            "year": int(named[5]),
        }
    else:
        return None
    if parts["year"] < 100:
        parts["year"] += 2000 if parts["year"] < 70 else 1900
    try:
        return date(**parts)
    except ValueError:
        return None
