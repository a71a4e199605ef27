"""Reminders by DM. Those that fall due together are one message, and a digest is one a day."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import msgspec

from bot.records.pace import MINUTE
from bot.records.people import Delivery
from bot.records.table import LOSSES, Call, Posted
from bot.store import people
from bot.store.database import Db
from bot.tables import queue, reminders
from bot.tables.calendar import Calendar, next_digest
from bot.tables.presenter import DMRefused, DMsClosed, Presenter, Scene, Unavailable
from bot.tables.service import Tables
from bot.tables.sitting import Sitting

log = logging.getLogger(__name__)

_RETRY = 15 * MINUTE
_BETWEEN_NEW_DMS = 3
"""Seconds that digests pause after opening a DM. A whole zone's are due at the same moment."""


class Letters:
    """It is also the scheduler's chore for digests."""

    def __init__(self, tables: Tables, presenter: Callable[[], Presenter]) -> None:
        self._tables, self._presenter = tables, presenter
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opened_dm_at = 0

    async def send(self, scene: Scene, call: Call, nonce: str) -> Posted | None:
        """Returns the message if it is about this table alone. May raise DMRefused."""
        user_id, presenter = call.user_id, self._presenter()
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            own, sees = await self._tables.read(scene.sitting.table.id), presenter.sight(user_id)
            if not await sees(own.table):
                await self._mark_told([own], user_id, losses=call.why in LOSSES)
                return None
            if call.why in LOSSES:
                async with self.dm_with(user_id) as dm_id:
                    return await presenter.remind_privately(dm_id, scene, call, nonce)
            if not _due_by_dm(own, user_id):
                return None  # It went with another table's.
            due = [(own, call)] + [
                (sitting, other)
                for table, sitting in await queue.tables_of(self._tables, user_id)
                if sitting and not (sitting.shelved or table.messages.trouble)
                for other in _due_by_dm(sitting, user_id)
                if table.id != own.table.id and await sees(table)
            ]
            due.sort(key=lambda pair: pair[0].table.id)
            message = None
            async with self.dm_with(user_id) as dm_id:
                if len(due) == 1:
                    message = await presenter.remind_privately(dm_id, scene, call, nonce)
                else:
                    facts = [(s.table.id, s.table.revision, c.why) for s, c in due]
                    await presenter.remind_of_all(dm_id, user_id, due, _nonce(user_id, facts))
            await self._mark_told([sitting for sitting, _call in due], user_id)
            return message

    async def give_up(self, user_id: int) -> bool:
        """Go back to the channel. Of the tables that find out at once, only the first gets True."""
        async with self._tables.change_person(user_id) as person:
            took_dms = person.delivery in (Delivery.DM, Delivery.DIGEST)
            person.delivery = Delivery.CHANNEL if took_dms else person.delivery
        return took_dms

    async def due_at(self, db: Db) -> int | None:
        if (found := await people.next_digest(db)) is None:
            return None
        return max(found[1], min(self._opened_dm_at, self._tables.clocks.now()) + _BETWEEN_NEW_DMS)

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
                await self._send_digest(user_id, _nonce(user_id, due_at))
            except DMsClosed:
                await self.give_up(user_id)
            except DMRefused:
                async with self._tables.change_person(user_id) as person:
                    person.no_dms_until = now + _RETRY
            except Unavailable as error:
                log.warning("A digest could not be sent, and will be tried again: %s", error)
                again = now + _RETRY
        async with self._tables.store.transaction() as db:
            person = await people.person(db, user_id)
            if person.delivery is Delivery.DIGEST:
                person.digest_at = again
                await people.save_person(db, user_id, person)

    async def _send_digest(self, user_id: int, nonce: str) -> None:
        presenter = self._presenter()
        if waiting := await queue.of(self._tables, user_id, presenter.sight(user_id)):
            async with self.dm_with(user_id) as dm_id:
                await presenter.send_digest(dm_id, user_id, waiting, nonce)

    @asynccontextmanager
    async def dm_with(self, user_id: int) -> AsyncIterator[int]:
        """The id of a person's DM channel. It is opened once, and forgotten if it is refused."""
        if not (dm_id := (await self._tables.person(user_id)).dm_channel):
            dm_id = await self._presenter().open_dm(user_id)
            self._opened_dm_at = self._tables.clocks.now()
            await self._keep_dm(user_id, dm_id)
        try:
            yield dm_id
        except DMRefused:
            await self._keep_dm(user_id, 0)
            raise

    async def _keep_dm(self, user_id: int, dm_id: int) -> None:
        async with self._tables.store.transaction() as db:
            await people.save_dm_channel(db, user_id, dm_id)

    async def _mark_told(self, told: list[Sitting], user_id: int, *, losses: bool = False) -> None:
        async with self._tables.store.transaction() as db:
            for before in told:
                async with self._tables.change_in(db, before.table.id) as sitting:
                    reminders.mark_told(sitting, before, user_id, losses=losses)


def _due_by_dm(sitting: Sitting, user_id: int) -> list[Call]:
    calls = (c for c in reminders.due(sitting) if c.user_id == user_id and c.why not in LOSSES)
    return [call for call in calls if reminders.by_dm(sitting, call)]


def _nonce(*facts: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(facts), digest_size=12).hexdigest()
