"""Reads quiet hours, and the date of a return, as people type them."""

import re
from datetime import UTC, datetime, time, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.records.people import Span
from cogs.kit.text import literal
from rules.contract import Refusal

MOST_QUIET_HOURS = 12

_DAY = 24 * 60
_RANGE = re.compile(r"(?:from|between)?(.+?)(?:[-‐‑–—−~]+|to|until|till|and)(.+)")
_CLOCK = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?(?:h|([ap])\.?m?\.?)?")
_NAMED_HOURS = {"midnight": 0, "noon": 12 * 60, "midday": 12 * 60}
_NUMBERS = {"a": 1, "an": 1, "next": 1} | {
    word: number
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_LENGTH = re.compile(
    rf"([0-9]{{1,4}}|{'|'.join(_NUMBERS)}) ?"
    r"(h|hrs?|hours?|d|days?|w|wks?|weeks?|months?)(?![a-z])(?:,? (?:and )?)?"
)
_FIGURES = re.compile(r"([0-9]{1,2})[-./]([0-9]{1,2})(?:[-./](?:20)?([0-9]{2})|\.)?( .*)?")
_DATE_WAYS = "Write a date (`2027-01-05`, `5 Jan`, `Monday`) or a length of time (`3 days`)."


def read_hours(text: str) -> Span:
    """A value for `Person.quiet`, or a Refusal."""
    ends = _RANGE.fullmatch("".join(text.casefold().split()))
    start, end = map(_minutes, ends.groups()) if ends else (None, None)
    if start is None or end is None:
        raise Refusal(
            f"I cannot read **{literal(text)}** as quiet hours. "
            "Write a start and an end, such as `22-7`, `10pm-7am` or `22:30-07:00`."
        )
    if not 0 < (end - start) % _DAY <= MOST_QUIET_HOURS * 60:
        raise Refusal(
            f"I read that as {hours_text(Span(start, end))}, but quiet hours may last "
            f"{MOST_QUIET_HOURS} hours a day at most. Ten in the evening is `22` or `10pm`."
        )
    return Span(start, end)


def hours_text(quiet: Span) -> str:
    return "–".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in quiet)


def read_return(text: str, now: datetime) -> list[datetime]:
    """What `text` may mean in the zone of `now`: two moments if day and month could be swapped.

    A day means its start, and what is left out is filled in so as to give the next such moment.
    """
    words = " ".join(text.casefold().split())
    words = re.sub(r"^((back|until|till|to|for|in|on|the|this) )+", "", words)
    try:
        if words and not _LENGTH.sub("", words):
            return [_after(words, now)]
        return _dates(words.removeprefix("next "), now)
    except (ValueError, ArithmeticError):
        raise Refusal(f"I cannot read **{literal(text)}** as a date. {_DATE_WAYS}") from None


def _minutes(text: str) -> int | None:
    clock = _CLOCK.fullmatch(text)
    if clock is None:
        return _NAMED_HOURS.get(text)
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
    if half:
        return (hour % 12 + 12 * (half == "p")) * 60 + minute if 1 <= hour <= 12 else None
    return (hour * 60 + minute) % _DAY if (hour, minute) <= (24, 0) else None


def _after(words: str, now: datetime) -> datetime:
    """Across a change of the clocks, a day ends at the same time of day, and an hour is an hour."""
    counts = dict.fromkeys("mwdh", 0)
    for number, unit in _LENGTH.findall(words):
        counts[unit[0]] += _NUMBERS.get(number) or int(number)
    day = now + relativedelta(months=counts["m"], weeks=counts["w"], days=counts["d"])
    return (day.astimezone(UTC) + timedelta(hours=counts["h"])).astimezone(now.tzinfo)


def _dates(words: str, now: datetime) -> list[datetime]:
    if re.fullmatch(r"[0-9]{1,7}", words):
        raise ValueError("days, or a day of the month?")
    if re.search(r"[0-9] ?(hours?|m|minutes?|s|seconds?)\b", words):
        raise ValueError("dateutil would take this length of time for a time of day")
    today = datetime.combine(now.date(), time(), now.tzinfo)
    words = words.replace("tomorrow", f"{today + timedelta(days=1):%Y-%m-%d}")
    words = words.replace("today", f"{today:%Y-%m-%d}")
    return list(dict.fromkeys(_next(date, today, now) for date in _spelt_out(words)))


def _spelt_out(words: str) -> list[str]:
    """Leave dateutil nothing to guess: to it, 13/01 is January 2013."""
    if figures := _FIGURES.fullmatch(words):
        first, second = int(figures[1]), int(figures[2])
        rest = (f" 20{figures[3]}" if figures[3] else "") + (figures[4] or "")
        dates = [
            f"{day} {parser.parserinfo.MONTHS[month - 1][0]}{rest}"
            for day, month in ((first, second), (second, first))
            if 1 <= day <= 31 and 1 <= month <= 12
        ]
        if not dates:
            raise ValueError("no such day")
        return dates
    return [f"1 {words}" if parser.parserinfo().month(words) else words]


def _next(words: str, today: datetime, now: datetime) -> datetime:
    later = [relativedelta(days=1), relativedelta(months=1, day=1), relativedelta(years=1, day=1)]
    readings = []
    for default in (today, *(today + step for step in later)):
        try:
            read = parser.parse(words, default=default, tzinfos=_no_zone)
        except parser.ParserError:
            continue  # There may be a 29 February next year.
        readings.append(read.replace(tzinfo=now.tzinfo))
    if not readings:
        raise ValueError("not a date")
    return next((reading for reading in readings if reading > now), readings[0])


def _no_zone(name: str | None, offset: int | None) -> None:
    if name or offset is not None:
        raise ValueError("a date is read in the person's own zone")
