"""Going away and coming back, and how long a table waits for someone who is away."""

from bot.records.pace import DAY
from bot.records.people import Person, Span
from bot.time.calendar import Calendar
from bot.time.clocks import MEMORY

LONGEST = 90 * DAY
FURTHEST = 300 * DAY
"""Less than a year, so that a date which has just passed is not taken for next year's."""
LONGEST_WAIT = 7 * DAY
"""How long a table waits for someone who is away before they count as overdue."""


class AlreadyPast(Exception):
    pass


class TooLong(Exception):
    def __init__(self, latest: int) -> None:
        self.latest = latest


class TooFarAhead(Exception):
    pass


def go_away(person: Person, now: int, until: int, start: int = 0) -> Span:
    """Begin an absence or move its end; or, with a `start` to come, plan one in place of any other.

    One never begins in the past, where it would undo a lateness. Absences that touch become one,
    which is returned, so that the limits count from its first day.
    """
    if start > now + FURTHEST:
        raise TooFarAhead
    if until <= max(now, start):
        raise AlreadyPast
    present, planned = person.absence(now), person.planned_absence(now)
    if start > now:
        planned = Span(start, until)
    else:
        present = Span(present.start if present else now, until)
    if present and planned and planned.start <= present.end:
        present, planned = Span(present.start, max(present.end, planned.end)), None
    changed = planned if start > now and planned else present
    assert changed is not None
    if changed.end > changed.start + LONGEST:
        raise TooLong(changed.start + LONGEST)
    if start > now:
        person.planned_at[start] = now
    _store(person, now, present, planned)
    return changed


def come_back(person: Person, now: int) -> None:
    present = person.absence(now)
    _store(person, now, present and Span(present.start, now), person.planned_absence(now))


def drop_plan(person: Person, now: int) -> None:
    _store(person, now, person.absence(now), None)


def _store(person: Person, now: int, present: Span | None, planned: Span | None) -> None:
    past = [span for span in person.away if now - MEMORY < span.end <= now]
    person.away = [*past, *(span for span in (present, planned) if span and span.start < span.end)]
    starts = {span.start for span in person.away}
    person.planned_at = {start: at for start, at in person.planned_at.items() if start in starts}


def patience_ends(person: Person, since: int, running: Calendar | None = None) -> int | None:
    """For a turn that began at `since`. Its absences add up, so short ones cannot stall a game."""
    left, running = LONGEST_WAIT, running or Calendar()
    for start, end in person.away:
        if end > since:
            if (moment := running.after(start, left)) < end:
                return moment
            left = max(0, left - running.between(start, end))
    return None
