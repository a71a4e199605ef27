"""New tables: one that is asked for, a rematch, or a seat in whichever lobby fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec

from bot.records.mentions import Channels, Command
from bot.records.messages import Place
from bot.records.pace import Pace
from bot.records.people import Server, User, Viewer
from bot.records.table import Exit, Messages, Ping, PingReason, Table
from bot.store import people, servers
from bot.store import tables as stored
from bot.store.database import Db
from bot.tables import lobby, lobby_seats, watchers
from bot.tables.loaded import LoadedTable
from bot.tables.service import NoSuchTable, Tables
from rules.contract import Level, Refusal, Seat
from rules.games import game_for
from rules.phrase import Phrase


@dataclass(frozen=True)
class TableRequest:
    """The table that someone has asked for."""

    game: str
    options: object
    pace: Pace | None
    hints: bool
    computers: Sequence[Level]
    invited: Iterable[int]
    players: int = 0
    """It starts by itself with so many."""
    first: Seat | None = None
    seating: Sequence[int | None] = ()


class Practice(NamedTuple):
    position: Any
    origin: tuple[int, int]
    """See `Table.practice_of`."""


class Venue(NamedTuple):
    """Where a table is asked for, and what the bot can do there."""

    guild_id: int | None
    place: Place
    channels: frozenset[int]
    """This one, and its parent if it is a thread."""
    may_open_thread: bool
    language: str
    obstacle: Refusal | None = None
    """Why no table could be shown there."""
    is_private: bool = False
    """A private thread, which lets in whoever is mentioned there."""


def check_channel(venue: Venue, game_channels: Sequence[int]) -> None:
    """Refuse a place where the server wants no games, or the bot could not show one."""
    if game_channels and not venue.channels.intersection(game_channels):
        places = Channels(tuple(game_channels))
        raise Refusal("This server plays its games in {channels}.", channels=places)
    if venue.obstacle:
        raise venue.obstacle


def check_size(players: int, counts: range) -> None:
    if players not in counts:
        if len(counts) == 1:
            raise Refusal("With these options, the game is for {count} players.", count=counts[0])
        raise Refusal(
            "This game is for {fewest} to {most} players.", fewest=counts[0], most=counts[-1]
        )


def blank_table(
    request: TableRequest, venue: Venue, server: Server, host_id: int | None, now: int
) -> Table:
    return Table(
        game=request.game,
        options=msgspec.Raw(msgspec.json.encode(request.options)),
        pace=request.pace or server.pace,
        hints=request.hints,
        guild_id=venue.guild_id,
        channel_id=venue.place.channel_id,
        messages=Messages(
            place_id=venue.place.place_id, wants_thread=server.threads and venue.may_open_thread
        ),
        host_id=host_id,
        idle_since=now,
        language=venue.language,
        wanted=request.players,
        first=request.first,
        seating=list(request.seating),
    )


async def open_table(
    tables: Tables, venue: Venue, host: User, request: TableRequest
) -> LoadedTable:
    async with tables.store.transaction() as db:
        return await open_in(tables, db, venue, host, request)


async def open_in(
    tables: Tables,
    db: Db,
    venue: Venue,
    host: User,
    request: TableRequest,
    practice: Practice | None = None,
) -> LoadedTable:
    """Store a lobby with the host seated, or a practice game that has begun."""
    server = await servers.load(db, venue.guild_id)
    check_channel(venue, server.channels)
    if request.players:
        check_size(request.players, game_for(request.game).seats_for(request.options))
    if venue.guild_id is None and not request.seating:
        request = _for_one_person(request)
    table = blank_table(request, venue, server, host.id, tables.clocks.now())
    if practice:
        table.practice, table.practice_of = True, practice.origin
    async with tables.create_in(db, table) as loaded:
        lobby.join(loaded, host)
        for level in request.computers:
            lobby.add_computer(loaded, host.id, level)
        lobby.invite_as(loaded, host.id, [*request.invited])
        if practice:
            lobby.begin(loaded, practice.position)
        elif lobby_seats.free_seats(loaded) and not request.seating and not venue.is_private:
            await _tell_watchers(db, loaded)
    return loaded


async def rematch(tables: Tables, venue: Venue, user: User, table_id: int) -> int:
    """The first to ask opens a lobby, which the others join. It starts when all have."""
    async with tables.store.transaction() as db, tables.change_in(db, table_id) as old:
        table = old.table
        if table.guild_id != venue.guild_id:
            raise NoSuchTable
        if table.is_open or not table.entries:
            raise Refusal("A rematch is for a game that is over.")
        if not table.has_played(user.id):
            raise Refusal(
                "A rematch is for those who played. {command} opens a table.",
                command=Command(f"/{table.game} new"),
            )
        waiting = table.rematch_id and await stored.load(db, table.rematch_id)  # It may be deleted.
        if waiting and waiting.table.is_open:
            async with tables.change_in(db, waiting.table.id) as loaded:
                lobby.join(loaded, user)
        else:
            starter = old.game.starter((await tables.history(db, old)).opening)
            loaded = await open_in(tables, db, venue, user, _same_again(old, user.id, starter))
            table.rematch_id = loaded.table.id
    return loaded.table.id


async def find_game(
    tables: Tables, venue: Venue, user: User, sight: Viewer, request: TableRequest
) -> LoadedTable:
    """Take a seat in the oldest lobby of the game that takes strangers, or else open the wish."""
    async with tables.store.transaction() as db:
        lobbies = await stored.lobbies(db, venue.guild_id, request.game)
        lobbies = [t for t in lobbies if t.channel_id in sight.channels and not t.messages.trouble]
        for table in lobbies:
            if not lobby.takes_strangers(table) or table.has_played(user.id):
                continue
            if lobby_seats.free_seats(await tables.load(db, table.id), user.id) > 0:
                async with tables.change_in(db, table.id) as loaded:
                    lobby.join(loaded, user)
                return loaded
        for table in lobbies:  # Asking twice opens no second lobby.
            if table.seat_of(user.id) is not None and lobby.takes_strangers(table):
                return await tables.load(db, table.id)
        return await open_in(tables, db, venue, user, request)


async def watched(tables: Tables, guild_id: int, user_id: int) -> list[str]:
    """The games of whose new tables a person is told."""
    async with tables.store.reading() as db:
        return [game for server, game in await people.watched(db, user_id) if server == guild_id]


async def watch(tables: Tables, guild_id: int, user_id: int, game: str, *, on: bool) -> None:
    async with tables.store.transaction() as db:
        await people.watch(db, guild_id, game, user_id, on=on)


def _for_one_person(request: TableRequest) -> TableRequest:
    """In a DM there is nobody to wait for, so the game begins at once or not at all."""
    needed = request.players or game_for(request.game).seats_for(request.options)[0]
    if len(request.computers) < needed - 1:
        raise Refusal(
            Phrase.plural(
                "Nobody else can join a table in a DM, so this game needs {count} computer.",
                "Nobody else can join a table in a DM, so this game needs {count} computers.",
                needed - 1,
            )
        )
    return replace(request, players=1 + len(request.computers))


def _same_again(loaded: LoadedTable, host_id: int, starter: Seat | None) -> TableRequest:
    """Each seat is kept for whoever sat there last, unless a moderator freed it."""
    table = loaded.table
    gone = [leaver for leaver in table.leavers if leaver.how not in (Exit.FREED, Exit.REMOVED)]
    last = {leaver.seat: leaver.user_id for leaver in gone} | table.people
    if host := table.leaver(host_id):
        last[host.seat] = host_id
    owners = {seat: table.players[seat].phone_of for seat in table.companions()}
    last |= {seat: owner for seat, owner in owners.items() if owner in last.values()}
    seats = len(table.players)
    return TableRequest(
        table.game,
        loaded.options,
        table.pace,
        table.hints,
        computers=[p.level for p in table.players if p.is_computer and not p.substitute],
        invited=[user_id for _seat, user_id in sorted(last.items()) if user_id is not None],
        players=seats,
        first=None if starter is None else (starter + 1) % seats,
        seating=[last.get(seat) for seat in range(seats)],
    )


async def _tell_watchers(db: Db, loaded: LoadedTable) -> None:
    table, now = loaded.table, loaded.now
    if table.guild_id is None:
        return
    asked = [*table.invited, *table.people.values()]
    told = await watchers.to_tell(db, table.guild_id, table.game, now, but=asked)
    await watchers.note_told(db, told, now)
    table.calls += [Ping(user_id, PingReason.NEW_TABLE, now) for user_id in told]
