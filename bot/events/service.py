"""Loading and storing events. What an event is owed follows from its record and its tables'."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

import msgspec

from bot.events import nights, roll_call, rounds, seasons
from bot.events.seating import allowed_sizes, suited_length
from bot.events.standings import NO_TITLE, decide, standings
from bot.records.event import Cut, Event, EventNews, Season, Stage
from bot.records.pace import DAY, HOUR, MINUTE, Pace
from bot.records.people import KEPT_AFTER_REMOVAL, Person, PingsBy, Server, Span
from bot.store import events as stored
from bot.store import people, servers
from bot.store.database import Db
from bot.tables import agenda
from bot.tables.loaded import LoadedTable
from bot.tables.service import Tables
from bot.time.calendar import Calendar
from locales import spoken
from rules.contract import Refusal
from rules.games import game_for
from rules.phrase import Phrase

GATHERING_LIFE = 14 * DAY
"""For an event that has no time to start at."""
LIVE_BREAK = 2 * MINUTE
LATEST_START = 10 * MINUTE
"""After its time. An event whose start the bot has missed by more is put off."""
LEAST_NOTICE = 12 * HOUR
BATCH, BETWEEN_BATCHES = 4, 30
"""A season opens so many tables every so many seconds: a channel takes five messages at a time."""
BOARDS_FIRST = 20
"""Seconds for which the event's own messages then wait, so that they come below the tables'."""


class NoSuchEvent(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("That event no longer exists."))


class OwedPing(NamedTuple):
    """A ping that is owed, from when its person may be disturbed."""

    number: int
    user_id: int
    person: Person
    news: EventNews
    at: int


@dataclass
class LoadedEvent:
    """An event in hand, within a transaction."""

    event: Event
    tables: Tables
    db: Db
    server: Server
    now: int
    to_tell: list[OwedPing] = field(default_factory=list)
    """Set as the event is stored."""

    @property
    def language(self) -> str:
        return spoken(self.server.language or self.event.language)

    @property
    def outages(self) -> list[Span]:
        return sorted([*self.tables.clocks.outages, *self.server.outages(self.now)])

    @property
    def planned_at(self) -> int:
        """When the next round is meant to begin, or 0 if that waits for someone."""
        event = self.event
        if event.stage is Stage.GATHERING:
            return event.starts_at
        if event.is_open and (ended_at := event.rounds[-1].ended_at):
            return ended_at + (LIVE_BREAK if event.pace is Pace.LIVE else 0)
        return 0

    @property
    def begins_at(self) -> int:
        """`planned_at`, or if the bot slept through that, the same time on a later day.

        It follows from the outages, so a clock that is set right undoes it.
        """
        at, event = self.planned_at, self.event
        for start, end in self.outages if event.pace is Pace.LIVE or not event.rounds else ():
            if at and start <= at < end - LATEST_START:
                at += ceil((end + LEAST_NOTICE - at) / DAY) * DAY
        return at

    @property
    def next_step_at(self) -> int | None:
        """When it starts, lapses, seats its next round or reaches its date."""
        if self.event.season and self.event.stage is Stage.PLAYING:
            return self.event.season.ends_at
        if self.event.stage is Stage.GATHERING and not self.planned_at:
            return Calendar(self.outages).after(self.event.opened_at, GATHERING_LIFE)
        if call := self.event.roll_call:
            return roll_call.ends_at(self.event, call, self.outages)
        return self.begins_at or None

    @property
    def has_enough(self) -> bool:
        return len(self.event.present) >= allowed_sizes(self.event).start

    async def next_round(self) -> None:
        event = self.event
        event.put_off_to = 0
        roll_call.close(event)
        if not self.has_enough:
            # Otherwise a leader could withdraw, or remove the others, to keep the lead.
            leaders = [line.number for line in standings(event) if line.rank == 1 and line.points]
            is_staged = event.interventions or not {*leaders} <= {*event.present}
            await self.close(Cut.BY_ENTRANT if is_staged else Cut.TOO_FEW)
            return
        event.length = event.length or suited_length(event)
        event.stage = Stage.PLAYING
        if event.season:
            await seasons.begin(self.db, event, event.season, self.now)
            await _run_season(self, event.season)
        else:
            await rounds.open_round(self.tables, self.db, event)

    async def close(self, cut: Cut | None) -> None:
        event = self.event
        for match in event.unopened:
            event.matches.remove(match)
        for match in event.matches:
            unrated = cut in NO_TITLE
            await rounds.end_as_it_stands(self.tables, self.db, match, unrated=unrated)
        was_played = any(match.was_played for round_ in event.rounds for match in round_.matches)
        event.stage = Stage.FINISHED if was_played else Stage.CALLED_OFF
        event.cut, event.ended_at, event.roll_call = cut, self.now, None
        if event.starts_at and not event.rounds:  # They have kept the time free.
            event.untold |= dict.fromkeys(event.present, EventNews.CALLED_OFF)


@asynccontextmanager
async def change(tables: Tables, event_id: int) -> AsyncIterator[LoadedEvent]:
    """Lend the event, up to date, then store it with all that follows."""
    async with tables.store.transaction() as db:
        if (event := await stored.load(db, event_id)) is None:
            raise NoSuchEvent
        async with change_in(tables, db, event) as loaded_event:
            yield loaded_event


@asynccontextmanager
async def change_in(tables: Tables, db: Db, event: Event) -> AsyncIterator[LoadedEvent]:
    loaded_event = LoadedEvent(
        event, tables, db, await servers.load(db, event.guild_id), tables.clocks.now()
    )
    shown = _shown(event)
    await _catch_up(loaded_event)
    yield loaded_event
    await _catch_up(loaded_event)
    if not event.is_open and not event.final:
        event.final = decide(event)
        await _open_sequel(loaded_event)
    event.revision += _shown(event) != shown
    loaded_event.to_tell = await _to_tell(loaded_event)
    await stored.save(db, event, _due_at(loaded_event))


async def hear_of_table(db: Db, loaded: LoadedTable) -> None:
    """A `Listener`: the table's event is looked at again."""
    if loaded.table.event_id:
        await stored.postpone(db, loaded.table.event_id, loaded.now)


