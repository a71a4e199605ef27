"""Queries on all that is stored about one person."""

from typing import Any

from bot.records.table import Table
from bot.store.database import Db, as_json, rows


async def tables_naming(db: Db, user_id: int, limit: int = -1) -> list[int]:
    query = "SELECT table_id FROM members WHERE user_id = ? LIMIT ?"
    return [table_id for (table_id,) in await rows(db, query, user_id, limit)]


async def ratings(db: Db, user_id: int) -> list[dict[str, Any]]:
    query = "SELECT guild_id, game, mu, sigma, games FROM ratings WHERE user_id = ?"
    return [
        {"server": str(guild_id), "game": game, "mu": mu, "sigma": sigma, "games": games}
        for guild_id, game, mu, sigma, games in await rows(db, query, user_id)
    ]


async def strike_from(db: Db, table: Table, user_id: int) -> None:
    """Store a closed table's record, which no longer names the person, and drop their rows."""
    await db.execute("UPDATE tables SET record = ? WHERE id = ?", (as_json(table), table.id))
    for name in ("members", "results", "reviews"):
        await db.execute(
            f"DELETE FROM {name} WHERE table_id = ? AND user_id = ?", (table.id, user_id)
        )


async def delete_table(db: Db, table_id: int) -> None:
    await db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


async def delete_person(db: Db, user_id: int) -> None:
    for name in ("ratings", "people", "watchers", "questions", "puzzle_tries"):
        await db.execute(f"DELETE FROM {name} WHERE user_id = ?", (user_id,))


async def empty_journal(db: Db) -> bool:
    """The write-ahead log keeps old pages until it is truncated. Not inside a transaction.

    False if another program is reading, which is not waited for.
    """
    [(busy, *_pages)] = await rows(db, "PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy
