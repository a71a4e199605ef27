"""An event's tables: opening a round, and reading what became of them."""

import asyncio
from collections.abc import Iterator

from bot.events.seating import next_round
from bot.records.event import GAVE_UP, Event, EventNews, Match, Presence
from bot.records.pace import HOUR
from bot.records.table import Exit, Messages, PingReason, Player, Status, Table
from bot.store import club, people
from bot.store.database import Db
from bot.tables import lobby, seats, trouble
from bot.tables.loaded import LoadedTable
from bot.tables.results import who_has_moved
from bot.tables.service import Tables


async def open_round(tables: Tables, db: Db, event: Event) -> None:
    """In the transaction that stores the round, so a kill neither doubles nor loses a table."""
    event.rounds.append(next_round(event))
    for match in event.matches:
        await open_table(tables, db, event, match)


async def open_table(tables: Tables, db: Db, event: Event, match: Match, bank: int = 0) -> None:
    """Whoever has gone since the game was drawn up has resigned it."""
    await asyncio.sleep(0)  # Taps are acknowledged meanwhile.
    entrants = [event.entrants[number] for number in match.seats]
    gone = [n in match.withdrawn or not event.entrants[n].user_id for n in match.seats]
    if len({team for team, is_gone in zip(match.teams, gone, strict=True) if not is_gone}) < 2:
        match.places = [GAVE_UP if is_gone else 1 for is_gone in gone]
        match.was_played = match.was_contested = False
        return
    table = Table(
        game=event.game,
        options=event.options,
        pace=event.pace,
        bank=bank,
        guild_id=event.guild_id,
        channel_id=event.place.channel_id,
        messages=Messages(place_id=event.place.place_id, wants_thread=event.threads),
        host_id=None,
        idle_since=tables.clocks.now(),
        language=event.language,
        first=0,
        event_id=event.id,
    )
    async with tables.create_in(db, table) as loaded:
        table.players = [
            Player(substitute=True, conceded=True)
            if is_gone
            else Player(user_id=entrant.user_id, name=entrant.name)
            for entrant, is_gone in zip(entrants, gone, strict=True)
        ]
        lobby.begin(loaded)
        table.rated = True
        loaded.settings = await people.people(db, [*table.people.values()])
        if table.terms.begins_quietly:
            for wait in table.waits.values():
                wait.told.append(PingReason.TURN)
        else:
            for player in table.players:
                loaded.tell(player.user_id, PingReason.ROUND)
    match.table_id, match.place_id = table.id, table.messages.place_id


async def collect(tables: Tables, db: Db, event: Event) -> bool:
    """Take in the round's results and absences. False if the event's channel is gone."""
    now = tables.clocks.now()
    playing = {m.table_id: m for m in event.matches if m.table_id and not m.places}
    found = {table.id: table for table in await club.tables(db, [*playing])}
    for table_id, match in playing.items():
        if (table := found.get(table_id)) is None:  # It was damaged, or has been deleted.
            match.places = [1] * len(match.seats)
            continue
        match.place_id = table.messages.place_id
        match.resigned = [match.seats[g.seat] for g in table.leavers if g.how is Exit.RESIGNED]
        for number in _put_out(table, match):
            match.withdrawn.append(number)
            _drop_if_vanished(event, number)
        if not table.is_open:
            await _take_result(db, await tables.load(db, table_id), match)
        elif not table.messages.trouble:
            match.retry_at = 0
        elif match.place_id != event.place.place_id or 0 < match.retry_at <= now:
            async with tables.change_in(db, table_id) as loaded:
                _move_to(loaded, match, event.place.place_id)
        elif table.messages.trouble == trouble.DELETED:
            return False
        else:
            match.retry_at = min(match.retry_at or now + HOUR, now + HOUR)
    return True


async def end_as_it_stands(tables: Tables, db: Db, match: Match, *, unrated: bool = False) -> None:
    """A game in which nobody has moved, or which its rules cannot score, has no winner."""
    if match.places or not match.table_id:
        return
    async with tables.change_in(db, match.table_id) as loaded:
        table = loaded.table
        if table.is_open:
            table.rated = table.rated and not unrated
            if loaded.game.end_early(loaded.state) is not None and await who_has_moved(db, table):
                loaded.end(Status.FINISHED, as_it_stands=True)
            else:
                loaded.end(Status.ABANDONED)
    await _take_result(db, loaded, match)


async def unseat(
    tables: Tables, db: Db, event: Event, number: int, how: Exit, *, unrated: bool = False
) -> None:
    """An entrant gives up every game that they are in."""
    user_id = event.entrants[number].user_id
    for match in event.matches_of(number):
        if match.places or not user_id:
            continue
        match.withdrawn.append(number)
        if not match.table_id:
            continue
        async with tables.change_in(db, match.table_id) as loaded:
            if (seat := loaded.table.seat_of(user_id)) is None or not loaded.table.is_open:
                continue
            loaded.table.rated = loaded.table.rated and not unrated
            if how is Exit.RESIGNED:
                seats.resign(loaded, seat)
            else:
                seats.put_out(loaded, seat, how)


def _drop_if_vanished(event: Event, number: int) -> None:
    """That is whoever has lost their seat in half of the round's games that they have."""
    entrant, games = event.entrants[number], event.matches_of(number)
    lost = sum(number in match.withdrawn for match in games)
    if entrant.presence is Presence.IN and 2 * lost >= len(games):
        entrant.presence = Presence.WITHDRAWN
        if event.season:
            event.untold[number] = EventNews.DROPPED


def _put_out(table: Table, match: Match) -> Iterator[int]:
    """Whoever only resigns a game stays in the event."""
    for leaver in table.leavers:
        number = match.seats[leaver.seat]
        if leaver.how in (Exit.REPLACED, Exit.FREED) and number not in match.withdrawn:
            yield number


async def _take_result(db: Db, loaded: LoadedTable, match: Match) -> None:
    result = loaded.result
    places = enumerate(result.outcome.places)
    match.places = [GAVE_UP if seat in result.given_up else place for seat, place in places]
    sides = {match.teams[seat] for seat, _user_id in await who_has_moved(db, loaded.table)}
    match.was_played, match.was_contested = bool(sides), len(sides) > 1
    match.has_winner = bool(result.outcome.winners)


def _move_to(loaded: LoadedTable, match: Match, place_id: int) -> None:
    """A table whose thread is gone or locked goes on in the event's channel."""
    shown = loaded.table.messages
    shown.place_id = match.place_id = place_id
    shown.litter += [shown.live] if shown.live else []
    shown.live, shown.trouble, shown.wants_thread, match.retry_at = None, "", False, 0
    loaded.restart_clocks()
