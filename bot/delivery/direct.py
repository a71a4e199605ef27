"""Reminders by DM. Those that fall due together are one message, and a digest is one a day."""

import asyncio
import logging
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.delivery.contents import Content, DigestContent, ReminderContent, RemindersContent
from bot.delivery.live import nonce_of
from bot.delivery.presenter import DMRefused, DMsClosed, Presenter, Unavailable
from bot.people import queue
from bot.records.messages import Posted
from bot.records.pace import DAY, MINUTE
from bot.records.people import PingsBy
from bot.records.table import LOSSES, Ping
from bot.store import people
from bot.store.database import Db
from bot.tables import reminders
from bot.tables.loaded import LoadedTable
from bot.tables.service import Tables
from bot.time.calendar import Calendar, next_digest
from locales import spoken

log = logging.getLogger(__name__)

_RETRY = 15 * MINUTE
_BETWEEN_NEW_DMS = 3
"""Seconds that digests pause after opening a DM. A whole zone's are due at the same moment."""


class DirectMessages:
    """It is also the scheduler's chore for digests."""

    def __init__(self, tables: Tables, presenter: Presenter) -> None:
        self._tables, self._presenter = tables, presenter
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opened_dm_at = 0

    async def remind(self, content: ReminderContent, nonce: str) -> Posted | None:
        """Returns the message if it is about this table alone. May raise DMRefused."""
        call, user_id = content.ping, content.ping.user_id
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            own, sees = (
                await self._tables.read(content.loaded.table.id),
                self._presenter.sight(user_id),
            )
            if not await sees(own.table.guild_id, own.table.place):
                await self._mark_told([own], user_id, losses=call.why in LOSSES)
                return None
            if call.why in LOSSES:
                return await self.send(user_id, content, nonce)
            if not _due_by_dm(own, user_id):
                return None  # It went with another table's.
            due = [(own, call)] + [
                (loaded, other)
                for table, loaded in await queue.tables_of(self._tables, user_id)
                if loaded and not (loaded.shelved or table.messages.trouble)
                for other in _due_by_dm(loaded, user_id)
                if table.id != own.table.id and await sees(table.guild_id, table.place)
            ]
            message = None
            if len(due) == 1:
                message = await self.send(user_id, content, nonce)
            else:
                due.sort(key=lambda pair: pair[0].table.id)
                facts = [(s.table.id, s.table.revision, c.why) for s, c in due]
                await self.send(user_id, RemindersContent(due=due), nonce_of(user_id, facts))
            await self._mark_told([loaded for loaded, _call in due], user_id)
            return message

    async def send(self, user_id: int, content: Content, nonce: str) -> Posted:
        """In the person's language. Their DM channel is opened once, and dropped if refused."""
        person = await self._tables.person(user_id)
        if not (dm_id := person.dm_channel):
            dm_id = await self._presenter.open_dm(user_id)
            self._opened_dm_at = self._tables.clocks.now()
            await self._keep_dm(user_id, dm_id)
        content = replace(content, language=spoken(person.language), mentioned=[user_id])
        try:
            return await self._presenter.send_dm(content, dm_id, nonce)
        except DMRefused:
            await self._keep_dm(user_id, 0)
            raise

    async def give_up(self, user_id: int) -> bool:
        """Go back to the channel. Of the tables that find out at once, only the first gets True."""
        async with self._tables.change_person(user_id) as person:
            took_dms = person.delivery in (PingsBy.DM, PingsBy.DIGEST)
            person.delivery = PingsBy.CHANNEL if took_dms else person.delivery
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
                waiting = await queue.of(self._tables, user_id, self._presenter.sight(user_id))
                # A game that keeps nobody waiting is in one digest only.
                if waiting := [w for w in waiting if not w.is_alone or now - w.since <= DAY]:
                    await self.send(
                        user_id, DigestContent(waiting=waiting), nonce_of(user_id, due_at)
                    )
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
            if person.delivery is PingsBy.DIGEST:
                person.digest_at = again
                await people.save_person(db, user_id, person)

    async def _keep_dm(self, user_id: int, dm_id: int) -> None:
        async with self._tables.store.transaction() as db:
            await people.save_dm_channel(db, user_id, dm_id)

    async def _mark_told(
        self, told: list[LoadedTable], user_id: int, *, losses: bool = False
    ) -> None:
        async with self._tables.store.transaction() as db:
            for before in told:
                async with self._tables.change_in(db, before.table.id) as loaded:
                    reminders.mark_told(loaded, before, user_id, losses=losses)


def _due_by_dm(loaded: LoadedTable, user_id: int) -> list[Ping]:
    calls = (c for c in reminders.due(loaded) if c.user_id == user_id and c.why not in LOSSES)
    return [call for call in calls if reminders.by_dm(loaded, call)]
