"""Queries on results and ratings."""

from collections.abc import Iterable

import msgspec

from bot.records.log import Result, Skill
from bot.records.table import Table
from bot.store.database import Db, as_json, lookup


async def add(db: Db, table: Table, results: Iterable[Result]) -> None:
    about = (table.guild_id, table.game, as_json(table.options), table.ended_at)
    await db.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(*msgspec.structs.astuple(result), *about) for result in results],
    )


async def of_table(db: Db, table_id: int) -> list[Result]:
    fields = Result.__struct_fields__
    query = f"SELECT {', '.join(fields)} FROM results WHERE table_id = ? ORDER BY place, seat"
    found = lookup(db, query, table_id)
    return [
        msgspec.convert(dict(zip(fields, row, strict=True)), Result, strict=False) for row in found
    ]


async def skill(db: Db, guild_id: int | None, game: str, user_id: int | None) -> Skill:
    query = "SELECT mu, sigma, games FROM ratings WHERE guild_id = ? AND game = ? AND user_id = ?"
    found = lookup(db, query, guild_id, game, user_id)
    return Skill(*found[0]) if found else Skill()


async def save_skill(db: Db, table: Table, user_id: int, new: Skill) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)",
        (table.guild_id, table.game, user_id, new.mu, new.sigma, new.games),
    )


async def has_any(db: Db, user_id: int, game: str) -> bool:
    query = "SELECT 1 FROM results WHERE user_id = ? AND game = ? LIMIT 1"
    return bool(lookup(db, query, user_id, game))


async def review(db: Db, table_id: int, user_id: int) -> str | None:
    """As JSON."""
    query = "SELECT record FROM reviews WHERE table_id = ? AND user_id = ?"
    return next((record for (record,) in lookup(db, query, table_id, user_id)), None)


async def save_review(db: Db, table_id: int, user_id: int, record: object) -> None:
    """Not for someone who has had their data deleted meanwhile."""
    await db.execute(
        "INSERT OR REPLACE INTO reviews SELECT table_id, user_id, ? FROM members"
        " WHERE table_id = ? AND user_id = ?",
        (as_json(record), table_id, user_id),
    )
