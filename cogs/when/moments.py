"""Reads a moment. Every way to take the words is tried, and each word must be used."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from dateutil.relativedelta import relativedelta

from bot.time.calendar import zone_named
from cogs.kit.text import literal
from cogs.kit.typed import UnknownWord, understood
from cogs.when.time_words import Words, plain, words_in
from cogs.when.zones import zones_called
from locales import ENGLISH, _, language, locale
from rules.contract import Refusal

_Facts: TypeAlias = dict[str, Any]
_Rule: TypeAlias = Callable[[re.Match[str], Words, _Facts], Iterable[_Facts]]

_UNITS = ("years", "months", "fortnights", "weeks", "days", "hours", "minutes")
_DAY_FACTS = {"offset", "weekday", "day", "month", "year"}


class Moment(NamedTuple):
    at: datetime
    is_exact: bool
    """If not, it is the start of a day, or of a part of one."""


def read_moment(text: str, now: datetime) -> list[Moment]:
    """All that `text` may mean, in the zone of `now`. What is left out gives the next such."""
    words, found = words_in(understood()), dict[datetime, Moment]()
    for facts in _parses(plain(text), words):
        with suppress(ValueError, ArithmeticError):  # There is no such day.
            for moment in _moments(facts, now):
                found.setdefault(moment.at, moment._replace(at=moment.at.astimezone(now.tzinfo)))
    if not found:
        raise Refusal(
            "I cannot read **{text}** as a date. Try something like `{example}`.",
            text=literal(text),
            example=_example(),
        )
    return [*found.values()]


def _example() -> str:
    # Translators: Two examples that people can type: a moment, and a length of time.
    return "`, `".join([_("Monday 18:00"), "2027-01-05", _("3 days")])


def _parses(text: str, words: Words) -> list[_Facts]:
    """From left to right, with the facts that each way has gathered at each position."""
    chart: dict[int, list[_Facts]] = {0: [{}]}
    for at in range(len(text)):
        if at not in chart:
            continue
        for template, rule in _RULES:
            if match := words.pattern(template).match(text, at):
                end = match.end() + text.startswith(" ", match.end())
                for facts in chart[at]:
                    for new in rule(match, words, facts):
                        if not new.keys() & facts.keys() and facts | new not in chart.get(end, ()):
                            chart.setdefault(end, []).append(facts | new)
    if len(text) not in chart:
        for word in re.findall(r"[^\W\d]+|[^\w\s.,:/+-]", text[max(chart) :]):
            if not words.knows(word) and word not in ("am", "pm", "utc", "gmt"):
                raise UnknownWord(word, _example())
    return chart.get(len(text), [])


def _named(kind: str, fact: str) -> _Rule:
    return lambda match, words, _facts: ({fact: v} for v in words.values(kind, match[kind]))


def _constant(**facts: object) -> _Rule:
    return lambda *_given: [facts]


def _length(match: re.Match[str], words: Words, facts: _Facts) -> Iterator[_Facts]:
    said = match.groupdict()
    amounts: list[Any] = [1]
    if said.get("figure"):
        amounts = [float(said["figure"].replace(",", "."))]
    elif said.get("number"):
        amounts = words.values("number", said["number"])
    for amount, unit in product(amounts, words.values("unit", match["unit"])):
        # The larger unit comes first, so the "m" of "1h30m" is no month.
        if not facts.keys() & _UNITS[_UNITS.index(str(unit)) :]:
            yield {str(unit): amount + (0.5 if said.get("and_half") else 0)}


def _minutes_after_hours(match: re.Match[str], _words: Words, facts: _Facts) -> Iterator[_Facts]:
    if [*facts][-1:] == ["hours"]:
        yield {"minutes": int(match[0])}


def _clock(match: re.Match[str], _words: Words, facts: _Facts) -> Iterator[_Facts]:
    said = match.groupdict()
    hour, minute, half = int(match["h"]), int(said.get("m") or 0), said.get("half")
    if half and 1 <= hour <= 12:
        yield {"clock": (hour % 12 + 12 * (half == "p"), minute), "is_fixed": True}
    elif not half and (hour, minute) <= (24, 0):
        yield {"clock": (hour, minute)}


def _marked_clock(match: re.Match[str], words: Words, facts: _Facts) -> Iterable[_Facts]:
    """To someone who speaks English, "18h" alone is a length of time."""
    is_bare = match["oclock"].startswith("h") and not match["m"] and not facts.keys() - {*_UNITS}
    found = _clock(match, words, facts)
    return ({**f, "needs_day": True} for f in found) if is_bare and language() == ENGLISH else found


def _bare_hour(match: re.Match[str], words: Words, facts: _Facts) -> Iterable[_Facts]:
    """Only where it cannot be a day."""
    follows_day = "offset" in facts or "part" in facts or {"day", "month"} <= facts.keys()
    return _clock(match, words, facts) if follows_day else ()


def _after_weekday(match: re.Match[str], words: Words, facts: _Facts) -> Iterable[_Facts]:
    """A number after a weekday is a question: the 18th, or at 18:00?"""
    if [*facts][-1:] != ["weekday"] or match.end() < len(match.string):
        return ()
    return [{"day": int(match["h"])}, *_clock(match, words, facts)]


def _spelt_clock(match: re.Match[str], words: Words, _facts: _Facts) -> Iterable[_Facts]:
    hours = [hour for hour in words.values("number", match["number"]) if isinstance(hour, int)]
    return ({"clock": (hour, 0)} for hour in hours if match["oclock"] not in ("h", "hrs"))


def _day_of_month(match: re.Match[str], words: Words, _facts: _Facts) -> Iterator[_Facts]:
    said = match.groupdict()
    if said.get("month"):
        yield from (
            {"day": int(said["d"]), "month": m} for m in words.values("month", said["month"])
        )
    else:
        yield {"day": int(said["d"])}


def _figures(match: re.Match[str], _words: Words, _facts: _Facts) -> Iterator[_Facts]:
    """Day and month either way round, unless it is written as the person's language does it."""
    one, other = int(match["one"]), int(match["other"])
    orders, usual = [(one, other), (other, one)], locale().date_formats["short"].pattern
    if language() != ENGLISH and match["sign"] in usual and max(one, other) <= 12:
        orders = orders[:1] if usual.index("d") < usual.index("M") else orders[1:]
    year = {"year": 2000 + int(match["y"][-2:])} if match["y"] else {}
    return ({"day": d, "month": m, "may_swap": len(orders) > 1, **year} for d, m in orders)


