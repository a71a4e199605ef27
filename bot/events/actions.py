"""What people do at an event, and what they may be told of it."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from bot.events import nights, roll_call, rounds, seasons
from bot.events.seating import allowed_sizes
from bot.events.service import LoadedEvent, NoSuchEvent, change_in
from bot.records.event import (
    Cut,
    Entrant,
    Event,
    EventNews,
    Intervention,
    Notice,
    Presence,
    Season,
    Series,
    Stage,
)
from bot.records.pace import DAY, Pace
from bot.records.people import User, Viewer
from bot.records.table import Exit
from bot.store import events as stored
from bot.store import people, servers
from bot.tables.opening import Venue, check_channel, check_size
from bot.tables.service import Tables, check_limit
from rules.contract import Refusal
from rules.games import game_for

MOST_ENTRANTS = 128
MOST_OPEN, MOST_LEAGUES = 5, 3
"""In one server, and counted apart."""
LONGEST_NAME = 60
FURTHEST_START = 90 * DAY
_USUAL_SIZE = 4


@dataclass(frozen=True)
class EventRequest:
    """The event that someone has asked for. With 0, a number is left to Tablebee."""

    game: str
    options: object
    name: str = ""
    rounds: int = 0
    table_size: int = 0
    pace: Pace | None = None
    starts_at: int = 0
    is_league: bool = False
    weeks: int = 0
    every: int = 0
    """The weeks from one night to the next, if it repeats. It then needs a start."""


def may_start_at(moment: int, now: int) -> bool:
    return now < moment <= now + FURTHEST_START


async def open_event(
    tables: Tables, venue: Venue, organiser: User, request: EventRequest, *, is_moderator: bool
) -> Event:
    """With the organiser entered."""
    if venue.guild_id is None:
        raise Refusal("Events belong to servers. Type this in one.")
    if len(request.name) > LONGEST_NAME:
        raise Refusal("An event's name has {limit} characters at most.", limit=LONGEST_NAME)
    async with tables.store.transaction() as db:
        server = await servers.load(db, venue.guild_id)
        check_channel(venue, server.channels)
        if server.events_by_moderators and not is_moderator:
            raise Refusal("In this server, only moderators may open an event.")
        _check_room(await stored.open_in(db, venue.guild_id), request)
        event = Event(
            game=request.game,
            options=msgspec.Raw(msgspec.json.encode(request.options)),
            name=request.name,
            pace=request.pace or (Pace.LIVE if request.every else server.pace),
            table_size=request.table_size,
            length=request.rounds,
            starts_at=request.starts_at,
            guild_id=venue.guild_id,
            place=venue.place,
            threads=server.threads and venue.may_open_thread,
            language=venue.language,
            organiser_id=organiser.id,
            seed=secrets.token_hex(16),
            opened_at=tables.clocks.now(),
            tells_watchers=not venue.is_private,
            notice=Notice(),
        )
        _choose_size(event)
        if request.is_league:
            _make_league(event, request.weeks)
        if request.every:
            zone = (await people.person(db, organiser.id)).zone
            event.series = Series(
                weeks=request.every,
                zone=zone,
                rounds=request.rounds,
                tells_watchers=event.tells_watchers,
            )
        await stored.add(db, event)
        async with change_in(tables, db, event) as loaded:
            await join(loaded, organiser)
    return event


async def join(loaded: LoadedEvent, user: User) -> None:
    event = _require_open(loaded)
    number = event.number_of(user.id)
    presence = None if number is None else event.entrants[number].presence
    if presence is Presence.IN:
        raise Refusal("You have already joined this event.")
    if presence is Presence.REMOVED:
        raise Refusal("You were removed from this event, so you cannot join it again.")
    if user.id in event.referees:
        raise Refusal("You have removed a person or ended a game here, so you cannot enter.")
    if event.rounds and len(event.rounds) >= event.length and not event.season:
        raise Refusal("The last round has begun, so it is too late to join.")
    # In a league, whoever has gone makes room for the next season.
    is_full = len(event.present if event.season else event.entrants) >= MOST_ENTRANTS
    if is_full and (number is None or event.season):
        raise Refusal("This event has {limit} entrants, which is the limit.", limit=MOST_ENTRANTS)
    await check_limit(loaded.db, [user.id])
    number = max(event.entrants, default=0) + 1 if number is None else number
    earned = event.entrants[number].earned if presence else 0
    event.entrants[number] = Entrant(user_id=user.id, name=user.name, earned=earned)
    event.untold.pop(number, None)
    roll_call.answer(event, number)


async def answer_roll_call(loaded: LoadedEvent, user: User) -> None:
    """Whoever is not in the event, or answers late, joins it."""
    event = _require_open(loaded)
    number = event.number_of(user.id)
    if number is None or number not in event.present:
        await join(loaded, user)
    else:
        roll_call.answer(event, number)


async def withdraw(loaded: LoadedEvent, user_id: int) -> None:
    """They resign any game under way, and keep their points."""
    event = _require_open(loaded)
    number = event.number_of(user_id)
    if number is None or not event.may_leave(number):
        raise Refusal("You are not in this event.")
    await rounds.unseat(loaded.tables, loaded.db, event, number, Exit.RESIGNED)
    is_on_record = any(number in (i.by, i.removed) for i in event.interventions)
    if event.has_seated(number) or is_on_record or event.entrants[number].earned:
        event.entrants[number].presence = Presence.WITHDRAWN
    else:
        del event.entrants[number]


class Official(NamedTuple):
    """Someone who asks to run an event."""

    user_id: int
    is_moderator: bool


def require_organiser(event: Event, official: Official) -> None:
    if official.user_id != event.organiser_id and not official.is_moderator:
        raise Refusal("That is for the event's organiser, and for moderators.")


def may_intervene(event: Event, official: Official) -> bool:
    """Nobody judges their own case, but a moderator must be able to remove a nuisance."""
    return official.is_moderator or not has_stake(event, official.user_id)


def has_stake(event: Event, user_id: int) -> bool:
    return event.has_begun and event.number_of(user_id) is not None


def could_gain_by_ending(event: Event, user_id: int) -> bool:
    """Not in a league's break, or once all of a season's games are over."""
    is_decided = event.season and all(match.places for match in event.matches)
    return has_stake(event, user_id) and not is_decided


async def start(loaded: LoadedEvent, official: Official) -> None:
    event = _require_open(loaded)
    require_organiser(event, official)
    if event.stage is not Stage.GATHERING:
        raise Refusal("This event has already begun.")
    nights.check_rest(event, loaded.now)
    if not loaded.has_enough:
        raise Refusal(
            "This event needs at least {fewest} entrants, and has {count}. It stays open.",
            fewest=allowed_sizes(event).start,
            count=len(event.present),
        )
    # Otherwise the organiser could begin while a rival sleeps.
    if roll_call.is_needed(event) and not roll_call.is_complete(event):
        raise Refusal("A live event waits for its time, unless all have answered its roll call.")
    await loaded.next_round()


async def remove(loaded: LoadedEvent, official: Official, user_id: int) -> None:
    event = _require_open(loaded)
    number = event.number_of(user_id)
    if number is None or event.entrants[number].presence is Presence.REMOVED:
        raise Refusal("That person is not in this event.")
    unrated = _intervene(event, official, removed=number) and user_id != official.user_id
    await rounds.unseat(loaded.tables, loaded.db, event, number, Exit.REMOVED, unrated=unrated)
    event.entrants[number].presence = Presence.REMOVED
    is_organiser = official.user_id == event.organiser_id
    event.untold[number] = (
        EventNews.REMOVED_BY_ORGANISER if is_organiser else EventNews.REMOVED_BY_MODERATOR
    )


async def free_seat(loaded: LoadedEvent, official: Official, user_id: int) -> None:
    """The person loses their game and is withdrawn, but may join again."""
    event = _require_open(loaded)
    if not official.is_moderator:
        raise Refusal("Only a moderator can free a seat.")
    if (number := event.number_of(user_id)) is None or not event.is_playing(number):
        raise Refusal("That person has no seat at this table.")
    unrated = _intervene(event, official, removed=number) and user_id != official.user_id
    await rounds.unseat(loaded.tables, loaded.db, event, number, Exit.FREED, unrated=unrated)
    event.entrants[number].presence = Presence.WITHDRAWN


async def end_table(loaded: LoadedEvent, official: Official, table_id: int) -> None:
    event = _require_open(loaded)
    match = next((m for m in event.matches if m.table_id == table_id and not m.places), None)
    if match is None or not table_id:
        raise Refusal("That game is already over.")
    unrated = _intervene(event, official, table_id=table_id)
    await rounds.end_as_it_stands(loaded.tables, loaded.db, match, unrated=unrated)


async def end(loaded: LoadedEvent, official: Official) -> None:
    """In a game of their own they resign, so that no loss is erased."""
    event = _require_open(loaded)
    require_organiser(event, official)
    cut = Cut.BY_ENTRANT if could_gain_by_ending(event, official.user_id) else Cut.BY_HAND
    if (number := event.number_of(official.user_id)) is not None:
        await rounds.unseat(loaded.tables, loaded.db, event, number, Exit.RESIGNED)
        for match in event.matches_of(number):
            await rounds.end_as_it_stands(loaded.tables, loaded.db, match)
    await loaded.close(cut)
    event.untold.pop(number or 0, None)


async def by_id(tables: Tables, event_id: int) -> Event:
    """The caller has to know that the asker may see it."""
    async with tables.store.reading() as db:
        event = await stored.load(db, event_id)
    if event is None:
        raise NoSuchEvent
    return event


async def read(
    tables: Tables, sight: Viewer, event_id: int, *, from_anywhere: bool = False
) -> Event:
    """For someone who can see its channel. An entrant may leave or answer `from_anywhere`."""
    event = await by_id(tables, event_id)
    in_sight = event.guild_id == sight.guild_id and event.place.channel_id in sight.channels
    if not (in_sight or (from_anywhere and event.number_of(sight.user_id) is not None)):
        raise NoSuchEvent
    return event


async def entered(tables: Tables, user_id: int) -> list[Event]:
    """The open events, in any server, whose next round would seat a person."""
    async with tables.store.reading() as db:
        found = await stored.open_naming(db, user_id)
    return [event for event in found if event.number_of(user_id) in event.present]


async def running(tables: Tables, sight: Viewer) -> list[Event]:
    async with tables.store.reading() as db:
        found = await stored.open_in(db, sight.guild_id)
    return [event for event in found if event.place.channel_id in sight.channels]


async def finished(
    tables: Tables, sight: Viewer, user_id: int, game: str | None, most: int
) -> list[Event]:
    """The newest of those that a person entered."""
    async with tables.store.browsing() as db:
        return await stored.finished(db, sight, user_id, game, most)


async def titles(tables: Tables, sight: Viewer, user_id: int) -> stored.Titles:
    async with tables.store.browsing() as db:
        return await stored.titles(db, sight, user_id)


def _intervene(event: Event, official: Official, *, removed: int = 0, table_id: int = 0) -> bool:
    """Refuse it, or put it on record. Returns whether the official has a stake in the event."""
    require_organiser(event, official)
    if not may_intervene(event, official):
        raise Refusal("You have entered this event, so only a moderator can do that now.")
    if not event.has_begun:
        return False
    if (number := event.number_of(official.user_id)) is not None:
        event.interventions.append(Intervention(number, removed, table_id))
    elif official.user_id not in event.referees:
        event.referees.append(official.user_id)
    return number is not None


def _check_room(others: list[Event], request: EventRequest) -> None:
    alike = sum(bool(event.season) == request.is_league for event in others)
    if request.is_league and alike >= MOST_LEAGUES:
        raise Refusal(
            "This server has {limit} leagues, which is the limit. "
            "One has to stop before another can open.",
            limit=MOST_LEAGUES,
        )
    if alike >= MOST_OPEN:
        raise Refusal(
            "This server has {limit} open events, which is the limit. "
            "One has to end before another can open.",
            limit=MOST_OPEN,
        )


def _make_league(event: Event, weeks: int) -> None:
    game, size = game_for(event.game), event.table_size
    fewest, usual = seasons.fewest_weeks(game, size), seasons.usual_weeks(game, size)
    if weeks and not fewest <= weeks <= seasons.MOST_WEEKS:
        raise Refusal(
            "At tables of {size}, a season takes {fewest} to {most} weeks, and {usual} is usual. "
            "With fewer, people who look three times a day and have a weekend away would run out "
            "of time.",
            size=size,
            fewest=fewest,
            most=seasons.MOST_WEEKS,
            usual=usual,
        )
    event.season, event.length, event.pace = Season(weeks=weeks or usual), 1, Pace.DAILY


def _choose_size(event: Event) -> None:
    allowed = allowed_sizes(event)
    if game_for(event.game).cooperative or not allowed:
        raise Refusal("This game has no winner, so it has no events.")
    if not event.table_size:
        event.table_size = min(allowed, key=lambda size: abs(size - _USUAL_SIZE))
    check_size(event.table_size, allowed)


def _require_open(loaded: LoadedEvent) -> Event:
    if not loaded.event.is_open:
        raise Refusal("This event is over.")
    return loaded.event