async def _catch_up(loaded_event: LoadedEvent) -> None:
    event, now = loaded_event.event, loaded_event.now
    # Times that were stored while the clock was ahead become the present.
    event.opened_at, event.moved_at = min(event.opened_at, now), min(event.moved_at, now)
    agenda.bring_back_retries(event.notice, now)
    for round_ in event.rounds:
        round_.ended_at = min(round_.ended_at, now)
    if season := event.season:
        season.began_at, season.batch_at = min(season.began_at, now), min(season.batch_at, now)
    if not event.is_open or loaded_event.server.removed_at:
        return
    if not await rounds.collect(loaded_event.tables, loaded_event.db, event):
        await loaded_event.close(Cut.UNREACHABLE)
        return
    if season and event.rounds:
        await _run_season(loaded_event, season)
        return
    if event.rounds and (last := event.rounds[-1]).is_over:
        last.ended_at = last.ended_at or now
        if len(event.rounds) >= event.length:
            await loaded_event.close(None)
    if event.series and event.stage is Stage.GATHERING:
        nights.keep_to_its_day(event, event.series, now)
    put_off_to = loaded_event.begins_at if loaded_event.begins_at != loaded_event.planned_at else 0
    if event.is_open and put_off_to != event.put_off_to:
        event.put_off_to = put_off_to
        event.untold |= dict.fromkeys(event.present, EventNews.MOVED)
    if roll_call.is_needed(event):
        roll_call.keep(event, loaded_event.begins_at, now)
    if (at := loaded_event.next_step_at) is not None and at <= now:
        if event.rounds or event.starts_at:
            await loaded_event.next_round()
        else:
            await loaded_event.close(Cut.NEVER_STARTED)


