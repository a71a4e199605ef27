"""Works off what tables are owed, soonest first. Its cost follows what is due, not what exists."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from bot.delivery.boards import Boards
from bot.records.messages import Place
from bot.records.pace import HOUR
from bot.records.table import Table
from bot.schedule import upkeep
from bot.store import StoreError, operating
from bot.store import tables as stored
from bot.store.database import Db
from bot.store.tables import Due
from bot.tables.computers import Computers
from bot.tables.service import NoSuchTable, Tables

log = logging.getLogger(__name__)

AT_ONCE = 6
"""Few enough that a backlog leaves most of the rate limit, and the drawing, to people's taps."""
SLOW = 0.5
"""Seconds. A table that takes longer gives its slot up, and only its own channel waits for it."""
STORE_RETRY = 15
GATEWAY_RETRY = 1
FAULT_RETRY = HOUR
STOP_TIMEOUT = 5
_INSTANT = 0.01
"""The shortest pause, for when the timer has rung a little early."""


class _Visit(NamedTuple):
    table: Due
    began: float


async def finish_or_cancel(tasks: set[asyncio.Task[Any]]) -> None:
    """Wait a little for a set of tasks, each of which leaves it when done. More may join it."""
    with suppress(TimeoutError):
        async with asyncio.timeout(STOP_TIMEOUT):
            while tasks:
                await asyncio.wait(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


class Scheduler:
    """It hears of every commit. Tables, computers and each chore wait in separate lines."""

    def __init__(
        self,
        tables: Tables,
        boards: Boards,
        computers: Computers,
        chores: Iterable[upkeep.Chore],
        connected: Callable[[], bool],
    ) -> None:
        self._tables = tables
        self._boards = boards
        self._computers = computers
        self._connected = connected
        self.chores = [*chores]
        self.running = False
        self._resting = False
        self._interrupted = True
        self._woken = False
        self._looking = False
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._visits: dict[int, _Visit] = {}
        self._tapped: Counter[int] = Counter()
        self._in_hand: set[upkeep.Chore | int] = set()
        """The chores that are being done, and the tables whose computers think."""
        self._resumed_at = 0
        self._waiting_since: int | None = None
        tables.store.after_commit.append(self.wake)

    @property
    def healthy(self) -> bool:
        return self.running and not self._resting and not self._interrupted

    @property
    def lateness(self) -> float:
        """Seconds for which due work has waited for the bot itself, and not for its channel."""
        since = max(self._waiting_since or 0, self._resumed_at)
        for_a_slot = self._tables.clocks.now() - since if self._waiting_since is not None else 0
        return max(for_a_slot, self._computers.lateness, self._boards.lateness)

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
            self._spawn(self._keep_looking)

    async def follow_up(
        self, table_id: int, tap: object, *, anew: bool = False, move_to: Place | None = None
    ) -> Table:
        """Show what a person has just done, ahead of any backlog. See `Boards.show`."""
        self._tapped[table_id] += 1
        try:
            return await self._boards.show(table_id, tap, anew=anew, move_to=move_to)
        finally:
            self._tapped[table_id] -= 1
            if not self._tapped[table_id]:
                self._tapped.pop(table_id)
            self.wake()

    async def _keep_looking(self) -> None:
        try:
            while self._woken and self.running and not self._resting:
                self._woken = False
                await self._look()
        finally:
            self._looking = False

    async def _look(self) -> None:
        clocks = self._tables.clocks
        if not self._connected():
            self._rest(GATEWAY_RETRY)  # Nobody can move, so nobody's time may run out.
            return
        now = clocks.now()
        if self._interrupted or clocks.jumped:
            await clocks.heartbeat()  # The outage moves the deadlines.
            self._interrupted, self._resumed_at = False, now
        async with self._tables.store.reading() as db:
            chores = [(chore, await chore.due_at(db)) for chore in self.chores]
            thinking = await stored.thinking(db)
            soonest = await self._soonest(db, now)
        if not self.running or self._resting:
            return
        for table_id in thinking:
            self._begin(table_id, partial(self._at_table, table_id, self._computers.take_turns))
        for chore, at in chores:
            if at is not None and at <= now:
                self._begin(chore, chore.do)
        waiting = self._visit([table for table in soonest if table.at <= now])
        self._waiting_since = min((table.at for table in waiting), default=None)
        times = [*(table.at for table in soonest), *(at for _, at in chores if at is not None)]
        pause = min((max(clocks.until(at), _INSTANT) for at in times if at > now), default=None)
        self._set_timer(SLOW if waiting else pause)

    async def _soonest(self, db: Db, now: int) -> list[Due]:
        """The next tables. Servers that hold no slot go first, so one's backlog delays no other."""
        quick = self._slots()
        slow = [v.table.place_id for v in self._visits.values() if v.table not in quick]
        busy = [*self._visits, *self._tapped]
        soonest = await stored.next_due(db, AT_ONCE + 1, busy, slow)
        servers = [table.guild_id for table in quick if table.guild_id]
        if any(table.at <= now and table.guild_id in servers for table in soonest):
            others = await stored.next_due(db, AT_ONCE, busy, slow, servers)
            return list(dict.fromkeys([*others, *soonest]))
        return soonest

    def _slots(self) -> list[Due]:
        recently = time.monotonic() - SLOW
        return [visit.table for visit in self._visits.values() if visit.began > recently]

    def _visit(self, due: list[Due]) -> list[Due]:
        """Begin with as many as there are slots for, and return the rest."""
        free = max(0, AT_ONCE - len(self._slots()))
        for table in due[:free]:
            if table.id not in self._tapped:
                self._visits[table.id] = _Visit(table, time.monotonic())
                work = partial(self._at_table, table.id, self._attend)
                self._spawn(work, partial(self._visits.pop, table.id))
        return due[free:]

    def _begin(self, key: upkeep.Chore | int, work: Callable[[], Awaitable[None]]) -> None:
        if key not in self._in_hand:
            self._in_hand.add(key)
            self._spawn(work, partial(self._in_hand.remove, key))

    async def _attend(self, table_id: int) -> None:
        await upkeep.attend(self._tables, self._boards, table_id)

    async def _at_table(self, table_id: int, work: Callable[[int], Awaitable[None]]) -> None:
        try:
            await work(table_id)
        except NoSuchTable:
            pass
        except StoreError:
            raise
        except Exception as error:
            log.exception("Table %s has a fault, and will be tried again in an hour", table_id)
            async with self._tables.store.transaction() as db:
                until = self._tables.clocks.now() + FAULT_RETRY
                await stored.set_aside(db, table_id, until)
                await operating.note_fault(db, table_id, type(error).__name__, until)

    def _rest(self, seconds: int) -> None:
        self._resting = self._interrupted = True
        self._set_timer(seconds)

    def _set_timer(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None and self.running:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._resting = False
        self.wake()

    def _spawn(
        self, work: Callable[[], Awaitable[None]], done: Callable[[], object] | None = None
    ) -> None:
        async def safely() -> None:
            try:
                await work()
            except StoreError as error:
                log.error(
                    "The database cannot be used (%s). Trying again in %s s.", error, STORE_RETRY
                )
                self._rest(STORE_RETRY)
            except Exception:
                log.exception("The scheduler has a fault. Trying again in %s s.", STORE_RETRY)
                self._rest(STORE_RETRY)
            finally:
                if done:
                    done()
                    self.wake()

        task = asyncio.create_task(safely())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
