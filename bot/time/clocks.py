"""The time, and the record of when the bot was not there. A clock that jumps does no harm."""

import logging
from collections.abc import Callable
from datetime import timedelta

from bot.records.pace import DAY, MINUTE
from bot.records.people import Span
from bot.store import Store, people, servers, upkeep, wrong_times
from bot.store import tables as stored
from bot.store.database import Db
from bot.time.calendar import next_digest

log = logging.getLogger(__name__)

LONGEST_SILENCE = MINUTE
"""A longer gap between two heartbeats is an outage."""
MEMORY = 400 * DAY
"""Longer than any table can go without a move."""
SET_BACK = "clock set back"
"""The name of the note that says when that last happened, and by how many seconds."""


class Clocks:
    def __init__(self, store: Store, time: Callable[[], float]) -> None:
        self._store = store
        self._time = time
        self._beat_at: int | None = None
        self.outages: list[Span] = []
        self.has_pulse = False
        """Heartbeats come regularly, so a gap is an outage from the moment that it is noticed."""
        self.jumped = False
        """Since the last heartbeat, which has to store it."""

    def now(self) -> int:
        now, last = int(self._time()), self._beat_at
        if self.has_pulse and last is not None and abs(now - last) > LONGEST_SILENCE:
            self._beat_at, self.jumped = now, True
            if now > last:
                self.outages = [*self.outages, Span(last, now)]
        return now

    def until(self, at: int) -> float:
        """Seconds, with the fraction that `now` drops."""
        return at - self._time()

    async def heartbeat(self, *, was_down: bool = True) -> None:
        """Note that the bot is up. A long gap counts as an outage, unless `was_down` is false."""
        if not was_down:
            self._beat_at = None
        async with self._store.transaction() as db:
            now = self.now()
            last = int(await upkeep.note(db, "alive at") or now)
            if was_down and now - last > LONGEST_SILENCE:
                gap = timedelta(seconds=now - last)
                log.info("The bot was away, or the clock jumped, for %s. No turn's time ran.", gap)
                await upkeep.add_outage(db, Span(last, now))
            if ahead := await stored_ahead(db, now):
                await _come_back(db, now, ahead)
            await upkeep.save_note(db, "alive at", str(now))
            # Only time in which the bot ran makes an outage old, so a jump forgets none.
            lost = sum(end - start for start, end in await upkeep.outages(db, 0))
            await upkeep.forget_outages(db, now - MEMORY - lost)
            outages = await upkeep.outages(db, 0)
        self.outages, self._beat_at, self.jumped = outages, now, False


async def stored_ahead(db: Db, now: int) -> int:
    """By how many seconds the bot's record of itself runs into the future, if it does."""
    times = [outage.end for outage in await upkeep.outages(db, now)]
    ahead = max([int(await upkeep.note(db, "alive at") or now), *times]) - now
    return ahead if ahead > LONGEST_SILENCE else 0


async def _come_back(db: Db, now: int, ahead: int) -> None:
    """Each table and event mends its own deadlines when it is next attended to."""
    log.warning(
        "The clock is %s behind a time that was stored, so it is wrong or has been. "
        "Every deadline is worked out anew from now.",
        timedelta(seconds=ahead),
    )
    # If the present lies in a gap that the clock jumped over, that jump was the mistake. Otherwise
    # the clock may be behind now, and neither history nor people's plans may be touched.
    shift = round(ahead / DAY) * DAY
    if jump := next((gap for gap in await upkeep.outages(db, now) if gap.start <= now), None):
        wrong = Span(jump.end, now + ahead + LONGEST_SILENCE)
        await wrong_times.undo(db, now, wrong, shift)
    else:
        await wrong_times.set_seasons_back(db, now, shift)
    for user_id, person in await wrong_times.people_ahead(db, now):
        person.told_of_table_at = min(person.told_of_table_at, now)
        person.in_queue_at = min(person.in_queue_at, now)
        person.skipped = {table_id: min(at, now) for table_id, at in person.skipped.items()}
        person.digest_at, person.no_dms_until = min(person.digest_at, next_digest(person, now)), 0
        await people.save_person(db, user_id, person)
    await upkeep.end_outages(db, now)
    await upkeep.save_note(db, SET_BACK, f"{now} {ahead}")
    await servers.come_back(db, now)
    await stored.make_all_due(db, now)