def _year(match: re.Match[str], _words: Words, facts: _Facts) -> Iterator[_Facts]:
    if "month" in facts and (len(match[0]) == 4 or "day" in facts):
        yield {"year": int(match[0]) + (2000 if len(match[0]) == 2 else 0)}


def _zone(match: re.Match[str], _words: Words, facts: _Facts) -> Iterable[_Facts]:
    """In "10:00-12:00" the end of a range looks like an offset, which only ISO dates may have."""
    is_iso = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}t[0-9:]+$", match.string[: match.start()])
    if "clock" not in facts or (match[0].startswith("-") and not is_iso):
        return ()
    return ({"zone": zone} for zone in zones_called(match[0]))


_HOUR = r"(?P<h>[0-9]{1,2})"
_MINUTE = r"(?P<m>[0-5][0-9])"
_ENDS = r"(?![0-9])"
_RULES: list[tuple[str, _Rule]] = [
    (r"[,;!()]|\.(?![0-9])|{polite}|{filler}(?= ?\w)", _constant()),
    (r"{within}(?= ?\w)", _constant(within=True)),
    (r"{hence}", _constant(hence=True)),
    (r"{next}", _constant(next=True)),
    (r"<t:([0-9]{1,11})(:[a-z])?>", lambda match, *_: [{"stamp": int(match[1])}]),
    (r"(?:(?P<figure>[0-9]{1,4}([.,][0-9]{1,2})?)|{number}) ?{unit}", _length),
    (r"(?:(?P<figure>[0-9]{1,4})|{number}) ?{unit} {and_half}", _length),
    (r"(?:(?P<figure>[0-9]{1,4})|{number}) {and_half} {unit}", _length),
    (r"{next} {unit}", _length),
    (r"{unit} {next}", _length),
    (r"(?<=h)[0-5][0-9]" + _ENDS, _minutes_after_hours),
    (r"{day}", _named("day", "offset")),
    (r"{weekday}", _named("weekday", "weekday")),
    (r"{month}", _named("month", "month")),
    (r"{part}", _named("part", "part")),
    (r"{tonight}", _constant(offset=0, part=18)),
    (
        r"({at} ?)?{hour}",
        lambda m, words, _: ({"clock": (h, 0)} for h in words.values("hour", m["hour"])),
    ),
    (
        r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})(t(?=[0-9])|(?![0-9]))",
        lambda m, *_: [{"year": int(m[1]), "month": int(m[2]), "day": int(m[3])}],
    ),
    (
        r"(?P<one>[0-9]{1,2})(?P<sign>[-./]) ?(?P<other>[0-9]{1,2})"
        r"((?P=sign) ?(?P<y>(20)?[0-9]{2})(?![0-9:h]| ?[^\W\d]*(uhr|[ap]m)))?" + _ENDS,
        _figures,
    ),
    (
        r"(?P<one>[0-9]{1,2})(?P<sign>\.) ?(?P<other>[0-9]{1,2})\. (?P<y>)(?=[0-9]{1,2}\b)",
        _figures,
    ),
    (r"(?P<d>[0-9]{1,2})(\.|{th})?( {filler})?[ -]?{month}(-(?=[0-9]{4}))?", _day_of_month),
    (r"{month}\.?( {the})? ?(?P<d>[0-9]{1,2})({th}|(?![0-9:]))", _day_of_month),
    (r"(?P<d>[0-9]{1,2}){th}", _day_of_month),
    (_HOUR + r"(?![0-9]|[.:/-] ?[0-9])", _after_weekday),
    (r"({at} )?{number} {oclock}", _spelt_clock),
    (r"{the} (?P<d>[0-9]{1,2})" + _ENDS + r"(?![.:/-]? ?[0-9])", _day_of_month),
    (r"([0-9]{4}|2[5-9]|3[0-9])" + _ENDS, _year),
    (r"({at} ?)?" + _HOUR + rf"([:.]{_MINUTE})? ?(?P<half>[ap])\.?m\b\.?", _clock),
    (r"({at} ?)?" + _HOUR + rf"[:.]{_MINUTE}(:00)?{_ENDS}( ?{{oclock}}|(?!\.[0-9 ]|\.$))", _clock),
    (_HOUR + rf" ?{{oclock}}( ?{_MINUTE}{_ENDS})?", _marked_clock),
    (r"{at} ?" + _HOUR + rf"( ?{{oclock}} ?)?{_MINUTE}?{_ENDS}", _clock),
    (r"{at} ?" + _HOUR + r" ?{oclock}", _clock),
    (_HOUR + _ENDS + r"(?![.:/-][0-9])", _bare_hour),
    (r"(utc|gmt)? ?[-+] ?[0-9]{1,2}([:.]?[0-9]{2})?|[a-z]+(/[a-z_-]+)*(?![^\W\d])", _zone),
]


