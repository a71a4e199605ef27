"""Queries on tables, their games and their logs."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Raw

from bot.records.log import Entry, Mover
from bot.records.messages import Place, Posted
from bot.records.people import Person, Server
from bot.records.table import Table
from bot.store.database import Db, as_json, lookup, rows

log = logging.getLogger(__name__)

_AT_OPEN_TABLES = "members INDEXED BY members_at_open_tables"
_decode = msgspec.json.Decoder(Table).decode


async def add(db: Db, table: Table) -> None:
    """Make a row, and give the table its id. `save` fills the row in."""
    [(table.id,)] = await rows(
        db,
        "INSERT INTO tables (game, guild_id, channel_id, place_id, is_open, record)"
        " VALUES (?, ?, 0, 0, 1, '') RETURNING id",
        table.game,
        table.guild_id,
    )


async def save(db: Db, table: Table, due_at: int | None, *, thinks: bool = False) -> None:
    """Writing a column as it is would still cost a sync, and a page for each of its indexes."""
    lookup(
        db,
        "UPDATE tables SET (due_at, record) = (?2, ?3)"
        " WHERE id = ?1 AND (due_at, record) IS NOT (?2, ?3)",
        *(table.id, due_at, as_json(table)),
    )
    lookup(
        db,
        "UPDATE tables SET (channel_id, place_id, is_open, thinks) = (?2, ?3, ?4, ?5)"
        " WHERE id = ?1 AND (channel_id, place_id, is_open, thinks) != (?2, ?3, ?4, ?5)",
        *(table.id, table.channel_id, table.messages.place_id, table.is_open, thinks),
    )


async def save_members(db: Db, table: Table, seated: Mapping[int, bool]) -> None:
    await db.execute("DELETE FROM members WHERE table_id = ?", (table.id,))
    await db.executemany(
        "INSERT INTO members VALUES (?, ?, ?, ?)",
        [(table.id, *member, table.is_open) for member in seated.items()],
    )


class TableRow(NamedTuple):
    table: Table
    state: str | None
    """The latest, as JSON, once the game has begun."""
    people: dict[int, Person]
    """The settings of those whom the table names, if they have made any."""
    server: Server


async def load(db: Db, table_id: int) -> TableRow | None:
    """In one query, since every tap loads its table and holds the connection meanwhile."""
    query = """
        SELECT tables.record, state, servers.record, (
            SELECT json_group_object(user_id, people.record)
            FROM members JOIN people USING (user_id) WHERE members.table_id = id
        )
        FROM tables LEFT JOIN snapshots ON table_id = id LEFT JOIN servers USING (guild_id)
        WHERE id = ?
    """
    for record, state, server, people in lookup(db, query, table_id):
        settings = msgspec.json.decode(people)
        return TableRow(
            _decode(record),
            state,
            {int(user): msgspec.json.decode(s, type=Person) for user, s in settings.items()},
            msgspec.json.decode(server or "{}", type=Server),
        )
    return None


async def place_of(db: Db, table_id: int) -> Place | None:
    found = lookup(db, "SELECT channel_id, place_id FROM tables WHERE id = ?", table_id)
    return Place(*found[0]) if found else None


async def shows_on(db: Db, table_id: int, message: Posted) -> bool:
    query = """
        SELECT 1 FROM tables WHERE id = ? AND json_valid(record) AND ? IN (
            json_extract(record, '$.messages.board'), json_extract(record, '$.messages.lobby')
        )
    """
    return bool(lookup(db, query, table_id, as_json(message)))


async def where(db: Db, condition: str, *values: object) -> list[Table]:
    """The tables that meet an SQL condition, oldest first. An unreadable one is passed over."""
    tables = []
    for table_id, record in await rows(
        db, f"SELECT id, record FROM tables WHERE {condition} ORDER BY +id", *values
    ):
        try:
            tables.append(_decode(record))
        except msgspec.DecodeError as error:
            log.warning("Table %s cannot be read: %s", table_id, error)
    return tables


async def open_in(db: Db, channel_id: int) -> list[Table]:
    """The open tables in a channel or thread, and in a channel's threads."""
    return await where(
        db, "(channel_id = ?1 AND is_open = 1) OR (place_id = ?1 AND is_open = 1)", channel_id
    )


async def last_in(db: Db, place_id: int) -> list[Table]:
    """The newest table that has ended in a channel or thread, if there is one."""
    return await where(
        db, "id = (SELECT max(id) FROM tables WHERE place_id = ? AND is_open = 0)", place_id
    )


async def last_played(db: Db, user_id: int, channel_id: int, game: str | None) -> list[Table]:
    """The game of a person's that ended last in a channel or its threads, if there is one."""
    return await where(
        db,
        "id = (SELECT id FROM members CROSS JOIN tables ON id = members.table_id"
        " JOIN openings ON openings.table_id = id"
        " WHERE user_id = ?1 AND tables.is_open = 0 AND ?2 IN (channel_id, place_id)"
        " AND game = coalesce(?3, game)"
        " ORDER BY json_extract(record, '$.ended_at') DESC, id DESC LIMIT 1)",
        user_id,
        channel_id,
        game,
    )


async def lobbies(db: Db, guild_id: int | None, game: str) -> list[Table]:
    return await where(
        db,
        "guild_id = ? AND is_open = 1 AND game = ?"
        " AND NOT EXISTS (SELECT 1 FROM openings WHERE table_id = id)",
        guild_id,
        game,
    )


