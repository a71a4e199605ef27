"""The one writer of events' messages, and the scheduler's chore of keeping events going."""

import asyncio
import hashlib
import logging
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

import msgspec

from bot.events import service
from bot.events.service import Telling
from bot.records.event import Cut, Event, Notice, Word
from bot.records.pace import HOUR
from bot.records.people import Delivery
from bot.records.table import Posted
from bot.store import StoreError
from bot.store import events as stored
from bot.store.database import Db
from bot.tables import trouble
from bot.tables.errand import FIRST_RETRY, LONGEST_RETRY
from bot.tables.letters import Letters
from bot.tables.presenter import DMRefused, Unavailable, Unreachable
from bot.tables.scheduler import FAULT_RETRY
from bot.tables.service import Tables
from locales import spoken

_log = logging.getLogger(__name__)

_MOST_MENTIONS = 50


class Programme(NamedTuple):
    """An event, with what else its message tells."""

    event: Event
    language: str
    next_step_at: int | None


class Announcer(Protocol):
    """As `Presenter` is for tables."""

    async def post(self, programme: Programme, nonce: str) -> Posted: ...

    async def edit(self, programme: Programme, message: Posted, tap: object) -> bool: ...

    async def remove(self, message: Posted, tap: object) -> None: ...

    async def tell(
        self, programme: Programme, word: Word, user_ids: list[int], nonce: str, dm_id: int = 0
    ) -> None: ...


class Notices:
    announcer: Announcer
    """Set when the cogs load."""

    def __init__(self, tables: Tables, letters: Letters) -> None:
        self.tables, self._letters = tables, letters
        self.in_hand: set[int] = set()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unrecorded: dict[int, tuple[Notice, bool, list[Telling]]] = {}

    async def show(self, event_id: int, tap: object = None) -> Event:
        """Let happen what is due, and bring the message up to date."""
        async with self._locks.setdefault(event_id, asyncio.Lock()):
            # Nothing more is sent until what was sent is stored, or a full disk would repeat it.
            held = await self._record(event_id)
            event, notice = held.event, deepcopy(held.event.notice)
            waits = held.server.removed_at or (tap is None and notice.retry_at > held.now)
            due = [telling for telling in held.to_tell if telling.at <= held.now]
            if waits or not (due or service.is_behind(event)):
                return event
            is_gone, told = False, list[Telling]()
            try:
                programme = Programme(event, held.language, held.next_step_at)
                await self._write(programme, notice, tap)
                await self._tell(programme, due, told)
                notice.failures = notice.retry_at = 0
            except (Unreachable, Unavailable) as error:
                _log.warning("Event %s could not be shown: %s", event_id, error)
                is_gone = str(error) == trouble.DELETED
                pause = min(FIRST_RETRY * 2**notice.failures, LONGEST_RETRY)
                if isinstance(error, Unreachable):  # Too many refusals get a bot banned.
                    pause = HOUR
                    if is_gone or not event.is_open:
                        notice.revision, notice.litter, told = event.revision, [], due
                notice.retry_at = held.now + pause
                notice.failures += 1
            self._unrecorded[event_id] = notice, is_gone, told
            return (await self._record(event_id)).event

    async def _record(self, event_id: int) -> service.Held:
        async with service.change(self.tables, event_id) as held:
            if event_id in self._unrecorded:
                held.event.notice, is_gone, told = self._unrecorded[event_id]
                for telling in told:
                    if held.event.untold.get(telling.number) is telling.word:
                        del held.event.untold[telling.number]
                if is_gone and held.event.is_open:
                    await held.close(Cut.UNREACHABLE)
        self._unrecorded.pop(event_id, None)
        return held

    async def _tell(self, programme: Programme, due: list[Telling], told: list[Telling]) -> None:
        """By DM where that is wanted and works, and the rest in as few messages as can be."""
        event = programme.event

        async def tell(group: list[Telling], shown: Programme, dm_id: int = 0) -> None:
            users, word = [telling.user_id for telling in group], group[0].word
            facts = msgspec.json.encode([event.id, event.revision, word, users, dm_id])
            nonce = hashlib.blake2s(facts, digest_size=12).hexdigest()
            await self.announcer.tell(shown, word, users, nonce, dm_id)
            told.extend(group)

        for telling in due:
            if telling.person.delivery in (Delivery.DM, Delivery.DIGEST):
                with suppress(DMRefused):
                    async with self._letters.dm_with(telling.user_id) as dm_id:
                        language = spoken(telling.person.language)
                        await tell([telling], programme._replace(language=language), dm_id)
        for word in Word:
            left = [telling for telling in due if telling.word is word and telling not in told]
            for first in range(0, len(left), _MOST_MENTIONS):
                await tell(left[first : first + _MOST_MENTIONS], programme)

    async def _write(self, programme: Programme, notice: Notice, tap: object) -> None:
        event, old = programme.event, notice.message
        if notice.revision != event.revision:
            is_edited = False
            if old and notice.chapter == event.chapter:
                is_edited = await self.announcer.edit(programme, old, tap)
            if not is_edited:
                facts = msgspec.json.encode(["event", event.id, event.revision, old, notice.sent])
                nonce = hashlib.blake2s(facts, digest_size=12).hexdigest()
                notice.message = await self.announcer.post(programme, nonce)
                notice.litter += [old] if old else []
                notice.sent += 1
            notice.revision, notice.chapter = event.revision, event.chapter
        while notice.litter:
            await self.announcer.remove(notice.litter[0], tap)
            del notice.litter[0]


class Steward:
    """A chore that sees to one event at a time. With several, a slow channel holds up no other."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices

    async def due_at(self, db: Db) -> int | None:
        found = await stored.next_due(db, self._notices.in_hand)
        return found[1] if found else None

    async def do(self) -> None:
        notices, tables = self._notices, self._notices.tables
        async with tables.store.reading() as db:
            found = await stored.next_due(db, notices.in_hand)
        if found is None or found[1] > tables.clocks.now():
            return
        notices.in_hand.add(event_id := found[0])
        try:
            await notices.show(event_id)
        except StoreError:
            raise
        except Exception:
            _log.exception("Event %s has a fault, and will be tried again in an hour", event_id)
            async with tables.store.transaction() as db:
                await stored.postpone(db, event_id, tables.clocks.now() + FAULT_RETRY)
        finally:
            notices.in_hand.remove(event_id)
