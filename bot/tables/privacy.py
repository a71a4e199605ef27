"""Giving a person their data, and deleting it without harm to anyone else's games."""

import logging
from contextlib import suppress
from typing import Any

import msgspec

from bot.records.log import Mover
from bot.records.table import Leaver, Player, Spell, Status, Table
from bot.store import club, people, privacy
from bot.store import tables as stored
from bot.store.database import Db
from bot.tables import lobby, seats
from bot.tables.service import Tables
from bot.tables.sitting import Sitting
from locales import N_

log = logging.getLogger(__name__)

FORMER_PLAYER = N_("Former player")
"""Stored as the name of a person with no id, and translated where it is shown."""
TABLES_AT_ONCE = 10


async def export(tables: Tables, user_id: int) -> dict[str, Any]:
    """Built from what is theirs, never from records with others' parts taken out."""
    async with tables.store.reading() as db:
        settings = await people.person(db, user_id)
        ratings = await privacy.ratings(db, user_id)
        watched = await people.watched(db, user_id)
        ids = await privacy.tables_naming(db, user_id)
    parts = []
    for table_id in sorted(ids):
        async with tables.store.reading() as db:
            for table in await club.tables(db, [table_id]):
                parts.append(await _part_in(tables, db, table, user_id))
    return {
        "user": str(user_id),
        "settings": settings,
        "ratings": ratings,
        "told_of_new_tables": [
            {"server": str(guild_id), "game": game} for guild_id, game in watched
        ],
        "tables": parts,
    }


async def forget(tables: Tables, user_id: int) -> None:
    """A few tables to a transaction. If it is cut short, asking again finishes it."""
    while True:
        async with tables.store.transaction() as db:
            ids = await privacy.tables_naming(db, user_id, TABLES_AT_ONCE)
            if not ids:
                await privacy.delete_person(db, user_id)
                break
            for table_id in ids:
                try:
                    await _forget_at(tables, db, table_id, user_id)
                except msgspec.DecodeError as error:
                    log.warning("Table %s cannot be read, so all of it goes: %s", table_id, error)
                    await privacy.delete_table(db, table_id)
    async with tables.store.reading() as db:
        await privacy.empty_journal(db)


async def _part_in(tables: Tables, db: Db, table: Table, user_id: int) -> dict[str, Any]:
    seat = table.seat_of(user_id)
    part: dict[str, Any] = {
        "table": table.id,
        "game": table.game,
        "options": table.options,
        "pace": table.pace,
        "server": table.guild_id and str(table.guild_id),
        "channel": str(table.channel_id),
        "status": table.status,
        "ended_at": table.ended_at or None,
        "host": table.host_id == user_id,
        "invited": user_id in table.invited,
        "seat": seat,
        "player": None if seat is None else _own(table.players[seat]),
        "left": _own(table.leaver(user_id)),
        "result": _own(await club.result(db, table.id, user_id)),
    }
    if seat is not None and table.status is Status.PLAYING:
        with suppress(msgspec.DecodeError):  # A damaged game must not cost them the rest.
            part["view"] = (await tables.load(db, table.id)).view(seat)
    if table.entries:
        part["moves"] = [
            {"at": entry.at, "moves": entry.moves}
            for entry in await stored.entries(db, table.id)
            if entry.mover is Mover.PERSON
            and entry.seat is not None
            and table.holder(entry.seat, entry.number).user_id == user_id
        ]
    return part


def _own(record: object) -> Any:
    """With Discord's ids as strings, since JavaScript would round such large numbers."""
    plain = msgspec.to_builtins(record)
    if not isinstance(plain, dict):
        return plain
    return {
        name: str(value) if name in ("user_id", "in_thread") else _own(value)
        for name, value in plain.items()
    }


async def seats_held(tables: Tables, user_id: int) -> int:
    async with tables.store.reading() as db:
        return await stored.count_for(db, user_id)


async def _forget_at(tables: Tables, db: Db, table_id: int, user_id: int) -> None:
    found = await stored.load(db, table_id)
    assert found is not None
    table = found.table
    if table.guild_id is None:  # It is their DM, and nobody else's game.
        await privacy.delete_table(db, table_id)
    elif table.is_open:
        async with tables.change_in(db, table_id) as sitting:
            _leave(sitting, user_id)
            _erase(sitting.table, user_id)
            sitting.changed()
    else:
        _erase(table, user_id)
        await privacy.strike_from(db, table, user_id)


def _leave(sitting: Sitting, user_id: int) -> None:
    if sitting.table.status is Status.LOBBY:
        if user_id in (*sitting.table.invited, *sitting.table.people.values()):
            lobby.leave(sitting, user_id)
    elif (seat := sitting.table.seat_of(user_id)) is not None:
        seats.give_to_computer(sitting, seat, vacant=True)


def _erase(table: Table, user_id: int) -> None:
    named: list[Player | Leaver | Spell] = [*table.players, *table.leavers, *table.spells]
    for record in named:
        if record.user_id == user_id:
            record.user_id, record.name = None, FORMER_PLAYER
    if table.host_id == user_id:
        table.host_id = None
    table.invited = [invited for invited in table.invited if invited != user_id]
    table.invited_at.pop(user_id, None)
    table.seating = [None if kept == user_id else kept for kept in table.seating]
    table.calls = [call for call in table.calls if call.user_id != user_id]
    table.pinged = [call for call in table.pinged if call.user_id != user_id]
