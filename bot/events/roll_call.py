"""Before a live event with a set time, finds out who has come. Only they are seated."""

from bot.records.event import Event, EventNews, Presence, RollCall, Stage
from bot.records.pace import MINUTE, Pace
from bot.records.people import Span
from bot.time.calendar import Calendar

NOTICE = 15 * MINUTE
LEAST_TO_ANSWER = 5 * MINUTE
_LONGEST_HOLD = 10 * MINUTE
"""How long past the start it waits for Discord to take the ping."""


def is_needed(event: Event) -> bool:
    return event.stage is Stage.GATHERING and event.pace is Pace.LIVE and bool(event.starts_at)


def keep(event: Event, start: int, now: int) -> None:
    """Open it when its time has come. The answers hold only for the start that they were to."""
    if event.roll_call and event.roll_call.start != start:
        event.roll_call = None
    if not event.roll_call and start - NOTICE <= now:
        event.roll_call = RollCall(start=start, since=now)
        event.untold |= dict.fromkeys(event.present, EventNews.ROLL_CALL)
    if call := event.roll_call:
        is_unheard = EventNews.ROLL_CALL in event.untold.values()
        call.since = min(now, start + _LONGEST_HOLD if is_unheard else call.since)


def is_complete(event: Event) -> bool:
    return event.roll_call is not None and {*event.present} <= {*event.roll_call.here}


def ends_at(event: Event, call: RollCall, outages: list[Span]) -> int:
    """At the start, unless someone has had too little time to answer."""
    if is_complete(event):
        return call.start
    return max(call.start, Calendar(outages).after(call.since, LEAST_TO_ANSWER))


def answer(event: Event, number: int) -> None:
    if event.roll_call and number not in event.roll_call.here:
        event.roll_call.here.append(number)
        event.untold.pop(number, None)


def close(event: Event) -> None:
    if call := event.roll_call:
        for number in event.present:
            if number not in call.here:
                event.entrants[number].presence = Presence.ABSENT
        event.roll_call = None
