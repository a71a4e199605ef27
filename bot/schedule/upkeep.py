"""What is done when its time has come, with nobody asking."""

from typing import Protocol

from bot.delivery.boards import Boards
from bot.records.people import KEPT_AFTER_REMOVAL
from bot.store import privacy, servers
from bot.store.database import Db
from bot.store.ledger import recorded
from bot.store.operating import Order
from bot.tables import agenda
from bot.tables.loaded import LoadedTable
from bot.tables.service import Tables
from bot.time.calendar import Calendar


class Chore(Protocol):
    """Work that belongs to no one table. Like a table's, it follows from what is stored."""

    async def due_at(self, db: Db) -> int | None: ...

    async def do(self) -> None:
        """One short step. The chore stays due while there is more."""


async def attend(tables: Tables, boards: Boards, table_id: int) -> None:
    """Let a table's deadlines fall, and send what it is owed."""
    async with tables.change(table_id) as loaded:
        agenda.catch_up(loaded)
    if _is_past_keeping(loaded):
        async with tables.store.transaction() as db:
            if _is_past_keeping(await tables.load(db, table_id)):
                await privacy.delete_table(db, table_id)
                return
    await boards.show(table_id)


def _is_past_keeping(loaded: LoadedTable) -> bool:
    return 0 < (agenda.deleted_at(loaded.table, loaded.outages) or 0) <= loaded.now


class ServerDeletion:
    """The chore of deleting a server's data, some time after it removed the bot."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def due_at(self, db: Db) -> int | None:
        return await servers.next_deletion(db)

    async def do(self) -> None:
        clocks = self._tables.clocks
        async with self._tables.store.transaction() as db:
            now = clocks.now()
            # Only time in which the bot ran counts, so nothing goes because the clock jumped.
            for guild_id, server in await servers.to_delete(db, now):
                delete_at = Calendar(clocks.outages).after(server.removed_at, KEPT_AFTER_REMOVAL)
                if delete_at > now:
                    await servers.put_deletion_off(db, guild_id, delete_at)
            due = await servers.to_delete(db, now)
        for guild_id, _server in due[:1]:  # The next may invite the bot back meanwhile.
            async with recorded(self._tables.store, Order.DELETE_SERVER, guild_id):
                await delete_server(self._tables, guild_id)


async def delete_server(tables: Tables, guild_id: int) -> None:
    """In short transactions, so that taps get their turn in between."""
    has_more = True
    while has_more:
        async with tables.store.transaction() as db:
            has_more = await servers.delete_some(db, guild_id)
