"""Queries on what the bot remembers of itself."""

import aiosqlite

from bot.records.people import Span
from bot.records.table import NUMBERS
from bot.store.database import Db, as_json, lookup, rows


async def note(db: Db, name: str) -> str | None:
    found = lookup(db, "SELECT value FROM notes WHERE name = ?", name)
    return found[0][0] if found else None


async def save_note(db: Db, name: str, value: str) -> None:
    await db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))


async def outages(db: Db, after: int) -> list[Span]:
    found = await rows(db, "SELECT began, ended FROM outages WHERE ended > ? ORDER BY ended", after)
    return [Span(*row) for row in found]


async def add_outage(db: Db, outage: Span) -> None:
    await db.execute("INSERT OR REPLACE INTO outages VALUES (?, ?)", outage)


async def end_outages(db: Db, now: int) -> None:
    """Cut them off at this moment."""
    cut = await rows(db, "DELETE FROM outages WHERE ended >= ? RETURNING began", now)
    if (began := min((began for (began,) in cut), default=now)) < now:
        await add_outage(db, Span(began, now))


async def forget_outages(db: Db, until: int) -> None:
    await db.execute("DELETE FROM outages WHERE ended <= ?", (until,))


async def damage(db: aiosqlite.Connection) -> list[str]:
    """What SQLite finds wrong with the file. It reads all of it."""
    faults = [text for (text,) in await rows(db, "PRAGMA integrity_check") if text != "ok"]
    orphaned = {row[0] for row in await rows(db, "PRAGMA foreign_key_check")}
    return faults + [f"{name} has rows of a table that is missing" for name in sorted(orphaned)]


async def see(db: Db, tokens: list[str]) -> set[str]:
    """Note these tokens of the ledger as seen, and return those that were new."""
    query = (
        "INSERT OR IGNORE INTO notes SELECT 'seen ' || value, '' FROM json_each(?) RETURNING name"
    )
    return {name.removeprefix("seen ") for (name,) in await rows(db, query, as_json(tokens))}


async def has_seen(db: Db, token: str) -> bool:
    return await note(db, f"seen {token}") is not None


async def last_id(db: Db) -> int:
    """The highest that a table or an event has had. 0 in a new database."""
    query = "SELECT max(seq) FROM sqlite_sequence WHERE name IN ('tables', 'events')"
    return (await rows(db, query))[0][0] or 0


async def move_ids(db: Db, base: int) -> None:
    """Have the ids of tables and events go on from `base`. The numbers shown go on unbroken."""
    for name in ("tables", "events"):
        last = await rows(db, "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", name)
        number = last[0][0] % NUMBERS if last else 0
        await db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, base + number))
