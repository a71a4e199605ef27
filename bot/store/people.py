"""Queries on people's settings."""

from collections.abc import Collection

import msgspec

from bot.records.people import Person, PingsBy
from bot.store.database import Db, as_json, lookup, rows


async def people(db: Db, user_ids: Collection[int]) -> dict[int, Person]:
    """Each person's settings; the defaults for someone who has made none."""
    query = "SELECT user_id, record FROM people WHERE user_id IN (SELECT value FROM json_each(?))"
    stored = dict(lookup(db, query, as_json(list(user_ids))))
    return {id_: msgspec.json.decode(stored.get(id_, "{}"), type=Person) for id_ in user_ids}


async def person(db: Db, user_id: int) -> Person:
    return (await people(db, [user_id]))[user_id]


async def save_person(db: Db, user_id: int, settings: Person) -> None:
    digest_at = settings.digest_at if settings.delivery is PingsBy.DIGEST else None
    await db.execute(
        "INSERT OR REPLACE INTO people VALUES (?, ?, ?)", (user_id, as_json(settings), digest_at)
    )


async def save_dm_channel(db: Db, user_id: int, channel_id: int) -> None:
    """Not for someone who has had their data deleted meanwhile."""
    query = "UPDATE people SET record = json_set(record, '$.dm_channel', ?) WHERE user_id = ?"
    await db.execute(query, (channel_id, user_id))


async def next_digest(db: Db) -> tuple[int, int] | None:
    """Whose it is, and when."""
    query = "SELECT user_id, digest_at FROM people WHERE digest_at IS NOT NULL ORDER BY 2 LIMIT 1"
    return next(iter(lookup(db, query)), None)


async def watchers(db: Db, guild_id: int, game: str) -> list[int]:
    query = "SELECT user_id FROM watchers WHERE guild_id = ? AND game = ?"
    return [user_id for (user_id,) in await rows(db, query, guild_id, game)]


async def watched(db: Db, user_id: int) -> list[tuple[int, str]]:
    """Pairs of a server and a game."""
    return await rows(db, "SELECT guild_id, game FROM watchers WHERE user_id = ?", user_id)


async def watch(db: Db, guild_id: int, game: str, user_id: int, *, on: bool) -> None:
    await db.execute(
        "INSERT OR IGNORE INTO watchers VALUES (?, ?, ?)"
        if on
        else "DELETE FROM watchers WHERE (guild_id, game, user_id) = (?, ?, ?)",
        (guild_id, game, user_id),
    )
