"""Queries behind the lists that people ask for. Each keeps to one server."""

from typing import NamedTuple

from bot.records.log import RATING_SCALE, Result, Skill
from bot.records.people import Viewer
from bot.records.table import Table
from bot.store import results
from bot.store import tables as stored
from bot.store.database import Db, as_json, rows

_IN_SIGHT = "channel_id IN (SELECT value FROM json_each(?3))"
# A person's results at the tables that the asker can see, or has played at.
_THEIRS = f"""
    own.user_id = ?1 AND own.guild_id IS ?2
    AND ({_IN_SIGHT} OR EXISTS (
        SELECT 1 FROM results WHERE table_id = own.table_id AND user_id = ?4
    ))
"""
_OWN = "results own INDEXED BY results_by_user CROSS JOIN tables ON id = own.table_id"


class Tally(NamedTuple):
    """A person's games under one set of options."""

    game: str
    options: str
    played: int
    won: int
    best: int | None


class Rivalry(NamedTuple):
    name: str
    ahead: int
    level: int
    behind: int


class Ranked(NamedTuple):
    place: int
    user_id: int
    points: int
    """The rating, or in a co-operative game the wins."""
    games: int
    name: str
    """What they were called in their last game in the server."""


async def open_tables(db: Db, viewer: Viewer) -> list[int]:
    """Their ids: lobbies first, then the newest first."""
    found = await rows(
        db,
        "SELECT id FROM tables INDEXED BY tables_by_channel"
        " WHERE channel_id IN (SELECT value FROM json_each(?)) AND is_open = 1 AND guild_id IS ?"
        " ORDER BY EXISTS (SELECT 1 FROM openings WHERE table_id = id), id DESC",
        as_json(viewer.channels),
        viewer.guild_id,
    )
    return [table_id for (table_id,) in found]


async def finished_tables(db: Db, viewer: Viewer, user_id: int, game: str | None) -> list[int]:
    """Their ids, the last to end first."""
    found = await rows(
        db,
        f"SELECT id FROM {_OWN} WHERE {_THEIRS} AND own.game = coalesce(?5, own.game)"
        " ORDER BY ended_at DESC, id DESC",
        *_about(viewer, user_id),
        game,
    )
    return [table_id for (table_id,) in found]


async def tables(db: Db, ids: list[int]) -> list[Table]:
    """In the order given."""
    found = await stored.where(db, "id IN (SELECT value FROM json_each(?))", as_json(ids))
    return sorted(found, key=lambda table: ids.index(table.id))


async def result(db: Db, table_id: int, user_id: int) -> Result | None:
    return next((r for r in await results.of_table(db, table_id) if r.user_id == user_id), None)


async def tallies(db: Db, viewer: Viewer, user_id: int) -> list[Tally]:
    found = await rows(
        db,
        f"SELECT own.game, options, count(*), sum(won), max(score) FROM {_OWN} WHERE {_THEIRS}"
        " GROUP BY own.game, options",
        *_about(viewer, user_id),
    )
    return [Tally(*row) for row in found]


async def rivalries(db: Db, viewer: Viewer, user_id: int, limit: int) -> list[Rivalry]:
    """Against the asker first, then whoever they have met most. Teammates are no rivals."""
    # Beside a lone max(), SQLite takes the name from that same row: the newest.
    found = await rows(
        db,
        "SELECT max(id), other.name, sum(own.place < other.place), sum(own.place = other.place),"
        f" sum(own.place > other.place) FROM {_OWN}"
        " CROSS JOIN results other ON other.table_id = id AND other.team != own.team"
        f" WHERE {_THEIRS} AND {_IN_SIGHT} GROUP BY other.user_id"
        " ORDER BY other.user_id = ?4 DESC, count(*) DESC, 1 DESC LIMIT ?5",
        *_about(viewer, user_id),
        limit,
    )
    return [Rivalry(*row[1:]) for row in found]


async def ratings_of(db: Db, guild_id: int | None, user_id: int) -> dict[str, int]:
    """By game."""
    query = "SELECT game, mu FROM ratings WHERE user_id = ? AND guild_id = ?"
    return {game: Skill(mu).rating for game, mu in await rows(db, query, user_id, guild_id)}


async def by_rating(db: Db, viewer: Viewer, game: str, length: int) -> list[Ranked]:
    ratings = f"""
        SELECT user_id, cast(round(mu * {RATING_SCALE}) AS INTEGER) AS points, games, -mu AS tie
        FROM ratings WHERE guild_id = ?1 AND game = ?2
    """
    return await _ranked(db, ratings, viewer, game, length)


async def by_wins(db: Db, viewer: Viewer, game: str, length: int) -> list[Ranked]:
    wins = """
        SELECT user_id, sum(won) AS points, count(*) AS games, count(*) AS tie
        FROM results WHERE guild_id = ?1 AND game = ?2 GROUP BY user_id HAVING points > 0
    """
    return await _ranked(db, wins, viewer, game, length)


async def _ranked(db: Db, scores: str, viewer: Viewer, game: str, length: int) -> list[Ranked]:
    """The best, and the asker wherever they stand."""
    query = f"""
        SELECT place, user_id, points, games, ifnull((
            SELECT name FROM results INDEXED BY results_by_user
            WHERE user_id = ranked.user_id AND guild_id = ?1 ORDER BY ended_at DESC LIMIT 1
        ), '')
        FROM (
            SELECT *, rank() OVER (ORDER BY points DESC) AS place,
                row_number() OVER (ORDER BY points DESC, tie) AS line
            FROM ({scores})
        ) ranked WHERE line <= ?3 OR user_id = ?4 ORDER BY line
    """
    found = await rows(db, query, viewer.guild_id, game, length, viewer.user_id)
    return [Ranked(*row) for row in found]


def _about(viewer: Viewer, user_id: int) -> tuple[object, ...]:
    return user_id, viewer.guild_id, as_json(viewer.channels), viewer.user_id
