"""Computer players and hints, thought out in a process of their own so that no tap waits."""

import asyncio
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from bot.records.log import Mover
from bot.tables import agenda, moves, worker
from bot.tables.service import Tables
from bot.tables.sitting import Sitting
from rules.chance import Chance
from rules.contract import Level, Refusal, Seat

log = logging.getLogger(__name__)

TRIES = 2


class Computers:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._pool: ProcessPoolExecutor | None = None
        # One question at a time, so that a crash costs only the table that caused it a try.
        self._turn = asyncio.Lock()
        self._hinting: set[tuple[int, Seat]] = set()

    async def play(self, sitting: Sitting) -> None:
        """Move for every computer that is waited for, until only people are."""
        while (seat := agenda.computer_to_act(sitting)) is not None:
            decision = sitting.table.decision
            plan = await self.think(sitting, seat, sitting.table.players[seat].level)
            async with self._tables.change(sitting.table.id) as sitting:
                # A move may have been taken back meanwhile, or a person may have taken the seat.
                if sitting.table.decision == decision and agenda.computer_to_act(sitting) == seat:
                    moves.play(sitting, seat, plan, Mover.COMPUTER)

    async def hint(self, sitting: Sitting, seat: Seat) -> tuple[Any, ...]:
        """One at a time for a seat, or a run of taps would keep every table's computers waiting."""
        asker = sitting.table.id, seat
        if asker in self._hinting:
            raise Refusal("I am still thinking. Your hint is on its way.")
        self._hinting.add(asker)
        try:
            return await self.think(sitting, seat, Level.HARD)
        finally:
            self._hinting.remove(asker)

    async def think(self, sitting: Sitting, seat: Seat, level: Level) -> tuple[Any, ...]:
        """Legal moves for a seat, whatever becomes of the worker."""
        table, game, view = sitting.table, sitting.game, sitting.view(seat)
        chance = Chance(table.seed, "computer", seat, table.entries)
        seed = chance.below(2**64)
        for _ in range(TRIES):
            try:
                async with self._turn:
                    plan = await self._ask_worker(table.game, view, level, seed)
                state = sitting.state
                for move in plan:
                    state = game.play(state, seat, move).state
                if plan:
                    return plan
            except Exception:
                log.exception("A computer failed to think at table %s", table.id)
        return (chance.pick(game.legal_moves(view)),)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    async def _ask_worker(self, key: str, view: Any, level: Level, seed: int) -> tuple[Any, ...]:
        # Started afresh, not forked: it must not inherit the database, its lock or any game.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), worker.begin
        )
        try:
            return await asyncio.wrap_future(pool.submit(worker.think, key, view, level, seed))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise
