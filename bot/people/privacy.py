"""Giving a person their data, and deleting it without harm to anyone else's games."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.records.event import Event, Presence
from bot.records.log import Mover
from bot.records.pace import DAY
from bot.records.puzzles import Try
from bot.records.table import Leaver, Player, Status, Table, Tenure
from bot.store import club, events, people, privacy, puzzles, questions, results, upkeep
from bot.store import tables as stored
from bot.store.database import Db
from bot.tables import lobby, seats
from bot.tables.loaded import LoadedTable
from bot.tables.service import Tables
from locales import N_

log = logging.getLogger(__name__)

FORMER_PLAYER = N_("Former player")
"""Stored as the name of a person with no id, and translated where it is shown."""
TABLES_AT_ONCE = 5
_EXPORTED_AT_ONCE = 25
_JOURNAL = "journal to be emptied at"
_JOURNAL_RETRY = 20


async def export_in_pieces(tables: Tables, user_id: int, size: int) -> AsyncIterator[bytes]:
    """JSON files of so many bytes at most. Each after the first has more tables.

    They are built from what is the person's, never from records with others' parts taken out.
    """
    head: dict[str, Any] = await _about(tables, user_id)
    parts: list[bytes] = []

    def piece() -> bytes:
        listed = msgspec.Raw(b"[\n%s\n]" % b",\n".join(parts))
        return msgspec.json.encode(head | {"tables": listed})

    length = len(piece())
    async for part in _parts(tables, user_id):
        line = msgspec.json.encode(part)
        if parts and length + len(line) + 2 > size:
            yield piece()
            head, parts = {"user": str(user_id)}, []
            length = len(piece())
        parts.append(line)
        length += len(line) + 2
    yield piece()


async def _about(tables: Tables, user_id: int) -> dict[str, Any]:
    async with tables.store.browsing() as db:
        return {
            "user": str(user_id),
            "settings": _own(await people.person(db, user_id)),
            "ratings": await privacy.ratings(db, user_id),
            "unanswered_commands": [
                {"at": question.asked_at, "text": question.text, "rest": question.rest}
                for question in await questions.of(db, user_id)
            ],
            "told_of_new_tables": [
                {"server": str(guild_id), "game": game}
                for guild_id, game in await people.watched(db, user_id)
            ],
            "puzzles": [_own_try(made) for made in await puzzles.tries(db, user_id)],
            "events": [
                _part_at(event, user_id)
                for event_id in await events.ids_naming(db, user_id)
                if (event := await events.load(db, event_id))
            ],
        }


async def _parts(tables: Tables, user_id: int) -> AsyncIterator[dict[str, Any]]:
    """A few tables at a time, since the connection is not kept while a piece is uploaded."""
    async with tables.store.browsing() as db:
        ids = sorted(await privacy.tables_naming(db, user_id))
    for first in range(0, len(ids), _EXPORTED_AT_ONCE):
        async with tables.store.browsing() as db:
            found = await club.tables(db, ids[first : first + _EXPORTED_AT_ONCE])
            parts = [await _part_in(tables, db, table, user_id) for table in found]
        for part in parts:
            yield part


async def forget(tables: Tables, user_id: int) -> None:
    """A few tables or one event to a transaction. If it is cut short, asking again ends it."""
    while True:
        async with tables.store.transaction() as db:
            ids = await privacy.tables_naming(db, user_id, TABLES_AT_ONCE)
            if not ids and (event_ids := await events.ids_naming(db, user_id)):
                await _forget_at_event(db, event_ids[0], user_id, tables.clocks.now())
            elif not ids:
                await privacy.delete_person(db, user_id)
                await upkeep.save_note(db, _JOURNAL, str(tables.clocks.now()))
                break
            for table_id in ids:
                try:
                    await _forget_at(tables, db, table_id, user_id)
                except msgspec.DecodeError as error:
                    log.warning("Table %s cannot be read, so all of it goes: %s", table_id, error)
                    await privacy.delete_table(db, table_id)
    await JournalEmptying(tables).do()


class JournalEmptying:
    """The chore of clearing deleted data from the write-ahead log, once no reader needs it."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def due_at(self, db: Db) -> int | None:
        at = await upkeep.note(db, _JOURNAL)
        return min(int(at), self._tables.clocks.now() + _JOURNAL_RETRY) if at else None

    async def do(self) -> None:
        store = self._tables.store
        async with store.reading() as db:
            is_empty = await privacy.empty_journal(db)
            again = "" if is_empty else str(self._tables.clocks.now() + _JOURNAL_RETRY)
            await upkeep.save_note(db, _JOURNAL, again)