async def _run_season(loaded_event: LoadedEvent, season: Season) -> None:
    """Each person is told once, when the last of their tables has opened."""
    event, now = loaded_event.event, loaded_event.now
    season.ends_at = seasons.ends_at(season, loaded_event.outages)
    if season.ends_at <= now:
        await loaded_event.close(None)
    elif season.batch_at + BETWEEN_BATCHES <= now and (batch := event.unopened[:BATCH]):
        season.batch_at = now
        event.notice.retry_at = max(event.notice.retry_at, now + BOARDS_FIRST)
        for match in batch:
            bank = seasons.bank(game_for(event.game), len(match.seats), season.weeks)
            await rounds.open_table(loaded_event.tables, loaded_event.db, event, match, bank)
        seated = {number for match in batch for number in match.seats}
        waiting = {number for match in event.unopened for number in match.seats}
        ready = [number for number in event.present if number in seated - waiting]
        event.untold |= dict.fromkeys(ready, EventNews.BEGUN)


async def _open_sequel(loaded_event: LoadedEvent) -> None:
    """In the transaction that closes the last, so a kill neither doubles nor loses it."""
    event, db, now = loaded_event.event, loaded_event.db, loaded_event.now
    following = None
    if event.series:
        following = nights.following(event, event.series, now)
    elif (
        event.season and event.stage is Stage.FINISHED and not event.cut and loaded_event.has_enough
    ):
        following = seasons.following(event, event.season, now)
    if following:
        await stored.add(db, following)
        await stored.save(db, following, following.notice.retry_at)
        if event.season:
            event.season.next_id = following.id


async def _to_tell(loaded_event: LoadedEvent) -> list[OwedPing]:
    """Whoever has gone, or takes no pings, is struck off."""
    event, owed = loaded_event.event, []
    for number, news in event.untold.items():
        is_stale = news is EventNews.MOVED and not loaded_event.planned_at
        is_stale |= news is EventNews.ROLL_CALL and not event.roll_call
        if (entrant := event.entrants.get(number)) and entrant.user_id and not is_stale:
            person = await people.person(loaded_event.db, entrant.user_id)
            # As at a live table, quiet hours do not hold up a roll call.
            sleeper = None if news is EventNews.ROLL_CALL else person
            at = Calendar(sleeper=sleeper).awake(loaded_event.now)
            if person.delivery is not PingsBy.OFF:
                owed.append(OwedPing(number, entrant.user_id, person, news, at))
    event.untold = {ping.number: ping.news for ping in owed}
    return owed


def _due_at(loaded_event: LoadedEvent) -> int | None:
    if loaded_event.server.removed_at:
        return loaded_event.now + KEPT_AFTER_REMOVAL  # By then it is deleted, or woken by a return.
    times = [] if (at := loaded_event.next_step_at) is None else [at]
    if roll_call.is_needed(loaded_event.event) and not loaded_event.event.roll_call:
        times.append(loaded_event.begins_at - roll_call.NOTICE)
    if (season := loaded_event.event.season) and loaded_event.event.unopened:
        times.append(season.batch_at + BETWEEN_BATCHES)
    times += [m.retry_at for m in loaded_event.event.matches if m.retry_at and not m.places]
    times += [max(ping.at, loaded_event.event.notice.retry_at) for ping in loaded_event.to_tell]
    notice = loaded_event.event.notice
    if notice.is_behind(loaded_event.event.revision):
        times.append(max(loaded_event.now, notice.retry_at))
    if notice.redraw_at:
        times.append(max(notice.redraw_at, notice.retry_at))
    return min(times, default=None)


def _shown(event: Event) -> bytes:
    return msgspec.json.encode(
        [
            event.stage,
            event.entrants,
            event.rounds,
            event.organiser_id,
            event.starts_at,
            event.put_off_to,
            event.roll_call and event.roll_call.here,
            event.interventions,
            event.season and event.season.ends_at,
        ]
    )
