"""Queries on servers: their settings, the bot's removal from them, and deleting their data."""

from collections.abc import Set

import msgspec

from bot.records.people import Server, Span
from bot.store.database import Db, as_json, lookup, rows

TABLES_AT_ONCE = 10
RATINGS_AT_ONCE = 500


async def load(db: Db, guild_id: int | None) -> Server:
    """The defaults, for a DM or a server that has set nothing."""
    found = lookup(db, "SELECT record FROM servers WHERE guild_id = ?", guild_id)
    return msgspec.json.decode(found[0][0], type=Server) if found else Server()


async def save(db: Db, guild_id: int, server: Server) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO servers VALUES (?, ?, ?)",
        (guild_id, server.delete_at, as_json(server)),
    )


async def note_removal(db: Db, guild_id: int, now: int) -> None:
    server = await load(db, guild_id)
    if not server.removed_at:
        server.removed_at = now
        await save(db, guild_id, server)


async def note_return(db: Db, guild_id: int, now: int) -> None:
    """Call the deletion off, and have the tables that were put aside looked at again."""
    server = await load(db, guild_id)
    if server.removed_at:
        server.absences.append(Span(server.removed_at, now))
        server.removed_at = 0
        await save(db, guild_id, server)
        await db.execute(
            "UPDATE tables INDEXED BY tables_by_guild SET due_at = ?1"
            " WHERE guild_id = ?2 AND due_at > ?1",
            (now, guild_id),
        )
        await db.execute(
            "UPDATE events SET due_at = ? WHERE guild_id = ? AND is_open = 1", (now, guild_id)
        )


async def take_roll(db: Db, present: Set[int], now: int) -> None:
    """Catch up on the removals and returns that happened while the bot was not connected."""
    with_data = await rows(
        db,
        "SELECT DISTINCT guild_id FROM tables WHERE guild_id IS NOT NULL"
        " UNION SELECT guild_id FROM servers UNION SELECT guild_id FROM watchers"
        " UNION SELECT guild_id FROM events UNION SELECT guild_id FROM puzzle_posts"
        " UNION SELECT guild_id FROM puzzle_tries WHERE guild_id IS NOT NULL",
    )
    query = "SELECT guild_id FROM servers WHERE delete_at IS NOT NULL"
    removed = {guild_id for (guild_id,) in await rows(db, query)}
    for guild_id in {guild_id for (guild_id,) in with_data} - present - removed:
        await note_removal(db, guild_id, now)
    for guild_id in removed & present:
        await note_return(db, guild_id, now)


async def next_deletion(db: Db) -> int | None:
    [(delete_at,)] = lookup(db, "SELECT min(delete_at) FROM servers WHERE delete_at IS NOT NULL")
    return int(delete_at) if delete_at else None


async def to_delete(db: Db, now: int) -> list[tuple[int, Server]]:
    found = await rows(db, "SELECT guild_id, record FROM servers WHERE delete_at <= ?", now)
    return [(guild_id, msgspec.json.decode(record, type=Server)) for guild_id, record in found]


async def put_deletion_off(db: Db, guild_id: int, until: int) -> None:
    await db.execute("UPDATE servers SET delete_at = ? WHERE guild_id = ?", (until, guild_id))


async def come_back(db: Db, now: int) -> None:
    """After the clock was ahead: no removal or return lies in the future."""
    for guild_id, record in await rows(db, "SELECT guild_id, record FROM servers"):
        server = msgspec.json.decode(record, type=Server)
        server.removed_at = min(server.removed_at, now)
        server.absences = [Span(s.start, min(s.end, now)) for s in server.absences if s.start < now]
        await save(db, guild_id, server)


async def delete_some(db: Db, guild_id: int) -> bool:
    """One short step in deleting a server's data. True if there is more."""
    deleted = await rows(
        db,
        "DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE guild_id = ? LIMIT ?)"
        " RETURNING 1",
        guild_id,
        TABLES_AT_ONCE,
    ) or await rows(
        db,
        "DELETE FROM ratings WHERE (guild_id, game, user_id) IN"
        " (SELECT guild_id, game, user_id FROM ratings WHERE guild_id = ? LIMIT ?) RETURNING 1",
        guild_id,
        RATINGS_AT_ONCE,
    )
    if not deleted:
        for name in ("events", "watchers", "puzzle_posts", "servers"):
            await db.execute(f"DELETE FROM {name} WHERE guild_id = ?", (guild_id,))
        await db.execute("UPDATE puzzle_tries SET guild_id = NULL WHERE guild_id = ?", (guild_id,))
    return bool(deleted)
