"""The organiser moves an event's start, or skips one of its nights."""

from bot.events import nights
from bot.events.actions import FURTHEST_START, Official, may_start_at, require_organiser
from bot.events.service import LoadedEvent
from bot.records.event import Event, EventNews, Stage
from bot.records.pace import DAY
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
    if to != (event.put_off_to or event.starts_at):
        event.times_moved += 1
        others = (n for n in event.present if event.entrants[n].user_id != official.user_id)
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
