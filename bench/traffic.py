"""Moves that arrive at a steady rate, whether or not the bot keeps up."""

import asyncio
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from random import Random

import psutil

from bench.club import TO_DO, Busy, Club, TimedTable, Timing
from tests.loopback.people import Unanswered

COMPUTER_EVERY = 2.0
LIVE_TABLES = 100
BROWSING = {"Rules": 0.1, TO_DO: 0.3}
"""How many moves each comes before."""


@dataclass
class Period:
    """What happened while moves came at one rate."""

    rate: int
    seconds: int
    timings: list[Timing] = field(default_factory=list)
    moves: int = 0
    posted: int = 0
    """Moves that were shown on a new board."""
    failed: int = 0
    """Moves with a tap that was not acknowledged in time, or never shown, or with no table free."""
    put_off: int = 0
    """Moves that the bot was too busy for, and said so."""
    computer_turns: int = 0
    memory: list[int] = field(default_factory=list)
    """Resident bytes of the bot and its workers, each second."""
    cpu: float = 0.0
    counted: Counter[str] = field(default_factory=Counter)
    """Requests that fall under the overall rate limit, by method."""
    too_many: int = 0
    """Answers of 429."""


class Traffic:
    """At a live table the next player is looking, and gets an edit. Elsewhere they get a post."""

    def __init__(self, club: Club, pid: int) -> None:
        self._club = club
        self._rng = Random(0)
        self.browsing = False
        """Players also tap Back, open the Rules, and look at their other turns."""
        self._bot = psutil.Process(pid)
        self._solo = deque(table for table in club.tables if table.against_computer)
        others = [table for table in club.tables if not table.against_computer]
        live = min(LIVE_TABLES, len(others) // 2)
        self._live, self._quiet = deque(others[:live]), deque(others[live:])

    async def run(self, rate: int, seconds: int) -> Period:
        period, requests = Period(rate, seconds, cpu=-self._cpu()), self._club.discord.requests
        requests.clear()
        began = time.monotonic()
        async with asyncio.TaskGroup() as moves:
            for number in range(rate * seconds):
                await asyncio.sleep(began + number / rate - time.monotonic())
                if number % rate == 0:
                    period.memory.append(sum(p.memory_info().rss for p in self._processes()))
                if pool := self._pool(period, number / rate):
                    moves.create_task(self._move(pool.popleft(), pool, period))
                else:
                    period.failed += 1
        period.cpu += self._cpu()
        period.counted.update(request.route.split()[0] for request in requests if request.limited)
        period.too_many = sum(request.status == 429 for request in requests)
        return period

    def _pool(self, period: Period, elapsed: float) -> deque[TimedTable]:
        if self._solo and period.computer_turns <= elapsed / COMPUTER_EVERY:
            period.computer_turns += 1
            return self._solo
        # Steered gently, since moves are counted only once shown and would else come in bursts.
        shortfall = period.moves / 2 - period.posted
        quiet = self._rng.random() < 0.5 + shortfall / (4 * period.rate)
        return self._quiet if quiet or not self._live else self._live

    async def _move(self, table: TimedTable, pool: deque[TimedTable], period: Period) -> None:
        board, entries = table.boards()[-1], table.record.entries
        try:
            table.goes_back = self.browsing
            if self.browsing and (turn := await table.turn()):
                for label, share in BROWSING.items():
                    if self._rng.random() < share:
                        await turn[0].reply_to(await turn[0].tap(turn[1], label))
            period.timings += await table.timed_move()
            period.moves += 1
            period.posted += table.boards()[-1] is not board
            goes_on = await table.turn()
        except Busy:
            period.put_off += 1
            pool.append(table)
            return
        except (Unanswered, TimeoutError):
            period.failed += 1
            return
        if pool is self._solo and all(by != "computer" for _, by, _ in table.log[entries:]):
            period.computer_turns -= 1
        if goes_on:
            pool.append(table)
        elif pool is self._live and self._quiet:
            pool.append(self._another(table.game))

    def _another(self, game: str) -> TimedTable:
        table = next((t for t in self._quiet if t.game == game), self._quiet[0])
        self._quiet.remove(table)
        return table

    def _processes(self) -> list[psutil.Process]:
        return [self._bot, *self._bot.children(recursive=True)]

    def _cpu(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())
