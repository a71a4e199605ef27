"""The one writer of a table's messages: its lobby, its board, its pings and its reminders."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec

from bot.records.pace import HOUR
from bot.records.table import Messages, Place, Posted, Table
from bot.store import StoreError, results
from bot.store import tables as stored
from bot.tables import agenda, moves, reminders
from bot.tables.errand import Errand
from bot.tables.letters import Letters
from bot.tables.presenter import Presenter, Scene, Unavailable
from bot.tables.service import Tables

RECENT_ENTRIES = 24


class Boards:
    presenter: Presenter
    """Set when the cogs load."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.letters = Letters(tables, lambda: self.presenter)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unrecorded: dict[int, tuple[Errand, Place | None]] = {}
        self._undrawn: dict[int, tuple[float, float]] = {}
        """By table, the first and the latest try that gave no picture."""

    @property
    def lateness(self) -> float:
        """Seconds for which a board has been without its picture."""
        now = self._tables.clocks.now()
        # A table that is no longer tried has been deleted or shelved.
        waits = (now - first for first, last in self._undrawn.values() if now - last < HOUR)
        return max(waits, default=0)

    async def show(
        self, table_id: int, tap: object = None, *, anew: bool = False, move_to: Place | None = None
    ) -> Table:
        """Bring the table's messages up to its latest revision, and send the pings that are due.

        Calls that queue up find nothing left to do, so a busy table skips pictures. `anew` posts
        the board at the bottom of its place, which `move_to` changes. A table that could not be
        shown is tried again only for a `tap`.
        """
        async with self._lock(table_id):
            await self._record_the_last(table_id)
            scene = await self.scene(table_id)
            table, now = scene.sitting.table, scene.sitting.now
            if scene.sitting.shelved:
                return table
            if tap is None and (table.messages.trouble or table.messages.retry_at > now):
                return table
            anew = anew or bool(table.messages.trouble)
            redraw = 0 < table.messages.redraw_at <= now
            if not (anew or redraw or agenda.is_behind(table) or reminders.due(scene.sitting)):
                return table
            shown = msgspec.json.decode(msgspec.json.encode(table.messages), type=Messages)
            errand = Errand(self.presenter, scene, tap, shown, self.letters)
            if move_to is not None:
                errand.shown.place_id, errand.shown.wants_thread = move_to.place_id, False
            try:
                await errand.run(anew=anew)
            finally:
                table = await self._record(errand, move_to)
            return table

    async def is_on_record(self, table_id: int, message: Posted) -> bool:
        """Whether it is the table's board or its lobby."""
        async with self._tables.store.reading() as db:
            return await stored.shows_on(db, table_id, message)

    async def remove_if_stray(self, table_id: int, message: Posted, tap: object) -> bool:
        """Delete a board that a crash left behind, and say whether the table is now owed one."""
        if await self.is_on_record(table_id, message):
            return False
        async with self._lock(table_id):  # It may be a new board, not stored yet.
            await self._record_the_last(table_id)
            async with self._tables.change(table_id) as sitting:
                shown = sitting.table.messages
                if message in (shown.board, shown.lobby):
                    return False
                # If it was sent to replace the board on record, that one may be gone already.
                owed = shown.board is None or message.message_id > shown.board.message_id
                if owed:
                    sitting.changed()
            with suppress(Unavailable):
                await self.presenter.remove(message, tap)
        return owed

    async def scene(self, table_id: int, reader: int | None = None) -> Scene:
        """With what has happened since a user last moved, or else those who are waited for."""
        async with self._tables.store.reading() as db:
            sitting = await self._tables.load(db, table_id, recent=True)
            table = sitting.table
            own = None if reader is None else table.seat_of(reader)
            # Who has yet to answer an offer is secret, so they cannot be the measure.
            waited_for = () if table.has_offer_open else sitting.to_act
            readers = waited_for or table.people if own is None else [own]
            since = min((table.players[seat].last_entry for seat in readers), default=0)
            entries = await stored.latest_told(db, table_id, since, RECENT_ENTRIES)
            ended = [] if table.is_open else await results.of_table(db, table_id)
            return Scene(sitting, entries, ended)

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _record_the_last(self, table_id: int) -> None:
        """Nothing more is sent until what was sent is stored, or a full disk would repeat it."""
        if last := self._unrecorded.pop(table_id, None):
            await self._record(*last)

    async def _record(self, errand: Errand, move_to: Place | None) -> Table:
        try:
            return await self._store(errand, move_to)
        except StoreError:
            self._unrecorded[errand.scene.sitting.table.id] = errand, move_to
            raise

    async def _store(self, errand: Errand, move_to: Place | None) -> Table:
        before = errand.scene.sitting
        async with self._tables.change(before.table.id, recent=True) as sitting:
            table = sitting.table
            for user_id in errand.told:
                reminders.mark_told(sitting, before, user_id)
            for user_id in errand.told_of_loss:
                reminders.mark_told(sitting, before, user_id, losses=True)
            reminders.note_mentions(sitting, errand.pinged)
            table.messages = errand.shown
            table.channel_id = move_to.channel_id if move_to else table.channel_id
            if bool(errand.shown.trouble) != bool(before.table.messages.trouble):
                # Nobody's time runs while they cannot see the board.
                sitting.restart_clocks()
                moves.follow_orders(sitting)
        first, _ = self._undrawn.pop(table.id, (sitting.now, 0))
        if table.messages.undrawn and not table.messages.trouble:
            self._undrawn[table.id] = first, sitting.now
        return table
