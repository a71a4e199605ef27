"""Works out which moments the facts of a typed text stand for."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import product
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from bot.time.calendar import zone_named
from cogs.kit.text import literal
from cogs.kit.typed import understood
from cogs.when.grammar import ROLES, UNITS, Facts, parses
from cogs.when.time_words import plain, words_in
from locales import _
from rules.contract import Refusal

DAY_FACTS = {"offset", "weekday", "day", "month", "year", "period", "edge"}
_DAY = timedelta(days=1)
_PART_ENDS = {0: 12, 12: 18, 18: 24}
_FRIDAY, _SATURDAY = 4, 5


class Moment(NamedTuple):
    at: datetime
    ends: datetime
    """Later than `at` if the text names a part of a day, a day, a week or the like."""

    @property
    def is_exact(self) -> bool:
        return self.at == self.ends


def read_start(text: str, now: datetime) -> list[Moment]:
    """All that `text` may mean, in the zone of `now`. What is left out gives the next such."""
    found = [
        moment
        for facts in parses(plain(text), words_in(understood()))
        if facts.keys() & ROLES <= {"from"}
        for moment in moments(facts, now)
    ]
    if not found:
        # Translators: Two examples that people can type: a moment, and a length of time.
        raise unreadable(text, "`, `".join([_("Monday 18:00"), "2027-01-05", _("3 days")]))
    return [*dict.fromkeys(found)]


def unreadable(text: str, example: str) -> Refusal:
    return words_in(understood()).unknown_in(text, example) or Refusal(
        "I cannot read **{text}** as a date. Try something like `{example}`.",
        text=literal(text),
        example=example,
    )


def moments(facts: Facts, now: datetime) -> list[Moment]:
    """An hour that may be morning or evening is both, unless only one of them is still to come."""
    ways = [facts]
    if facts.get("may_be_evening") and "part" not in facts:
        hour, minute = facts["clock"]
        ways.append(facts | {"clock": (hour + 12, minute)})
    found = []
    for way in ways:
        with suppress(ValueError, ArithmeticError):  # There is no such day.
            found += [
                Moment(*(at.astimezone(now.tzinfo) for at in moment))
                for moment in _moments(way, now)
            ]
    return ([moment for moment in found if moment.at > now] or found) if ways[1:] else found


def _moments(facts: Facts, now: datetime) -> Iterator[Moment]:
    lengths = {unit: facts[unit] for unit in UNITS if unit in facts}
    named = facts.keys() & DAY_FACTS
    needs = {"needs_day": named - {"month"}, "needs_clock": "clock" in facts}
    needs["needs_part"] = "part" in facts
    if not all(is_met for need, is_met in needs.items() if need in facts):
        return
    if "stamp" in facts:
        if facts.keys() - ROLES == {"stamp"}:
            yield _exactly(datetime.fromtimestamp(facts["stamp"], UTC))
    elif lengths:
        if not named and facts.get("next", 1) == 1:
            yield from _after(lengths, facts, now)
    elif "hence" in facts:
        return
    elif "period" in facts or (named - {"year", "edge"} == {"month"}):
        yield from _in_a_period(facts, now)
    elif not facts.keys() & {"within", "edge"} and ("next" not in facts or named == {"weekday"}):
        yield from _on_a_day(facts, now)


def _after(lengths: dict[str, float], facts: Facts, now: datetime) -> Iterator[Moment]:
    """Across a change of the clocks, a day ends at the same time of day, and an hour is an hour."""
    years, months, fortnights, weeks, days, hours, minutes = (lengths.get(u, 0) for u in UNITS)
    days += 7 * weeks + 14 * fortnights
    day = now + relativedelta(months=12 * years + months, days=int(days))  # type: ignore[arg-type]
    rest = timedelta(days=days % 1, hours=hours, minutes=minutes)
    if not facts.keys() & {"clock", "part"}:
        yield _exactly(day.astimezone(UTC) + rest)
    elif not rest:
        yield _at(day.date(), facts, now)


def _in_a_period(facts: Facts, now: datetime) -> Iterator[Moment]:
    """A week, a weekend, a month or a year: all of it, or the day of it that is named."""
    named = facts.keys() & DAY_FACTS - {"period"}
    for first, last in _periods(facts, now):
        days = [first + step * _DAY for step in range((last - first).days + 1)]
        if facts.get("period") not in ("weeks", "weekend") and named == {"day"}:
            days = [day for day in days if day.day == facts["day"]]
        elif facts.get("period") in ("weeks", "weekend") and named == {"weekday"}:
            days = [day for day in days if day.weekday() == facts["weekday"]]
        elif "period" in facts and named - {"edge"}:
            return
        elif "edge" in facts:
            edges = {"start": [first], "middle": [days[len(days) // 2 - 1]], "end": [last]}
            if len(days) == 7:  # To some, a week ends on Friday.
                edges["end"].insert(0, days[_FRIDAY])
            days = edges[facts["edge"]]
        elif facts.get("period") != "weekend" or not facts.keys() & {"clock", "part"}:
            if not facts.keys() & {"clock", "part"}:
                yield Moment(_at(first, facts, now).at, _at(last, facts, now).ends)
            continue
        yield from (_at(day, facts, now) for day in days)


def _periods(facts: Facts, now: datetime) -> list[tuple[date, date]]:
    """The first and last day of each that may be meant."""
    today, ahead = now.date(), facts.get("next", 0)
    monday = today - today.weekday() * _DAY
    match facts.get("period"):
        case None:
            firsts = _dates(facts, today)
            first = next((day for day in firsts if day >= today.replace(day=1)), firsts[0])
            return [(first, first + relativedelta(day=31))] if ahead < 2 else []
        case "weekend":
            # Before this one has begun, some mean it by "next" and some the one after.
            weeks = [ahead - 1, ahead] if ahead and today.weekday() < _SATURDAY else [ahead]
            firsts = [monday + timedelta(weeks=week, days=_SATURDAY) for week in weeks]
            return [(first, first + _DAY) for first in firsts]
        case _ if not facts.keys() & {"next", "edge", "all"}:
            return []
        case "weeks":
            first = monday + timedelta(weeks=ahead)
            return [(first, first + 6 * _DAY)]
        case "months":
            first = today + relativedelta(months=ahead, day=1)
            return [(first, first + relativedelta(day=31))]
    return [(date(today.year + ahead, 1, 1), date(today.year + ahead, 12, 31))]


def _on_a_day(facts: Facts, now: datetime) -> Iterator[Moment]:
    today = now.astimezone(_zone_of(facts, now)).date()
    weekday = facts.get("weekday")

    def first_of(days: Iterable[date]) -> Moment:
        moments = [_at(day, facts, now) for day in days]
        if not moments:
            raise ValueError
        return next((moment for moment in moments if moment.at > now), moments[0])

    def days_from(start: date, count: int) -> list[date]:
        days = (start + timedelta(days=step) for step in range(count))
        return [day for day in days if weekday in (None, day.weekday())]

    if facts.keys() & {"offset", "day", "month"}:
        if "offset" in facts and facts.keys() & {"day", "month"}:
            return
        if weekday is not None and not facts.keys() & {"offset", "day"}:
            return
        days = _dates(facts, today)
        moment = first_of(days)
        day = next(day for day in days if _at(day, facts, now) == moment)
        if weekday in (None, day.weekday()):
            yield moment
        elif not _fits_swapped(facts, today):  # A weekday that contradicts its date is a question.
            yield moment
            yield first_of(days_from(day - timedelta(days=3), 14))
    elif weekday is not None and "next" in facts:
        # In the rest of this week, some mean this one and some the one after.
        soonest, later = days_from(today + timedelta(days=1, weeks=facts["next"] - 1), 14)
        yield _at(soonest, facts, now)
        if weekday > today.weekday():
            yield _at(later, facts, now)
    elif facts.keys() & {"weekday", "clock", "part"}:
        yield first_of(days_from(today, 8))


def _dates(facts: Facts, today: date) -> list[date]:
    """Those that have the day, month and year which are given, from this month's on."""
    if "offset" in facts:
        return [today + timedelta(days=facts["offset"])]
    years = [facts["year"]] if "year" in facts else [today.year, today.year + 1]
    found = []
    for year, month in product(years, [facts["month"]] if "month" in facts else range(1, 13)):
        with suppress(ValueError):
            found.append(date(year, month, facts.get("day", 1)))
    return found


