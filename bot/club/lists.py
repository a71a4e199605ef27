"""What a person may be told of a server's games: lists, records, rankings and a game's past."""

from contextlib import suppress
from itertools import groupby, islice
from typing import Any, NamedTuple

import msgspec

from bot.records.log import Entry, Result
from bot.records.people import Viewer
from bot.records.table import Table
from bot.store import club
from bot.store import tables as stored
from bot.store.club import Ranked as Ranked
from bot.store.club import Rivalry as Rivalry
from bot.store.club import Tally as Tally
from bot.store.database import Db
from bot.tables.loaded import LoadedTable
from bot.tables.service import NoSuchTable, Tables
from bot.tables.undo import History, replay
from rules.contract import IllegalMove, Refusal
from rules.games import game_for


class PastGame(NamedTuple):
    table: Table
    result: Result
    in_sight: bool
    """If not, the asker is told neither where it was played nor with whom."""
    place: int
    """Among the sides, which are the teams if there are any."""
    sides: int
    is_shared_win: bool
    """More than one side won."""


class Stats(NamedTuple):
    tallies: list[Tally]
    ratings: dict[str, int]
    """By game."""
    rivals: list[Rivalry]


async def open_ids(tables: Tables, viewer: Viewer) -> list[int]:
    """Lobbies first, then the newest first."""
    async with tables.store.reading() as db:
        return await club.open_tables(db, viewer)


async def by_ids(tables: Tables, ids: list[int]) -> list[Table]:
    async with tables.store.reading() as db:
        return await club.tables(db, ids)


async def progress(tables: Tables, table: Table) -> float | None:
    """How much of a game under way has been played, if its rules can say."""
    with suppress(msgspec.DecodeError, NoSuchTable):
        loaded = await tables.read(table.id)
        return loaded.game.progress(loaded.view(None)) if loaded.table.entries else None
    return None


async def finished_ids(tables: Tables, viewer: Viewer, user_id: int, game: str | None) -> list[int]:
    """Of a person's games, the last to end first."""
    async with tables.store.browsing() as db:
        return await club.finished_tables(db, viewer, user_id, game)


async def past_games(
    tables: Tables, viewer: Viewer, user_id: int, ids: list[int]
) -> list[PastGame]:
    async with tables.store.reading() as db:
        return [
            _past_game(await _with_result(tables, db, table), result, viewer)
            for table in await club.tables(db, ids)
            if (result := await club.result(db, table.id, user_id))
        ]


async def _with_result(tables: Tables, db: Db, table: Table) -> Table:
    """Formats 1 and 2 stored none, but loading works it out if the game can still be read."""
    if table.result is None:
        with suppress(msgspec.DecodeError):
            return (await tables.load(db, table.id)).table
    return table


def _past_game(table: Table, result: Result, viewer: Viewer) -> PastGame:
    game, seats = game_for(table.game), len(table.players)
    teams = game.teams(seats, msgspec.json.decode(table.options, type=game.options_type))
    winners = {*table.result.outcome.winners} if table.result else set()
    is_shared_win = sum(not winners.isdisjoint(team) for team in teams) > 1
    # A result's place counts the seats that were ahead, and teams are of one size.
    place = (result.place - 1) * len(teams) // seats + 1
    in_sight = table.channel_id in viewer.channels
    return PastGame(table, result, in_sight, place, len(teams), is_shared_win)


async def record_of(tables: Tables, viewer: Viewer, user_id: int, rivals: int) -> Stats:
    async with tables.store.browsing() as db:
        return Stats(
            await club.tallies(db, viewer, user_id),
            await club.ratings_of(db, viewer.guild_id, user_id),
            await club.rivalries(db, viewer, user_id, rivals),
        )


async def ranking(tables: Tables, viewer: Viewer, game: str, length: int) -> list[Ranked]:
    """The best, and the asker wherever they stand."""
    if viewer.guild_id is None:
        raise Refusal("Leaderboards belong to servers. Type this in one.")
    query = club.by_wins if game_for(game).cooperative else club.by_rating
    async with tables.store.browsing() as db:
        return await query(db, viewer, game, length)


async def begun_game(tables: Tables, viewer: Viewer, table_id: int) -> LoadedTable:
    """For someone who can see the table or has played at it; from anywhere, for a player."""
    loaded = await tables.read(table_id)
    table = loaded.table
    played = table.has_played(viewer.user_id)
    in_sight = table.guild_id == viewer.guild_id and (played or table.channel_id in viewer.channels)
    if not (in_sight or (table.is_open and table.seat_of(viewer.user_id) is not None)):
        raise NoSuchTable
    if not table.entries:
        raise Refusal("No game has been started at this table, so there is nothing to show.")
    return loaded


async def log_of(tables: Tables, loaded: LoadedTable) -> list[Entry]:
    async with tables.store.reading() as db:
        return await stored.entries(db, loaded.table.id)


async def history_to_replay(tables: Tables, loaded: LoadedTable) -> History:
    if loaded.table.is_open:
        raise Refusal("A game can be replayed once it is over. Until then, it has its log.")
    async with tables.store.reading() as db:
        return await tables.history(db, loaded)


def can_replay(loaded: LoadedTable, history: History) -> bool:
    """Not if the rules have been corrected since."""
    return history.rules_version == loaded.game.version


def state_after(loaded: LoadedTable, history: History, entry: Entry) -> Any | None:
    """None if today's rules refuse one of the moves."""
    try:
        return next(islice(replay(loaded, history), entry.number, None))
    except IllegalMove:
        return None


async def views_to_share(tables: Tables, loaded: LoadedTable, user_id: int) -> list[Any]:
    """What a spectator saw, each time that it changed."""
    if not loaded.table.has_played(user_id):
        raise Refusal("Only those who played a game can share it.")
    if loaded.table.shared:
        raise Refusal("This game has been shared already.")
    history, views = await history_to_replay(tables, loaded), []
    if can_replay(loaded, history):
        with suppress(IllegalMove):
            views = [loaded.game.view(state, None) for state in replay(loaded, history)]
    return [view for view, _same in groupby([*views, loaded.view(None)])]


def note_shared(loaded: LoadedTable) -> None:
    loaded.table.shared = True


async def newest_under_way(tables: Tables, game: str, most: int) -> list[LoadedTable]:
    async with tables.store.reading() as db:
        return [await tables.load(db, id_) for id_ in await stored.under_way(db, game, most)]
