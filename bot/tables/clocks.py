"""The time, and the record of when the bot was not there."""

from collections.abc import Callable

from bot.records.pace import DAY, MINUTE
from bot.records.people import Span
from bot.store import Store, upkeep

LONGEST_SILENCE = MINUTE
"""A longer gap between two heartbeats is an outage."""
MEMORY = 400 * DAY
"""Longer than any table can go without a move."""


class Clocks:
    def __init__(self, store: Store, time: Callable[[], float]) -> None:
        self._store = store
        self._time = time
        self.outages: list[Span] = []

    def now(self) -> int:
        return int(self._time())

    async def heartbeat(self, *, was_down: bool = True) -> None:
        """Note that the bot is up. A long gap counts as an outage, unless `was_down` is false."""
        now = self.now()
        async with self._store.transaction() as db:
            last = int(await upkeep.note(db, "alive at") or now)
            if was_down and now - last > LONGEST_SILENCE:
                await upkeep.add_outage(db, Span(last, now))
            await upkeep.save_note(db, "alive at", str(now))
            await upkeep.forget_outages(db, now - MEMORY)
            self.outages = await upkeep.outages(db, now - MEMORY)
