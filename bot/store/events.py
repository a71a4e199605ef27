"""Queries on events."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from bot.records.event import Event, Presence, Stage
from bot.records.people import Viewer
from bot.store.database import Db, as_json, lookup, rows

_TAKEN_PART_IN = """
    FROM entrants CROSS JOIN events ON id = event_id
    WHERE user_id = ?1 AND took_part AND guild_id = ?2
    AND channel_id IN (SELECT value FROM json_each(?3))
"""


class Titles(NamedTuple):
    tournaments: int
    nights: int


async def add(db: Db, event: Event) -> None:
    """Make a row, and give the event its id. `save` fills the row in."""
    query = "INSERT INTO events VALUES (NULL, ?, ?, 1, NULL, '') RETURNING id"
    [(event.id,)] = await rows(db, query, event.guild_id, event.place.channel_id)


async def save(db: Db, event: Event, due_at: int | None) -> None:
    query = "UPDATE events SET is_open = ?, due_at = ?, record = ? WHERE id = ?"
    await db.execute(query, (event.is_open, due_at, as_json(event), event.id))
    named = as_json(
        [event.organiser_id, *event.referees, *(e.user_id for e in event.entrants.values())]
    )
    await db.execute(
        "INSERT OR IGNORE INTO entrants (event_id, user_id)"
        " SELECT ?, value FROM json_each(?) WHERE value IS NOT NULL",
        (event.id, named),
    )
    if event.final and event.stage is Stage.FINISHED:
        title = "night" if event.is_game_night else "champion"
        await db.executemany(
            "UPDATE entrants SET took_part = 1, title = ? WHERE event_id = ? AND user_id = ?",
            [
                (title if number in event.final.winners else None, event.id, entrant.user_id)
                for number, entrant in event.entrants.items()
                if event.has_seated(number)
                or not (event.season or entrant.presence in (Presence.REMOVED, Presence.ABSENT))
            ],
        )


async def load(db: Db, event_id: int) -> Event | None:
    return next(iter(await _where(db, "id = ?", event_id)), None)


async def open_in(db: Db, guild_id: int | None) -> list[Event]:
    return await _where(db, "guild_id = ? AND is_open = 1", guild_id)


async def ids_naming(db: Db, user_id: int) -> list[int]:
    query = "SELECT event_id FROM entrants WHERE user_id = ? ORDER BY event_id DESC"
    return [event_id for (event_id,) in await rows(db, query, user_id)]


async def open_naming(db: Db, user_id: int) -> list[Event]:
    named = "SELECT event_id FROM entrants WHERE user_id = ? AND NOT took_part"
    return await _where(db, f"id IN ({named}) AND is_open = 1", user_id)


async def finished(
    db: Db, viewer: Viewer, user_id: int, game: str | None, most: int
) -> list[Event]:
    """A person's newest, where the asker can see them."""
    return await _where(
        db,
        f"id IN (SELECT id {_TAKEN_PART_IN} AND (?4 IS NULL OR json_extract(record, '$.game') = ?4)"
        " ORDER BY id DESC LIMIT ?5)",
        *(user_id, viewer.guild_id, as_json(viewer.channels), game, most),
    )


async def titles(db: Db, viewer: Viewer, user_id: int) -> Titles:
    query = f"SELECT title, count(*) {_TAKEN_PART_IN} GROUP BY title"
    counts = dict(await rows(db, query, user_id, viewer.guild_id, as_json(viewer.channels)))
    return Titles(counts.get("champion", 0), counts.get("night", 0))


async def strike(db: Db, event_id: int, user_id: int) -> None:
    await db.execute("DELETE FROM entrants WHERE event_id = ? AND user_id = ?", (event_id, user_id))


async def next_due(db: Db, but: Collection[int]) -> tuple[int, int] | None:
    """An event's id, and when it is due."""
    found = lookup(
        db,
        "SELECT id, due_at FROM events WHERE due_at IS NOT NULL"
        " AND id NOT IN (SELECT value FROM json_each(?)) ORDER BY due_at LIMIT 1",
        as_json([*but]),
    )
    return next(iter(found), None)


async def postpone(db: Db, event_id: int, due_at: int) -> None:
    lookup(db, "UPDATE events SET due_at = ? WHERE id = ?", due_at, event_id)


async def _where(db: Db, condition: str, *values: object) -> list[Event]:
    """The newest first."""
    found = await rows(
        db, f"SELECT record FROM events WHERE {condition} ORDER BY +id DESC", *values
    )
    return [msgspec.json.decode(record, type=Event) for (record,) in found]
