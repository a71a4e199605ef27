"""Keeps what a person typed until they have answered a question about it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from bot.records.people import WaitingCommand
from bot.store import questions as stored
from bot.store.database import Db
from bot.tables.service import Tables
from rules.contract import Refusal

MOST_KEPT = 5
"""For one person. The oldest makes room."""


async def keep(
    tables: Tables, user_id: int, id_: int, rest: object, text: str = ""
) -> WaitingCommand:
    """A later question must have a higher id, as a later interaction has."""
    encoded = msgspec.Raw(msgspec.json.encode(rest))
    question = WaitingCommand(id=id_, asked_at=tables.clocks.now(), text=text, rest=encoded)
    async with tables.store.transaction() as db:
        await stored.save(db, user_id, question)
        for old in (await stored.of(db, user_id))[:-MOST_KEPT]:
            await stored.delete(db, user_id, old.id)
    return question


async def read(tables: Tables, user_id: int, id_: int) -> WaitingCommand:
    async with tables.store.reading() as db:
        return await _find(db, user_id, id_)


@asynccontextmanager
async def answering(tables: Tables, user_id: int, id_: int) -> AsyncIterator[WaitingCommand]:
    """It is taken out first, so that a double tap acts once, and put back if the answer fails."""
    async with tables.store.transaction() as db:
        question = await _find(db, user_id, id_)
        await stored.delete(db, user_id, id_)
    try:
        yield question
    except Exception:
        async with tables.store.transaction() as db:
            await stored.save(db, user_id, question)
        raise


async def _find(db: Db, user_id: int, id_: int) -> WaitingCommand:
    for question in await stored.of(db, user_id):
        if question.id == id_:
            return question
    raise Refusal("That question is answered or has lapsed, so this tap has changed nothing.")
