"""Queries on the commands that wait for an answer."""

import msgspec

from bot.records.people import WaitingCommand
from bot.store.database import Db, as_json, lookup


async def of(db: Db, user_id: int) -> list[WaitingCommand]:
    """Oldest first."""
    found = lookup(db, "SELECT record FROM questions WHERE user_id = ? ORDER BY id", user_id)
    return [msgspec.json.decode(record, type=WaitingCommand) for (record,) in found]


async def save(db: Db, user_id: int, question: WaitingCommand) -> None:
    row = user_id, question.id, as_json(question)
    await db.execute("INSERT OR REPLACE INTO questions VALUES (?, ?, ?)", row)


async def delete(db: Db, user_id: int, question_id: int) -> None:
    await db.execute("DELETE FROM questions WHERE user_id = ? AND id = ?", (user_id, question_id))
