"""Reads an absence: its end, its start, or both."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product
from typing import NamedTuple

from cogs.kit.typed import understood
from cogs.when.grammar import ROLES, UNITS, Facts, parses
from cogs.when.moments import DAY_FACTS, Moment, moments, unreadable
from cogs.when.quiet_hours import moment_text
from cogs.when.time_words import Words, plain, words_in
from locales import _

_SEPARATOR = r"-+|{until}|{through}|{to}|(?={back})|(?={for})"
_DAY_ALONE = r"(?P<before>\D*?)(?P<day>[0-9]{1,2})\.?(?P<after>( \D*)?)"
_DATE_WITH_DASHES = re.compile(r"[0-9]+-[0-9a-z]+-[0-9]+")
_OFFICE_HOURS = 9
"""A return "at 9", or at 10 or 11, is in the morning."""


class Absence(NamedTuple):
    start: datetime | None
    """None if it begins at once."""
    end: datetime | None
    """The return. None if the text gives only a start."""


def read_absence(text: str, now: datetime) -> list[Absence]:
    """All that `text` may mean in the zone of `now`.

    A day by itself is the day of the return. The last day of a range is spent away.
    """
    words, typed = words_in(understood()), plain(text)
    found = [absence for facts in parses(typed, words) for absence in _single(facts, now)]
    for first, last in _splits(typed, words):
        found += _ranges(first, last, now)
    if not found:
        # Translators: Examples of absences that people can type.
        raise unreadable(text, "`, `".join([_("until Monday"), _("15-19 March"), _("3 days")]))
    return [
        *dict.fromkeys(
            Absence(a.start if a.start and a.start > now else None, a.end) for a in found
        )
    ]


def absence_text(absence: Absence) -> str:
    """In words that are read back as that absence."""
    start, end = (moment and moment_text(moment) for moment in absence)
    if start and end:
        return f"{start} – {end}"
    return _("From {moment}", moment=start) if start else _("Until {moment}", moment=end)


def _single(facts: Facts, now: datetime) -> Iterator[Absence]:
    says, is_length = facts.keys() & ROLES, bool(facts.keys() & UNITS)
    is_end = bool(says & {"until", "back"})
    if "from" in says and "back" not in says:
        if says <= {"from", "away"}:
            yield from (Absence(moment.at, None) for moment in moments(facts, now))
        return
    if "after" in says and not is_end and ("away" in says or not is_length):
        return  # It may be the start as well as the end.
    for at, ends in _returns(facts, now):
        is_period = ends - at > timedelta(hours=25)
        if says & {"including", "after"} or at <= now < ends:
            yield Absence(None, ends)
        elif is_length and "away" in says and "is_ahead" in facts and not is_end:
            yield from (Absence(at, None), Absence(None, at))
        elif is_end or at == ends:
            yield Absence(None, at)
        elif "all" in says or facts.get("period") == "weekend" or (is_period and "away" in says):
            yield Absence(at, ends)
        elif is_period or "away" in says:
            yield from (Absence(at, ends), Absence(None, at))
        else:
            yield Absence(None, at)


def _returns(facts: Facts, now: datetime) -> list[Moment]:
    found = moments(facts, now)
    if facts.get("may_be_evening") and facts["clock"][0] >= _OFFICE_HOURS and "part" not in facts:
        return [m for m in moments(facts | {"may_be_evening": False}, now) if m.at > now] or found
    return found


def _splits(text: str, words: Words) -> Iterator[tuple[Facts, Facts]]:
    """The facts of a start and of an end, for each way to cut the text in two."""
    cuts = [*words.pattern(_SEPARATOR).finditer(text)]
    if between := words.pattern("{between}").search(text):
        text = text[: between.start()] + " " * len(between[0]) + text[between.end() :]
        cuts = [*words.pattern("{and}").finditer(text)]
    dates = [range(*date.span()) for date in _DATE_WITH_DASHES.finditer(text)]
    for cut in cuts:
        if not any(cut.start() in date for date in dates):
            sides = _side(text[: cut.start()], words), _side(text[cut.end() :], words)
            yield from product(*sides)
    # As in "two weeks from Monday".
    for cut in words.pattern("{from}").finditer(text):
        lengths = [f for f in _side(text[: cut.start()], words) if f.keys() & UNITS]
        starts = [f for f in _side(text[cut.end() :], words) if f.get("offset") != 0]
        starts = [start for start in starts if not start.keys() & UNITS]
        yield from product(starts, (length | {"came_first": True} for length in lengths))


def _side(text: str, words: Words) -> list[Facts]:
    """In a range, a number by itself is a day of the month."""
    text = " ".join(text.split())
    found = parses(text, words)
    if alone := re.fullmatch(_DAY_ALONE, text):
        around = parses(f"{alone['before']}1st{alone['after']}", words)
        day = {"day": int(alone["day"]), "is_bare": True}
        found += [f | day for f in around if f.keys() - ROLES == {"day"}]
    return [facts for facts in found if facts.keys() - ROLES]


def _ranges(first: Facts, last: Facts, now: datetime) -> list[Absence]:
    if first.keys() & ROLES - {"from", "away"} or last.keys() & {"from", "after"}:
        return []
    if ("is_bare" in first and "day" not in last) or ("is_bare" in last and "day" not in first):
        return []
    if last.keys() & UNITS and not last.keys() & {"within", "came_first"}:
        return []
    if "clock" not in first and not last.keys() & {*DAY_FACTS, *UNITS}:
        return []  # French "samedi à 19h" is one moment.
    if "may_be_day" in last and "day" in first:
        return []
    if "day" in first and "day" in last and "month" in last and "month" not in first:
        month = (last["month"] - 1 - (first["day"] > last["day"])) % 12 + 1
        first = first | {"month": month}
    if "day" not in first:
        if "may_be_day" in first and "day" in last:
            return []  # As in "Monday 15 to Friday 19".
        # "Thursday to Friday next week" may be two days, or nine.
        week = {name: last[name] for name in ("period", "next") if name in last}
        firsts = [first, week | first] if "weekday" in first and "period" in week else [first]
        # A weekday that is today's may mean today.
        since = [now - timedelta(days=1), now] if first.keys() - ROLES == {"weekday"} else [now]
        return [a for f, day in product(firsts, since) for a in _spans(f, last, day, now)]
    # A range of dates may have begun already.
    for weeks_ago in range(4, -1, -1):
        found = _spans(first, last, now - timedelta(weeks=weeks_ago), now)
        if weeks_ago and "weekday" in first:
            found = [
                a for a in found if a.start and a.start.day == first["day"] and len(found) == 1
            ]
        if found and all(absence.end and absence.end > now for absence in found):
            break
    return found


def _spans(first: Facts, last: Facts, since: datetime, now: datetime) -> list[Absence]:
    """The end is the next such after the start, unless it counts from today, as "tomorrow" does."""
    is_from_today = last.keys() & {"offset", "period", "edge", "hence"} or (
        "next" in last and not last.keys() & UNITS
    )
    is_from_today = is_from_today or ("back" in last and last.keys() & UNITS)
    found = []
    for start in moments(first, since):
        for end in moments(last, now if is_from_today else start.at):
            # "From now until Friday" is no range of days.
            is_return = "back" in last or (first.keys() & UNITS and "including" not in last)
            returns = end.at if is_return else end.ends
            if returns > start.at:
                found.append(Absence(start.at, returns))
                if "came_first" in last and "within" not in last:
                    found.append(Absence(None, returns))
    return found