def _fits_swapped(facts: Facts, today: date) -> bool:
    """In "Sat 2/1", the weekday says which number is the day."""
    if not facts.get("may_swap"):
        return False
    swapped = _dates(facts | {"day": facts["month"], "month": facts["day"]}, today)
    return [day.weekday() for day in swapped if day >= today][:1] == [facts["weekday"]]


def _at(day: date, facts: Facts, now: datetime) -> Moment:
    part = facts.get("part")
    hour, minute = facts.get("clock", (part or 0, 0))
    if part is not None and "clock" in facts:
        if part and 0 < hour <= 12 and not facts.get("is_fixed"):
            hour = 12 if (part, hour) == (12, 12) else hour + 12
        if not {0: 0, 12: 12, 18: 16}[part] <= hour <= {0: 12, 12: 19, 18: 24}[part]:
            raise ValueError
    start = datetime.combine(day, time(), _zone_of(facts, now))
    at = start + timedelta(hours=hour, minutes=minute)
    if "clock" in facts:
        return _exactly(at)
    return Moment(at, start + timedelta(hours=24 if part is None else _PART_ENDS[part]))


def _exactly(at: datetime) -> Moment:
    return Moment(at, at)


def _zone_of(facts: Facts, now: datetime) -> tzinfo | None:
    return zone_named(facts["zone"]) if "zone" in facts else now.tzinfo