async def _part_in(tables: Tables, db: Db, table: Table, user_id: int) -> dict[str, Any]:
    await asyncio.sleep(0)  # Taps get their turn between tables.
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
        "seats_on_your_phone": table.companions(user_id),
        "left": _own(table.leaver(user_id)),
        "ending": table.result and table.result.ending,
        "result": _own(await club.result(db, table.id, user_id)),
    }
    if seat is not None and table.status is Status.PLAYING:
        with suppress(msgspec.DecodeError):  # A damaged game must not cost them the rest.
            part["view"] = (await tables.load(db, table.id)).view(seat)
    if review := await results.review(db, table.id, user_id):
        part["review"] = msgspec.Raw(review)
    if table.entries:
        part["moves"] = [
            {"at": entry.at, "moves": entry.moves}
            for entry in await stored.entries(db, table.id)
            if entry.mover is Mover.PERSON
            and entry.seat is not None
            and user_id
            in (table.holder(entry.seat, entry.number).user_id, table.players[entry.seat].phone_of)
        ]
    return part


def _part_at(event: Event, user_id: int) -> dict[str, Any]:
    number = event.number_of(user_id)
    matches = [m for round_ in event.rounds for m in round_.matches if number in m.seats]
    division = event.season.division_of(number) if event.season else None
    is_organiser = event.organiser_id == user_id
    return {
        "event": event.id,
        "game": event.game,
        "name": event.name,
        "server": str(event.guild_id),
        "season": event.season and event.season.number,
        "division": None if division is None else division + 1,
        "stage": event.stage,
        "organiser": is_organiser,
        "zone": event.series.zone if event.series and is_organiser else None,
        "refereed": user_id in event.referees or any(i.by == number for i in event.interventions),
        "won": bool(event.final and number in event.final.winners),
        "entrant": None if number is None else _own(event.entrants[number]),
        "games": [
            {"table": m.table_id, "place": m.places and m.places[m.seats.index(number or 0)]}
            for m in matches
        ],
    }


async def _forget_at_event(db: Db, event_id: int, user_id: int, now: int) -> None:
    event = await events.load(db, event_id)
    assert event is not None
    if (number := event.number_of(user_id)) is not None:
        entrant = event.entrants[number]
        entrant.user_id, entrant.name = None, FORMER_PLAYER
        if event.is_open and not event.has_begun:
            del event.entrants[number]
        elif event.is_open and entrant.presence is Presence.IN:
            entrant.presence = Presence.WITHDRAWN
    if event.organiser_id == user_id:
        event.organiser_id = None
    event.referees = [referee for referee in event.referees if referee != user_id]
    event.revision += event.is_open
    await events.save(db, event, now)
    await events.strike(db, event_id, user_id)


def _own_try(made: Try) -> dict[str, Any]:
    """One for practice has no day."""
    return {
        "puzzle": made.puzzle_id,
        "day": datetime.fromtimestamp(made.day * DAY, UTC).date() if made.day else None,
        "solved": bool(made.solved),
        "streak": made.streak,
        "server": made.guild_id and str(made.guild_id),
    }


def _own(record: object) -> Any:
    """With Discord's ids as strings, since JavaScript would round such large numbers."""
    plain = msgspec.json.decode(msgspec.json.encode(record))
    if not isinstance(plain, dict):
        return plain
    return {
        name: str(value) if name in ("user_id", "dm_channel") else _own(value)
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
        async with tables.change_in(db, table_id) as loaded:
            leave_table(loaded, user_id)
            _erase(loaded.table, user_id)
            loaded.changed()
    else:
        _erase(table, user_id)
        await privacy.strike_from(db, table, user_id)


def leave_table(loaded: LoadedTable, user_id: int) -> None:
    if loaded.table.status is Status.LOBBY:
        if user_id in (*loaded.table.invited, *loaded.table.people.values()):
            lobby.leave(loaded, user_id)
    elif (seat := loaded.table.seat_of(user_id)) is not None:
        seats.give_to_computer(loaded, seat, vacant=True)


def _erase(table: Table, user_id: int) -> None:
    named: list[Player | Leaver | Tenure] = [*table.players, *table.leavers, *table.spells]
    for record in named:
        if record.user_id == user_id:
            record.user_id, record.name = None, FORMER_PLAYER
    for seat in table.companions(user_id):
        table.players[seat].phone_of = None
    if table.host_id == user_id:
        table.host_id = None
    table.invited = [invited for invited in table.invited if invited != user_id]
    table.invited_at.pop(user_id, None)
    table.seating = [None if kept == user_id else kept for kept in table.seating]
    table.drop_calls(user_id)
    shown = table.messages
    shown.loss_notices = [notice for notice in shown.loss_notices if notice.user_id != user_id]
    table.pinged = [call for call in table.pinged if call.user_id != user_id]
