"""Computer players and hints, thought out in a process of their own so that no tap waits."""

import logging
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, TypeVar

from bot.records.log import Mover
from bot.tables import agenda, moves
from bot.tables.loaded import LoadedTable
from bot.tables.service import Tables
from bot.work.fair_queue import FairQueue
from bot.work.worker import Worker
from rules.chance import Chance
from rules.contract import Level, Refusal, Seat
from rules.reasons import Advice, Line, advice
from rules.search import USUAL, Budget

log = logging.getLogger(__name__)

TRIES = 2
HINT = Budget(2)
"""A hint is asked for now and then, so it may take longer than a computer's turn."""
_T = TypeVar("_T")


class Computers:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._worker = Worker(niceness=10)
        self._line = FairQueue()
        self._hinting: set[tuple[int, Seat]] = set()
        self._began: dict[int, float] = {}

    @property
    def lateness(self) -> float:
        """Seconds since the table that has waited longest asked for a computer's move."""
        return max((time.monotonic() - began for began in self._began.values()), default=0)

    async def take_turns(self, table_id: int) -> None:
        # Stored and not only read, so that a table which is owed no move is not asked again.
        async with self._tables.change(table_id) as loaded:
            pass
        try:
            await self.play(loaded)
        finally:
            self._began.pop(table_id, None)

    async def play(self, loaded: LoadedTable) -> None:
        """Move for every computer that is waited for, until only people are."""
        while (seat := agenda.computer_to_act(loaded)) is not None:
            decision, self._began[loaded.table.id] = loaded.table.decision, time.monotonic()
            plan = await self.think(loaded, seat, loaded.table.players[seat].level)
            async with self._tables.change(loaded.table.id) as loaded:
                # A move may have been taken back meanwhile, or a person may have taken the seat.
                if loaded.table.decision == decision and agenda.computer_to_act(loaded) == seat:
                    moves.play(loaded, seat, plan, Mover.COMPUTER)

    async def hint(
        self, loaded: LoadedTable, seat: Seat, drafted: Sequence[Any] = ()
    ) -> Advice[Any]:
        """The `drafted` moves and what should follow. A seat is given one hint at a time."""
        state = loaded.state
        for move in drafted:
            state = loaded.game.play(state, seat, move).state
        asker = loaded.table.id, seat
        if asker in self._hinting:
            raise Refusal("I am still thinking. Your hint is on its way.")
        self._hinting.add(asker)
        try:
            rest = await self.think(replace(loaded, state=state), seat, Level.HARD, HINT)
            return await self._explained(loaded, seat, (*drafted, *rest))
        finally:
            self._hinting.remove(asker)

    async def think(
        self, loaded: LoadedTable, seat: Seat, level: Level, budget: Budget = USUAL
    ) -> tuple[Any, ...]:
        """Legal moves for a seat, whatever becomes of the worker, which is sent only the view."""
        table, game, view = loaded.table, loaded.game, loaded.view(seat)
        chance = Chance(table.seed, "computer", seat, table.entries)
        thought = partial(game.think_within, view, level, Random(chance.below(2**64)), budget)
        for _ in range(TRIES):
            try:
                async with self._line.turn(table.guild_id, table.host_id, table.id):
                    plan = await self._worker.do(thought)
                state = loaded.state
                for move in plan:
                    state = game.play(state, seat, move).state
                if plan:
                    return plan
            except Exception:
                log.exception("A computer failed to think at table %s", table.id)
        return (chance.pick(game.legal_moves(view)),)

    async def ponder(self, job: Callable[[], _T], *whose: Hashable) -> _T:
        """A short piece of work that goes behind every turn and hint."""
        async with self._line.turn(*whose, rank=1):
            return await self._worker.do(job)

    async def when_idle(self, job: Callable[[], _T]) -> _T:
        """A short piece of work that nobody waits for, and so goes behind all other."""
        async with self._line.turn(rank=2):
            return await self._worker.do(job)

    def close(self) -> None:
        self._worker.close()

    async def _explained(
        self, loaded: LoadedTable, seat: Seat, plan: tuple[Any, ...]
    ) -> Advice[Any]:
        """If the worker fails, the moves are still given."""
        table = loaded.table
        try:
            async with self._line.turn(table.guild_id, table.host_id, table.id):
                return await self._worker.do(partial(advice, loaded.game, loaded.view(seat), plan))
        except Exception:
            log.exception("A hint could not be explained at table %s", table.id)
            return Advice(Line(plan))
