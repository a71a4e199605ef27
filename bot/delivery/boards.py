"""The one writer of a table's messages: its lobby, its board, its pings and its reminders."""

from contextlib import suppress
from functools import partial

from bot.delivery.contents import BoardFacts
from bot.delivery.direct import DirectMessages
from bot.delivery.live import Outbox
from bot.delivery.presenter import Presenter, Unavailable
from bot.delivery.table_delivery import TableDelivery
from bot.records.messages import Place, Posted
from bot.records.pace import HOUR
from bot.records.table import LOSSES, Table
from bot.store import results
from bot.store import tables as stored
from bot.tables import agenda, reminders
from bot.tables.loaded import LoadedTable
from bot.tables.service import Tables

RECENT_ENTRIES = 24


class Boards:
    def __init__(self, tables: Tables, presenter: Presenter, dms: DirectMessages) -> None:
        self._tables, self._presenter, self._dms = tables, presenter, dms
        self._outbox = Outbox()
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
        async with self._outbox.turn(table_id):
            facts = await self.facts(table_id)
            table, now = facts.loaded.table, facts.loaded.now
            if facts.loaded.shelved:
                return table
            if tap is None and (table.messages.trouble or table.messages.retry_at > now):
                return table
            anew = anew or bool(table.messages.trouble)
            redraw = 0 < table.messages.redraw_at <= now
            if not (anew or redraw or agenda.is_behind(table) or reminders.due(facts.loaded)):
                return table
            delivery = TableDelivery(self._presenter, self._dms, facts, tap)
            if move_to is not None:
                delivery.shown.place_id, delivery.shown.wants_thread = move_to.place_id, False
            try:
                await delivery.run(anew=anew)
            finally:
                store = partial(self._store, facts.loaded, delivery, move_to)
                table = await self._outbox.record(table_id, store)
            return table

    async def is_on_record(self, table_id: int, message: Posted) -> bool:
        """Whether it is the table's board or its lobby."""
        async with self._tables.store.reading() as db:
            return await stored.shows_on(db, table_id, message)

    async def remove_if_stray(self, table_id: int, message: Posted, tap: object) -> bool:
        """Delete a board that a crash left behind, and say whether the table is now owed one."""
        if await self.is_on_record(table_id, message):
            return False
        async with self._outbox.turn(table_id):  # It may be a new board, not stored yet.
            async with self._tables.change(table_id) as loaded:
                shown = loaded.table.messages
                if message in (shown.live, shown.lobby):
                    return False
                # If it was sent to replace the board on record, that one may be gone already.
                owed = shown.live is None or message.message_id > shown.live.message_id
                if owed:
                    loaded.changed()
            with suppress(Unavailable):
                await self._presenter.remove(message, tap)
        return owed

    async def facts(self, table_id: int, reader: int | None = None) -> BoardFacts:
        """With what has happened since a user last moved, or else those who are waited for."""
        async with self._tables.store.reading() as db:
            loaded = await self._tables.load(db, table_id)
            table = loaded.table
            own = None if reader is None else table.seat_of(reader)
            # Who has yet to answer an offer is secret, so they cannot be the measure.
            waited_for = () if table.has_offer_open else loaded.to_act
            readers = waited_for or table.people if own is None else [own]
            since = min((table.players[seat].last_entry for seat in readers), default=0)
            entries = await stored.latest_told(db, table_id, since, RECENT_ENTRIES)
            ended = [] if table.is_open else await results.of_table(db, table_id)
            return BoardFacts(loaded, entries, ended)

    async def _store(
        self, before: LoadedTable, delivery: TableDelivery, move_to: Place | None
    ) -> Table:
        async with self._tables.change(before.table.id) as loaded:
            table = loaded.table
            for call in delivery.told:
                reminders.mark_told(loaded, before, call.user_id, losses=call.why in LOSSES)
            reminders.note_mentions(loaded, delivery.told_by_board)
            table.messages = delivery.shown
            table.channel_id = move_to.channel_id if move_to else table.channel_id
            if bool(delivery.shown.trouble) != bool(before.table.messages.trouble):
                # Nobody's time runs while they cannot see the board.
                loaded.restart_clocks()
        first, _ = self._undrawn.pop(table.id, (loaded.now, 0))
        if table.messages.undrawn and not table.messages.trouble:
            self._undrawn[table.id] = first, loaded.now
        return table
