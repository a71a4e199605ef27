"""Works off what tables are owed, soonest first. Its cost follows what is due, not what exists."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.records.pace import HOUR
from bot.records.table import Place, Table
from bot.store import StoreError, privacy, servers
from bot.store import tables as stored
from bot.tables import agenda
from bot.tables.boards import Boards
from bot.tables.computers import Computers
from bot.tables.service import NoSuchTable, Tables

log = logging.getLogger(__name__)

AT_ONCE = 6
"""Few enough that a backlog leaves most of the rate limit, and the drawing, to people's taps."""
STORE_RETRY = 15
GATEWAY_RETRY = 1
FAULT_RETRY = HOUR
STOP_PATIENCE = 5


async def finish_or_cancel(tasks: set[asyncio.Task[Any]]) -> None:
    """Wait a little for a set of tasks, each of which leaves it when done. More may join it."""
    with suppress(TimeoutError):
        async with asyncio.timeout(STOP_PATIENCE):
            while tasks:
                await asyncio.wait(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


class Scheduler:
    def __init__(
        self, tables: Tables, boards: Boards, computers: Computers, connected: Callable[[], bool]
    ) -> None:
        self._tables = tables
        self._boards = boards
        self._computers = computers
        self._connected = connected
        self.running = False
        self._resting = False
        self._interrupted = True
        self._woken = False
        self._looking = False
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._attending: set[int] = set()
        self._tapped: Counter[int] = Counter()

    @property
    def healthy(self) -> bool:
        return self.running and not self._resting and not self._interrupted

    def start(self) -> None:
        self.running = True
        self.wake()

    async def stop(self) -> None:
        """Let the work in hand finish if it is quick. What is cut short stays owed."""
        self.running = False
        self._set_timer(None)
        await finish_or_cancel(self._tasks)

    def wake(self) -> None:
        """Look again at what is due, and when."""
        self._woken = True
        if self.running and not self._resting and not self._looking:
            self._looking = True
            self._spawn(self._look())

    async def follow_up(
        self, table_id: int, tap: object, *, anew: bool = False, move_to: Place | None = None
    ) -> Table:
        """Show what a person has just done, ahead of any backlog. See `Boards.show`."""
        self._tapped[table_id] += 1
        try:
            table = await self._boards.show(table_id, tap, anew=anew, move_to=move_to)
            if table.is_running and len(table.people) < len(table.players):
                self._begin(table_id)  # Computers may be next, and a person is watching.
            return table
        finally:
            self._tapped -= Counter([table_id])
            self.wake()

    async def _look(self) -> None:
        try:
            while self._woken and self.running and not self._resting:
                self._woken = False
                if not self._connected():
                    self._rest(GATEWAY_RETRY)  # Nobody can move, so nobody's time may run out.
                    return
                if self._interrupted:
                    await self._tables.clocks.heartbeat()  # The outage moves the deadlines.
                    self._interrupted = False
                async with self._tables.store.reading() as db:
                    enough = AT_ONCE + len(self._tapped) + 1
                    soonest = await stored.soonest_due(db, enough)
                    deletion = await servers.next_deletion(db)
                if self.running and not self._resting:
                    self._begin_due(soonest, deletion)
                    await self._delete_if_due(deletion)
        except Exception as error:
            self._wait_for_store(error)
        finally:
            self._looking = False

    def _begin_due(self, soonest: list[tuple[int, int]], deletion: int | None) -> None:
        now = self._tables.clocks.now()
        self._set_timer(deletion - now if deletion and deletion > now else None)
        for table_id, due_at in soonest:
            if due_at > now:
                self._set_timer(min(due_at, deletion or due_at) - now)
                return
            if len(self._attending) < AT_ONCE and table_id not in self._tapped:
                self._begin(table_id)

    async def _delete_if_due(self, deletion: int | None) -> None:
        """One batch of a removed server's data. Tables and taps get their turn before the next."""
        if deletion and deletion <= (now := self._tables.clocks.now()):
            async with self._tables.store.transaction() as db:
                await servers.delete_some(db, now)
            self._woken = True

    def _begin(self, table_id: int) -> None:
        if self.running and table_id not in self._attending:
            self._attending.add(table_id)
            self._spawn(self._attend_safely(table_id))

    async def _attend_safely(self, table_id: int) -> None:
        try:
            try:
                await self._attend(table_id)
            except NoSuchTable:
                pass
            except StoreError:
                raise
            except Exception:
                log.exception("Table %s has a fault, and will be tried again in an hour", table_id)
                async with self._tables.store.transaction() as db:
                    await stored.postpone(db, table_id, self._tables.clocks.now() + FAULT_RETRY)
        except StoreError as error:
            self._wait_for_store(error)
        finally:
            self._attending.remove(table_id)
            self.wake()

    async def _attend(self, table_id: int) -> None:
        async with self._tables.change(table_id) as sitting:
            agenda.catch_up(sitting)
        if (deletion := agenda.deleted_at(sitting.table)) and deletion <= sitting.now:
            async with self._tables.store.transaction() as db:
                await privacy.delete_table(db, table_id)
            return
        await self._computers.play(sitting)
        await self._boards.show(table_id)

    def _wait_for_store(self, error: Exception) -> None:
        log.error("The database cannot be used (%s). Trying again in %s s.", error, STORE_RETRY)
        self._rest(STORE_RETRY)

    def _rest(self, seconds: int) -> None:
        self._resting = self._interrupted = True
        self._set_timer(seconds)

    def _set_timer(self, seconds: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None and self.running:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._resting = False
        self.wake()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
