"""Time that does not count: quiet hours, absences and the bot's own outages."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from itertools import count
from zoneinfo import ZoneInfo

from bot.records.people import Person, Span

DIGEST_HOUR = 9


def zone_named(name: str) -> tzinfo:
    """The zone of `Person.zone`."""
    if name.startswith(("UTC+", "UTC-")):
        offset = datetime.strptime(name, "UTC%z").tzinfo
        assert offset is not None
        return offset
    return ZoneInfo(name)


def local(zone: str, moment: int) -> datetime:
    return datetime.fromtimestamp(moment, zone_named(zone))


@dataclass(frozen=True)
class Calendar:
    """A clock that stands still in `stops`, and in the quiet hours of `sleeper`."""

    stops: Sequence[Span] = ()
    sleeper: Person | None = None

    def after(self, start: int, seconds: int) -> int:
        """The first moment when the clock is running and has run for `seconds` since `start`."""
        stops: Iterable[Span] = sorted(self.stops)
        if self.sleeper and self.sleeper.quiet:
            stops = heapq.merge(stops, _nights(self.sleeper.quiet, self.sleeper.zone, start))
        for stop in stops:
            if stop.start > start + seconds:
                break
            if stop.end > start:
                seconds -= max(0, stop.start - start)
                start = stop.end
        return start + seconds

    def between(self, start: int, end: int) -> int:
        """For how long the clock runs from one moment to another."""
        return bisect_left(range(end - start), end, key=lambda seconds: self.after(start, seconds))

    def awake(self, moment: int) -> int:
        return self.after(moment, 0)


def next_digest(person: Person, now: int) -> int:
    """In the morning where they are, or when their quiet hours or their absence end."""
    zone = zone_named(person.zone)
    today = datetime.combine(datetime.fromtimestamp(now, zone).date(), time(DIGEST_HOUR), zone)
    morning = today if today.timestamp() > now else today + timedelta(days=1)
    return Calendar(person.away, person).awake(int(morning.timestamp()))


def _nights(quiet: tuple[int, int], zone_name: str, start: int) -> Iterator[Span]:
    (begins, ends), zone = quiet, zone_named(zone_name)
    today = datetime.combine(datetime.fromtimestamp(start, zone).date(), time(), zone)
    for day in count(-1):
        # Sums on a zoned datetime follow the wall clock, so daylight saving comes out right.
        evening = today + timedelta(days=day, minutes=begins)
        morning = today + timedelta(days=day + (ends < begins), minutes=ends)
        yield Span(min(_instants(evening)), max(_instants(morning)))


def _instants(wall: datetime) -> list[int]:
    """A time that a change of the clocks skips or repeats has two readings: be quiet in both."""
    return [int(wall.replace(fold=fold).timestamp()) for fold in (0, 1)]