async def open_for(db: Db, user_id: int) -> list[Table]:
    """The open tables at which a person holds a seat."""
    return await where(
        db, "id IN (SELECT table_id FROM members WHERE user_id = ? AND seated = 1)", user_id
    )


async def open_naming(db: Db, user_id: int) -> list[Table]:
    """The open tables at which a person holds a seat, has held one, or is invited."""
    return await where(
        db,
        f"id IN (SELECT table_id FROM {_AT_OPEN_TABLES} WHERE user_id = ? AND is_open = 1)",
        user_id,
    )


async def count_for(db: Db, user_id: int) -> int:
    query = "SELECT count(*) FROM members WHERE user_id = ? AND seated = 1"
    return int(lookup(db, query, user_id)[0][0])


async def count_in(db: Db, guild_id: int | None) -> int:
    query = "SELECT count(*) FROM tables WHERE guild_id = ? AND is_open = 1"
    return int((await rows(db, query, guild_id))[0][0])


class Due(NamedTuple):
    id: int
    at: int
    guild_id: int | None
    place_id: int


async def next_due(
    db: Db,
    limit: int,
    but_tables: Sequence[int] = (),
    but_places: Sequence[int] = (),
    but_servers: Sequence[int] = (),
) -> list[Due]:
    found = lookup(
        db,
        "SELECT id, due_at, guild_id, place_id FROM tables INDEXED BY tables_by_due"
        " WHERE due_at >= 0 AND id NOT IN (SELECT value FROM json_each(?))"
        " AND place_id NOT IN (SELECT value FROM json_each(?))"
        " AND ifnull(guild_id, 0) NOT IN (SELECT value FROM json_each(?)) ORDER BY due_at LIMIT ?",
        *map(as_json, (but_tables, but_places, but_servers)),
        limit,
    )
    return [Due(*row) for row in found]


async def under_way(db: Db, game: str, most: int) -> list[int]:
    """The newest, from among the last few hundred tables."""
    found = await rows(
        db,
        "SELECT id FROM tables JOIN openings ON table_id = id WHERE is_open = 1 AND game = ?"
        " AND id > (SELECT max(id) - 500 FROM tables) ORDER BY id DESC LIMIT ?",
        game,
        most,
    )
    return [table_id for (table_id,) in found]


async def thinking(db: Db) -> list[int]:
    """The tables at which a computer is to move."""
    return [table_id for (table_id,) in lookup(db, "SELECT id FROM tables WHERE thinks = 1")]


async def make_all_due(db: Db, now: int) -> None:
    for name in ("tables", "events", "puzzle_posts"):
        await db.execute(f"UPDATE {name} SET due_at = ?1 WHERE due_at > ?1", (now,))


async def set_aside(db: Db, table_id: int, until: int) -> None:
    await db.execute("UPDATE tables SET due_at = ?, thinks = 0 WHERE id = ?", (until, table_id))


async def postpone(db: Db, table_id: int, due_at: int) -> None:
    lookup(db, "UPDATE tables SET due_at = ? WHERE id = ?", due_at, table_id)


async def save_opening(db: Db, table_id: int, rules_version: int, state: object) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO openings VALUES (?, ?, ?)",
        (table_id, rules_version, as_json(state)),
    )


async def opening(db: Db, table_id: int) -> tuple[int, str]:
    """The version of the rules that the game began under, and its first state as JSON."""
    query = "SELECT rules_version, state FROM openings WHERE table_id = ?"
    [(version, state)] = lookup(db, query, table_id)
    return version, state


async def save_snapshot(db: Db, table_id: int, state: object) -> None:
    query = "INSERT INTO snapshots VALUES (?1, ?2) ON CONFLICT (table_id) DO UPDATE SET state = ?2"
    lookup(db, query, table_id, as_json(state))


async def cut_log(db: Db, table_id: int, length: int) -> None:
    await db.execute("DELETE FROM log WHERE table_id = ? AND number >= ?", (table_id, length))


async def extend_log(db: Db, table_id: int, entries: Iterable[Entry]) -> None:
    for e in entries:
        row = e.number, e.seat, e.mover, as_json(e.moves), as_json(e.events), e.reveals, e.at
        lookup(db, "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", table_id, *row)


async def entries(db: Db, table_id: int) -> list[Entry]:
    return await _entries(db, "ORDER BY number", table_id)


async def moves_by_people(db: Db, table_id: int) -> list[tuple[int, int]]:
    """Each one's seat, and its number in the log."""
    query = "SELECT seat, number FROM log WHERE table_id = ? AND mover = ?"
    return await rows(db, query, table_id, Mover.PERSON)


async def latest_told(db: Db, table_id: int, first: int, most: int) -> list[Entry]:
    """Those with events. How many secret moves lie between them must not show."""
    order = "AND number >= ? AND events != '[]' ORDER BY number DESC LIMIT ?"
    return (await _entries(db, order, table_id, first, most))[::-1]


async def _entries(db: Db, rest: str, *values: int) -> list[Entry]:
    found = lookup(
        db,
        "SELECT number, seat, mover, moves, events, reveals, at FROM log"
        f" WHERE table_id = ? {rest}",
        *values,
    )
    return [
        Entry(number, seat, Mover(mover), Raw(moves), Raw(events), bool(reveals), at)
        for number, seat, mover, moves, events, reveals, at in found
    ]