def _moments(facts: _Facts, now: datetime) -> Iterator[Moment]:
    lengths = {unit: facts[unit] for unit in _UNITS if unit in facts}
    named = facts.keys() & _DAY_FACTS
    if "stamp" in facts:
        if len(facts) == 1:
            yield Moment(datetime.fromtimestamp(facts["stamp"], UTC), True)
    elif "needs_day" in facts and not named:
        return
    elif lengths:
        if not named and "next" not in facts:
            yield from _after(lengths, facts, now)
    elif "hence" in facts or ("within" in facts and (named - {"year"}) != {"month"}):
        return
    elif "next" not in facts or named in ({"weekday"}, {"month"}):
        yield from _on_a_day(facts, now)


def _after(lengths: dict[str, float], facts: _Facts, now: datetime) -> Iterator[Moment]:
    """Across a change of the clocks, a day ends at the same time of day, and an hour is an hour."""
    years, months, fortnights, weeks, days, hours, minutes = (lengths.get(u, 0) for u in _UNITS)
    days += 7 * weeks + 14 * fortnights
    day = now + relativedelta(months=12 * years + months, days=int(days))  # type: ignore[arg-type]
    rest = timedelta(days=days % 1, hours=hours, minutes=minutes)
    if not facts.keys() & {"clock", "part"}:
        yield Moment(day.astimezone(UTC) + rest, True)
    elif not rest:
        yield _at(day.date(), facts, now)


def _on_a_day(facts: _Facts, now: datetime) -> Iterator[Moment]:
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
        soonest, later = days_from(today + timedelta(days=1), 14)
        yield _at(soonest, facts, now)
        if weekday > today.weekday():
            yield _at(later, facts, now)
    elif facts.keys() & {"weekday", "clock", "part"}:
        yield first_of(days_from(today, 8))


def _dates(facts: _Facts, today: date) -> list[date]:
    """Those that have the day, month and year which are given, from this month's on."""
    if "offset" in facts:
        return [today + timedelta(days=facts["offset"])]
    years = [facts["year"]] if "year" in facts else [today.year, today.year + 1]
    found = []
    for year, month in product(years, [facts["month"]] if "month" in facts else range(1, 13)):
        with suppress(ValueError):
            found.append(date(year, month, facts.get("day", 1)))
    return found


def _fits_swapped(facts: _Facts, today: date) -> bool:
    """In "Sat 2/1", the weekday says which number is the day."""
    if not facts.get("may_swap"):
        return False
    swapped = _dates(facts | {"day": facts["month"], "month": facts["day"]}, today)
    return [day.weekday() for day in swapped if day >= today][:1] == [facts["weekday"]]


def _at(day: date, facts: _Facts, now: datetime) -> Moment:
    part = facts.get("part")
    hour, minute = facts.get("clock", (part or 0, 0))
    if part is not None and "clock" in facts:
        if part and 0 < hour <= 12 and not facts.get("is_fixed"):
            hour = 12 if (part, hour) == (12, 12) else hour + 12
        if not {0: 0, 12: 12, 18: 16}[part] <= hour <= {0: 12, 12: 19, 18: 24}[part]:
            raise ValueError
    start = datetime.combine(day, time(), _zone_of(facts, now))
    return Moment(start + timedelta(hours=hour, minutes=minute), "clock" in facts)


def _zone_of(facts: _Facts, now: datetime) -> tzinfo | None:
    return zone_named(facts["zone"]) if "zone" in facts else now.tzinfo
