"""Going away and coming back, and how long a table waits for someone who is away."""

from bot.records.pace import DAY
from bot.records.people import Person, Span
from bot.time.calendar import Calendar
from bot.time.clocks import MEMORY

LONGEST = 90 * DAY
LONGEST_WAIT = 7 * DAY
"""How long a table waits for someone who is away before they count as overdue."""


class AlreadyPast(Exception):
    pass


class TooLong(Exception):
    def __init__(self, latest: int) -> None:
        self.latest = latest


def go_away(person: Person, now: int, until: int) -> None:
    """Lengthening an absence does not get round the limit: it counts from the start."""
    absence = person.absence(now)
    if until <= now:
        raise AlreadyPast
    if until > (latest := (absence.start if absence else now) + LONGEST):
        raise TooLong(latest)
    set_return(person, now, until)


def set_return(person: Person, now: int, until: int) -> None:
    """Begin an absence, or move the end of the present one: to `now`, to end it."""
    absence = person.absence(now)
    start = absence.start if absence else now
    person.away = [span for span in person.away if now - MEMORY < span.end <= now]
    if until > start:
        person.away.append(Span(start, until))


def patience_ends(person: Person, since: int, running: Calendar | None = None) -> int | None:
    """For a turn that began at `since`. Its absences add up, so short ones cannot stall a game."""
    left, running = LONGEST_WAIT, running or Calendar()
    for start, end in person.away:
        if end > since:
            if (moment := running.after(start, left)) < end:
                return moment
            left = max(0, left - running.between(start, end))
    return None
