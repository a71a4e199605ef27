"""Queries for the operator: orders, blocks, and how things stand."""

from enum import StrEnum

from bot.store.database import Db, as_json, lookup, rows


class Order(StrEnum):
    FORGET = "forget"
    DELETE_SERVER = "delete server"
    LEAVE = "leave"
    BLOCK_PERSON = "block person"
    BLOCK_SERVER = "block server"
    UNBLOCK = "unblock"


async def add_order(db: Db, what: str, subject: int) -> None:
    await db.execute("INSERT INTO orders VALUES (NULL, ?, ?)", (what, subject))


async def orders(db: Db) -> list[tuple[int, str, int]]:
    """Each one's id, what it is and whom it is about, oldest first."""
    return lookup(db, "SELECT id, what, subject FROM orders ORDER BY id")


async def strike_order(db: Db, order_id: int) -> None:
    await db.execute("DELETE FROM orders WHERE id = ?", (order_id,))


async def strike_orders(db: Db, what: Order, but: list[int]) -> None:
    query = "DELETE FROM orders WHERE what = ? AND subject NOT IN (SELECT value FROM json_each(?))"
    await db.execute(query, (what, as_json(but)))


async def blocks(db: Db) -> dict[int, str]:
    """Whether each id is a person's or a server's."""
    return dict(await rows(db, "SELECT id, kind FROM blocks"))


async def block(db: Db, subject: int, kind: str) -> None:
    await db.execute("INSERT OR REPLACE INTO blocks VALUES (?, ?)", (subject, kind))


async def unblock(db: Db, subject: int) -> None:
    await db.execute("DELETE FROM blocks WHERE id = ?", (subject,))


async def counts(db: Db, since: int) -> dict[str, int]:
    queries = {
        "open_tables": "FROM tables WHERE is_open = 1",
        "open_events": "FROM events WHERE is_open = 1",
        "moves_in_last_day": f"FROM log WHERE at >= {since:d} AND seat IS NOT NULL AND table_id IN"
        f" (SELECT id FROM tables WHERE is_open = 1 OR {_field('ended_at')} >= {since:d})",
    }
    return {name: (await rows(db, f"SELECT count(*) {q}"))[0][0] for name, q in queries.items()}


async def oldest_due(db: Db) -> int | None:
    query = (
        "SELECT min(due_at) FROM (SELECT due_at FROM tables UNION ALL SELECT due_at FROM events)"
    )
    due_at: int | None = (await rows(db, query))[0][0]
    return due_at


async def troubled(db: Db) -> list[int]:
    """The open tables that cannot be shown, or read."""
    found = await rows(
        db,
        "SELECT id FROM tables WHERE is_open = 1 AND (NOT json_valid(record)"
        f" OR {_field('messages.trouble')} != '' OR {_field('messages.failures')} > 0)",
    )
    return [table_id for (table_id,) in found]


async def note_fault(db: Db, table_id: int, kind: str, until: int) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO notes VALUES (?, json_array(?, ?))",
        (f"fault {table_id}", kind, until),
    )


async def faults(db: Db, now: int) -> dict[int, str]:
    """By table, the kind of error for which it is still set aside."""
    return dict(
        await rows(
            db,
            "SELECT id, json_extract(value, '$[0]') FROM notes JOIN tables ON id = substr(name, 7)"
            " WHERE name GLOB 'fault *' AND due_at = json_extract(value, '$[1]') AND due_at > ?",
            now,
        )
    )


def _field(path: str) -> str:
    return f"iif(json_valid(record), json_extract(record, '$.{path}'), NULL)"
