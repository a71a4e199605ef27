"""The organiser moves an event's start, or skips one of its nights."""

from bot.events import nights, roll_call
from bot.events.actions import FURTHEST_START, Official, may_start_at, require_organiser
from bot.events.service import LEAST_NOTICE, LoadedEvent
from bot.records.event import Event, EventNews, Stage
from bot.records.pace import DAY, HOUR
from bot.store import people
from rules.contract import Refusal

MOST_MOVES = 12
"""Of one event. Each pings all its entrants."""


def require_movable(event: Event, official: Official) -> None:
    require_organiser(event, official)
    if event.stage is not Stage.GATHERING:
        raise Refusal("This event has already begun.")
    if event.times_moved >= MOST_MOVES:
        raise Refusal(
            "An event can be moved {limit} times, and this one has been.", limit=MOST_MOVES
        )


async def move(loaded: LoadedEvent, official: Official, to: int, *, for_good: bool = False) -> None:
    """`for_good`, all of a series' nights take this weekday and hour, in the mover's zone."""
    event, series = loaded.event, loaded.event.series
    require_movable(event, official)
    if not may_start_at(to, loaded.now):
        raise Refusal("The start must be within the next {days} days.", days=FURTHEST_START // DAY)
    nights.check_rest(event, to)
    planned = event.put_off_to or event.starts_at
    others = [n for n in event.present if event.entrants[n].user_id != official.user_id]
    # Otherwise the organiser could call the roll while a rival sleeps.
    if others and roll_call.is_needed(event) and to < min(planned, loaded.now + LEAST_NOTICE):
        raise Refusal(
            "Others have joined, so an earlier start needs {hours} hours' notice.",
            hours=LEAST_NOTICE // HOUR,
        )
    if to != planned:
        event.times_moved += 1
        event.untold |= dict.fromkeys(others, EventNews.MOVED)
    if series and for_good:
        series.first_at = series.moved_from = 0
        series.zone = (await people.person(loaded.db, official.user_id)).zone
    elif series:
        nights.move(event, series, to)
    event.starts_at, event.put_off_to, event.moved_at = to, 0, loaded.now


async def skip(loaded: LoadedEvent, official: Official, starts_at: int) -> None:
    """Skip the night that has this start, so that a double tap skips only one."""
    event = loaded.event
    require_movable(event, official)
    if event.series and event.starts_at == starts_at:
        await move(loaded, official, nights.time_after(event, event.series, loaded.now))
