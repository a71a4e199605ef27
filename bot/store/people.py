"""Queries on people's settings."""

from collections.abc import Collection

import msgspec

from bot.records.people import Person
from bot.store.database import Db, as_json, rows


async def people(db: Db, user_ids: Collection[int]) -> dict[int, Person]:
    """Each person's settings; the defaults for someone who has made none."""
    query = "SELECT user_id, record FROM people WHERE user_id IN (SELECT value FROM json_each(?))"
    stored = dict(await rows(db, query, as_json(list(user_ids))))
    return {id_: msgspec.json.decode(stored.get(id_, "{}"), type=Person) for id_ in user_ids}


async def person(db: Db, user_id: int) -> Person:
    return (await people(db, [user_id]))[user_id]


async def save_person(db: Db, user_id: int, settings: Person) -> None:
    await db.execute("INSERT OR REPLACE INTO people VALUES (?, ?)", (user_id, as_json(settings)))
