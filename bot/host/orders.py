"""Deletions, blocks and leaving servers. Each goes into the ledger, where it outlives a restore.

The bot itself carries out the operator's orders, so that nothing races with play.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from bot.events import actions, service
from bot.host.open_database import visit_store
from bot.people import privacy
from bot.schedule import upkeep
from bot.store import StoreError, events, operating
from bot.store import tables as stored
from bot.store.database import Db, InUse, claim
from bot.store.ledger import Ledger, recorded
from bot.store.operating import Order
from bot.tables.service import Tables

_log = logging.getLogger(__name__)

_RETRY = 300
_ORDER_TIMEOUT = 60
"""Seconds. An idle bot looks for orders with each heartbeat."""


class Orders:
    """A chore. Without a way to `leave` a server, such an order waits for a bot that has one."""

    def __init__(
        self,
        tables: Tables,
        blocked: set[int],
        leave: Callable[[int], Awaitable[None]] | None = None,
    ) -> None:
        self._tables, self._blocked, self._leave = tables, blocked, leave
        self._failed_at: dict[int, int] = {}

    async def due_at(self, db: Db) -> int | None:
        return min((self._due_at(id_) for id_, *_rest in await operating.orders(db)), default=None)

    def _due_at(self, order_id: int) -> int:
        return self._failed_at[order_id] + _RETRY if order_id in self._failed_at else 0

    async def do(self) -> None:
        store = self._tables.store
        async with store.reading() as db:
            orders = await operating.orders(db)
        for order_id, what, subject in orders:
            try:
                now = self._tables.clocks.now()
                if self._due_at(order_id) <= now and await self._obey(Order(what), subject):
                    async with store.transaction() as db:
                        await operating.strike_order(db, order_id)
                    _log.info("An order is carried out: %s", what)
            except StoreError:
                raise
            except Exception:  # It must not stop the scheduler.
                _log.exception("An order failed, and will be tried again: %s", what)
                self._failed_at[order_id] = now
        await privacy.JournalEmptying(self._tables).do()  # An order names its person too.

    async def _obey(self, order: Order, subject: int) -> bool:
        if order is Order.FORGET:
            await privacy.forget(self._tables, subject)
        elif order is Order.DELETE_SERVER:
            await upkeep.delete_server(self._tables, subject)
        elif order is Order.UNBLOCK:
            async with self._tables.store.transaction() as db:
                await operating.unblock(db, subject)
            self._blocked.discard(subject)
        elif order is not Order.LEAVE:
            async with self._tables.store.transaction() as db:
                await operating.block(db, subject, order.removeprefix("block "))
                await self._unseat(db, subject)
            self._blocked.add(subject)
        if order is Order.LEAVE and self._leave is None:
            return False
        if order in (Order.LEAVE, Order.BLOCK_SERVER) and self._leave:
            await self._leave(subject)
        if order is Order.LEAVE:  # Not to be repeated: the server may invite the bot back.
            await Ledger(self._tables.store.path).strike(order, subject)
        return True

    async def _unseat(self, db: Db, user_id: int) -> None:
        for event in await events.open_naming(db, user_id):
            async with service.change_in(self._tables, db, event) as loaded_event:
                if event.is_open and event.may_leave(event.number_of(user_id)):
                    await actions.withdraw(loaded_event, user_id)
        for table in await stored.open_naming(db, user_id):
            with suppress(msgspec.DecodeError):  # Nobody can play at such a table.
                async with self._tables.change_in(db, table.id) as loaded:
                    privacy.leave_table(loaded, user_id)


async def forget(tables: Tables, user_id: int) -> None:
    """Delete a person's data now, as they have asked."""
    async with recorded(tables.store, Order.FORGET, user_id):
        await privacy.forget(tables, user_id)


async def catch_up(tables: Tables, ledger: Ledger) -> None:
    """Carry out all that a kill or a restore has left undone. It comes before any play."""
    await ledger.adopt(tables.store)
    await ledger.hand_over(tables.store)
    await Orders(tables, set()).do()


async def give(database: Path, order: Order, subject: int) -> bool:
    """Store an order, and wait for it to be done. False if it is still to be."""
    async with visit_store(database) as store:
        ledger = Ledger(database)
        await ledger.add(order, subject)
        await ledger.hand_over(store)
        patience = time.monotonic()
        try:
            with closing(claim(database)):
                await Orders(Tables(store, time.time, [service.hear_of_table]), set()).do()
        except InUse:
            patience += _ORDER_TIMEOUT
        while True:
            async with store.reading() as db:
                is_done = all(row[1:] != (order, subject) for row in await operating.orders(db))
            if is_done or time.monotonic() > patience:
                return is_done
            await asyncio.sleep(0.2)
