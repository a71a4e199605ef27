"""Reminders by DM. Those that fall due together are one message, and a digest is one a day."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from datetime import datetime, time, timedelta
from weakref import WeakValueDictionary

import msgspec

from bot.records.pace import MINUTE
from bot.records.people import Delivery, Person
from bot.records.table import LOSSES, Call, Posted
from bot.store import people
from bot.store.database import Db
from bot.tables import queue, reminders
from bot.tables.calendar import Calendar, zone_named
from bot.tables.presenter import DMsClosed, Presenter, Scene, Unavailable
from bot.tables.service import Tables
from bot.tables.sitting import Sitting

log = logging.getLogger(__name__)

DIGEST_HOUR = 9
_RETRY = 15 * MINUTE


def next_digest(person: Person, now: int) -> int:
    """In the morning where they are, or when their quiet hours or their absence end."""
    zone = zone_named(person.zone)
    today = datetime.combine(datetime.fromtimestamp(now, zone).date(), time(DIGEST_HOUR), zone)
    morning = today if today.timestamp() > now else today + timedelta(days=1)
    return Calendar(person.away, person).awake(int(morning.timestamp()))


class Letters:
    """It is also the scheduler's chore for digests."""

    def __init__(self, tables: Tables, presenter: Callable[[], Presenter]) -> None:
        self._tables, self._presenter = tables, presenter
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def send(self, scene: Scene, call: Call, nonce: str) -> Posted | None:
        """Returns the message if it is about this table alone. May raise DMsClosed."""
        user_id = call.user_id
        if call.why in LOSSES:
            return await self._presenter().remind_privately(scene, call, nonce)
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            due = [
                (sitting, other)
                for table, sitting in await queue.tables_of(self._tables, user_id)
                if sitting and not sitting.shelved and not table.messages.trouble
                for other in _due_by_dm(sitting, user_id)
            ]
            due = [pair for pair in due if pair[0].table.id != scene.sitting.table.id]
            own = await self._tables.read(scene.sitting.table.id)
            if not _due_by_dm(own, user_id):
                return None  # It went with another table's.
            message = None
            if due:
                due = sorted([*due, (own, call)], key=lambda pair: pair[0].table.id)
                facts = [(s.table.id, s.table.revision, c.why) for s, c in due]
                await self._presenter().remind_of_all(user_id, due, _nonce(user_id, facts))
            else:
                message = await self._presenter().remind_privately(scene, call, nonce)
            async with self._tables.store.transaction() as db:
                for before, _call in due or [(own, call)]:
                    async with self._tables.change_in(db, before.table.id) as sitting:
                        reminders.mark_told(sitting, before, user_id)
            return message

    async def give_up(self, user_id: int) -> bool:
        """Go back to the channel. Of the tables that find out at once, only the first gets True."""
        async with self._tables.change_person(user_id) as person:
            took_dms = person.delivery in (Delivery.DM, Delivery.DIGEST)
            person.delivery = Delivery.CHANNEL if took_dms else person.delivery
        return took_dms

    async def due_at(self, db: Db) -> int | None:
        found = await people.next_digest(db)
        return found[1] if found else None

    async def do(self) -> None:
        async with self._tables.store.reading() as db:
            if (found := await people.next_digest(db)) is None:
                return
            person = await people.person(db, found[0])
        (user_id, due_at), now = found, self._tables.clocks.now()
        if due_at > now:
            return
        again = Calendar(person.away, person).awake(now)  # A late one keeps out of quiet hours.
        if again == now:
            again = next_digest(person, now)
            try:
                if waiting := await queue.of(self._tables, user_id):
                    await self._presenter().send_digest(user_id, waiting, _nonce(user_id, due_at))
            except DMsClosed:
                await self.give_up(user_id)
            except Unavailable as error:
                log.warning("A digest could not be sent, and will be tried again: %s", error)
                again = now + _RETRY
        async with self._tables.store.transaction() as db:
            person = await people.person(db, user_id)
            if person.delivery is Delivery.DIGEST:
                person.digest_at = again
                await people.save_person(db, user_id, person)


def _due_by_dm(sitting: Sitting, user_id: int) -> list[Call]:
    calls = (c for c in reminders.due(sitting) if c.user_id == user_id and c.why not in LOSSES)
    return [call for call in calls if reminders.by_dm(sitting, call)]


def _nonce(*facts: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(facts), digest_size=12).hexdigest()
