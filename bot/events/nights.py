"""A series of nights: when each is, and the one that follows."""

from datetime import timedelta

from msgspec.structs import replace

from bot.events import roll_call
from bot.events.sequel import sequel
from bot.records.event import Cut, Entrant, Event, Presence, Series, Stage
from bot.records.pace import HOUR, WEEK, Pace
from bot.time.calendar import local
from rules.contract import Refusal

MOST_MISSED = 3
"""In a row. After so many, a person is left out, and a series that nobody comes to stops."""
_LEAST_REST = 12 * HOUR


def usual_time(event: Event, series: Series, after: int) -> int:
    """The first that is later than a moment. Sums on a zoned time follow the wall clock."""
    first_at = _first_at(event, series)
    first, step = local(series.zone, first_at), timedelta(weeks=series.weeks)
    nights = (after - first_at) // (series.weeks * WEEK)
    times = (int((first + step * night).timestamp()) for night in range(nights, nights + 3))
    return next(at for at in times if at > after)


def time_after(event: Event, series: Series, now: int) -> int:
    """Of the next night. One that is held early still stands for its usual day."""
    return usual_time(event, series, max(series.moved_from or event.starts_at, now))


def move(event: Event, series: Series, to: int) -> None:
    """Move this night alone."""
    series.first_at = _first_at(event, series)
    is_usual = usual_time(event, series, to - 1) == to
    series.moved_from = 0 if is_usual else series.moved_from or event.starts_at
    event.starts_at = to


def keep_to_its_day(event: Event, series: Series, now: int) -> None:
    """Undoing a wrong clock may move a start to another weekday, or to a night that is played."""
    if series.played_for > now + series.weeks * WEEK:  # That time was itself a wrong one.
        series.played_for = 0
    is_off_its_day = usual_time(event, series, event.starts_at - 1) != event.starts_at
    is_played = event.starts_at <= series.played_for and not event.times_moved
    if not series.moved_from and (is_off_its_day or is_played):
        event.starts_at = usual_time(event, series, max(now, series.played_for))


def check_rest(event: Event, start: int) -> None:
    """Otherwise an organiser could begin night after night, to ping the regulars or drop them."""
    earliest = min(event.opened_at + _LEAST_REST, event.starts_at)
    if event.series and not event.series.is_first and start < earliest:
        raise Refusal(
            "A night begins {hours} hours after the last at the earliest. To play sooner, open "
            "another event.",
            hours=_LEAST_REST // HOUR,
        )


def is_called_off(event: Event) -> bool:
    """For good. Ending a night that has begun ends only that night."""
    return event.cut is Cut.UNREACHABLE or (event.cut is Cut.BY_HAND and not event.rounds)


def following(event: Event, series: Series, now: int) -> Event | None:
    has_come, was_played = event.pace is Pace.LIVE and event.present, event.stage is Stage.FINISHED
    empty_nights = 0 if has_come or was_played else series.empty_nights + 1
    if is_called_off(event) or empty_nights >= MOST_MISSED:
        return None
    series.next_at = time_after(event, series, now + roll_call.NOTICE)
    regulars = filter(None, map(_carried_over, event.entrants.values()))
    return replace(
        sequel(event, now, series.next_at, regulars),
        length=series.rounds,
        tells_watchers=series.tells_watchers,
        series=replace(
            series,
            is_first=False,
            played_for=(series.moved_from or event.starts_at) if was_played else series.played_for,
            first_at=_first_at(event, series),
            moved_from=0,
            empty_nights=empty_nights,
            next_at=0,
        ),
    )


def _first_at(event: Event, series: Series) -> int:
    return series.first_at or event.starts_at


def _carried_over(entrant: Entrant) -> Entrant | None:
    """A removal still holds."""
    if not entrant.user_id or entrant.presence is Presence.WITHDRAWN:
        return None
    if entrant.presence is not Presence.ABSENT:
        return replace(entrant, missed=0)
    missed = entrant.missed + 1
    return replace(entrant, presence=Presence.IN, missed=missed) if missed < MOST_MISSED else None
