"""What waits for a person, across all of their tables, the most urgent first."""

import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

import msgspec

from bot.records.messages import Place
from bot.records.table import Status, Table
from bot.store import people
from bot.store import tables as stored
from bot.tables import agenda, lobby_calls, lobby_seats, votes
from bot.tables.loaded import LoadedTable
from bot.tables.service import NoSuchTable, Tables

log = logging.getLogger(__name__)


Sees: TypeAlias = Callable[[int | None, Place], Awaitable[bool]]
"""Whether one person can view a place in a server. With no server, it is a DM."""


class Task(Enum):
    TURN = auto()
    OFFER = auto()
    PROPOSAL = auto()
    LATE_PLAYER = auto()
    INVITATION = auto()
    START = auto()
    FIND_PLAYERS = auto()


class Waiting(NamedTuple):
    loaded: LoadedTable
    task: Task
    since: int
    until: int

    @property
    def is_alone(self) -> bool:
        """It is a turn for which no other person waits."""
        return self.task in (Task.TURN, Task.OFFER) and not self.loaded.table.is_timed


def waiting_at(loaded: LoadedTable, user_id: int) -> Waiting | None:
    table, seat = loaded.table, loaded.table.seat_of(user_id)
    if not table.is_open or loaded.shelved or table.messages.trouble:
        return None
    if table.status is Status.LOBBY:
        closes = agenda.closes_at(loaded)
        if user_id in table.invited:
            until = lobby_seats.held(loaded).get(user_id, closes)
            return Waiting(loaded, Task.INVITATION, table.idle_since, until)
        if seat is not None and lobby_calls.is_up_to(table, seat):
            task = Task.START if table.ready_since else Task.FIND_PLAYERS
            return Waiting(loaded, task, table.ready_since or table.idle_since, closes)
    if seat is None:
        return None
    if wait := table.waits.get(seat):
        until = wait.deadline if wait.timed else loaded.now + agenda.IDLE_LIFE  # After all others.
        return Waiting(loaded, Task.OFFER if wait.optional else Task.TURN, wait.since, until)
    if (proposal := table.proposal) and seat in votes.undecided(table, proposal):
        return Waiting(loaded, Task.PROPOSAL, proposal.at, votes.lapses_at(loaded, proposal))
    undecided = [late for late in table.overdue if not table.players[late].vacant]
    if undecided and not (proposal and proposal.seats):
        since = min(table.waits[late].deadline for late in undecided)
        # Nothing is lost by waiting, so it comes after the person's own deadlines.
        return Waiting(loaded, Task.LATE_PLAYER, since, loaded.now + table.pace.period)
    return None


async def tables_of(tables: Tables, user_id: int) -> list[tuple[Table, LoadedTable | None]]:
    """The open ones that name a person, each with None if its game cannot be read."""
    async with tables.store.reading() as db:
        records = await stored.open_naming(db, user_id)
    found: list[tuple[Table, LoadedTable | None]] = []
    for table in records:
        try:
            loaded = await tables.read(table.id)
        except msgspec.DecodeError as error:
            log.warning("Table %s cannot be read: %s", table.id, error)
            found.append((table, None))
        except NoSuchTable:
            pass
        else:
            agenda.set_deadlines(loaded)  # The stored ones may not allow for an outage yet.
            found.append((loaded.table, loaded))
    return found


async def of(tables: Tables, user_id: int, sees: Sees) -> list[Waiting]:
    def order(waiting: Waiting) -> tuple[int, int, int]:
        table_id, skipped = waiting.loaded.table.id, waiting.loaded.person(user_id).skipped
        is_skipped = skipped.get(table_id, -1) >= waiting.since
        return [*skipped].index(table_id) if is_skipped else -1, waiting.until, table_id

    loaded_tables = (loaded for _table, loaded in await tables_of(tables, user_id) if loaded)
    waiting = filter(None, (waiting_at(loaded, user_id) for loaded in loaded_tables))
    seen = [w for w in waiting if await sees(w.loaded.table.guild_id, w.loaded.table.place)]
    return sorted(seen, key=order)


async def skip(tables: Tables, user_id: int, table_id: int) -> None:
    """Put a table last, until it waits for something new."""
    async with tables.store.transaction() as db:
        person = await people.person(db, user_id)
        still_open = {table.id for table in await stored.open_naming(db, user_id)}
        person.skipped = {
            id_: at for id_, at in person.skipped.items() if id_ in still_open - {table_id}
        }
        if table_id in still_open:
            person.skipped[table_id] = tables.clocks.now()
        await people.save_person(db, user_id, person)


async def left_for(tables: Tables, user_id: int, sees: Sees, *, anew: bool) -> list[Waiting]:
    """The queue of a person who is working through it, or opens it `anew`.

    A computer answers at once, so a table with no other person is in it for one turn only.
    """
    played = [] if anew else (await tables.person(user_id)).played_alone
    waiting = await of(tables, user_id, sees)
    waiting = [w for w in waiting if not (w.is_alone and w.loaded.table.id in played)]
    async with tables.store.transaction() as db:
        person = await people.person(db, user_id)
        visit = (tables.clocks.now(), played) if waiting else (0, [])
        if (person.in_queue_at, person.played_alone) != visit:
            person.in_queue_at, person.played_alone = visit
            await people.save_person(db, user_id, person)
    return waiting


async def note_turn_alone(tables: Tables, user_id: int, table_id: int) -> None:
    async with tables.store.transaction() as db:
        person = await people.person(db, user_id)
        person.played_alone = sorted({*person.played_alone, table_id})
        await people.save_person(db, user_id, person)
