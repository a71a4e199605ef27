"""The one writer of an event's messages, and the chore that keeps events going."""

import logging
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial

import msgspec

from bot.delivery.contents import EventContent, EventNewsContent
from bot.delivery.direct import DirectMessages
from bot.delivery.live import Delivery, Outbox, nonce_of
from bot.delivery.presenter import DMRefused, Presenter
from bot.events import service
from bot.events.service import LoadedEvent, OwedPing
from bot.events.standings import winners
from bot.records.event import Cut, Event, EventNews, Notice, Stage
from bot.records.pace import HOUR
from bot.records.people import PingsBy
from bot.store import StoreError, people
from bot.store import events as stored
from bot.store.database import Db
from bot.tables import trouble, watchers
from bot.tables.service import Tables
from bot.time.calendar import Calendar

log = logging.getLogger(__name__)

MOST_WINNERS_NAMED = 10
_MOST_MENTIONS = 50
_RETRY = HOUR
"""After a fault or a refusal. Too many refusals get a bot banned."""


class EventMessages:
    def __init__(self, tables: Tables, presenter: Presenter, dms: DirectMessages) -> None:
        self._tables, self._presenter, self._dms = tables, presenter, dms
        self._outbox = Outbox()

    async def show(self, event_id: int, tap: object = None) -> Event:
        """Carry out what is due, bring the message up to date, and send the pings owed."""
        async with self._outbox.turn(event_id):
            async with service.change(self._tables, event_id) as loaded:
                pass
            event, now, notice = loaded.event, loaded.now, loaded.event.notice
            due = [ping for ping in loaded.to_tell if ping.at <= now]
            is_owed = due or notice.is_behind(event.revision) or 0 < notice.redraw_at <= now
            if loaded.server.removed_at or not is_owed or (tap is None and notice.retry_at > now):
                return event
            subject, told = f"Event {event_id}", list[OwedPing]()
            invited: list[int] | None = None
            delivery = Delivery(
                self._presenter, subject, event.revision, deepcopy(notice), now, tap
            )
            _discard_lapsed_roll_calls(event, delivery.shown)
            with delivery.attempt():
                await self._update(delivery, loaded)
                await self._tell(delivery, loaded, due, told)
                invited = await self._invite(delivery, loaded)
                await delivery.tidy()
            store = partial(self._store, event_id, delivery.shown, told, invited)
            return await self._outbox.record(event_id, store)

    async def _update(self, delivery: Delivery[Notice], loaded: LoadedEvent) -> None:
        """A new round, and the end, are worth a new message. The last one pings the winners."""
        event, is_new = loaded.event, delivery.shown.chapter != loaded.event.chapter
        won = [event.entrants[number].user_id for number in winners(event) if is_new]
        async with self._tables.store.reading() as db:
            settings = await people.people(db, [user for user in won[:MOST_WINNERS_NAMED] if user])
        mentioned = [
            user_id
            for user_id, person in settings.items()
            if person.delivery is PingsBy.CHANNEL
            and Calendar(person.away, person).awake(loaded.now) == loaded.now
        ]
        content = EventContent(
            event=event,
            next_step_at=loaded.next_step_at,
            language=loaded.language,
            guild_id=event.guild_id,
            mentioned=mentioned,
        )
        await delivery.update(content, event.place, anew=is_new)
        delivery.shown.chapter = event.chapter

    async def _tell(
        self,
        delivery: Delivery[Notice],
        loaded: LoadedEvent,
        due: list[OwedPing],
        told: list[OwedPing],
    ) -> None:
        """By DM where that is wanted and works, and the rest in as few messages as can be."""
        event = msgspec.structs.replace(loaded.event, notice=delivery.shown)
        for news in EventNews:
            content = EventNewsContent(
                event=event, next_step_at=loaded.next_step_at, news=news, language=loaded.language
            )
            owed = [ping for ping in due if ping.news is news]
            sent = delivery.shown.roll_calls if news is EventNews.ROLL_CALL else []
            for ping in owed:
                if ping.person.delivery in (PingsBy.DM, PingsBy.DIGEST):
                    with suppress(DMRefused):
                        if await self._presenter.sight(ping.user_id)(event.guild_id, event.place):
                            own = replace(content, mentioned=[ping.user_id])
                            nonce = delivery.nonce(own)
                            sent.append(await self._dms.send(ping.user_id, own, nonce))
                        told.append(ping)
            left = [ping for ping in owed if ping not in told]
            for first in range(0, len(left), _MOST_MENTIONS):
                group = left[first : first + _MOST_MENTIONS]
                mentioned = [ping.user_id for ping in group]
                # Not of the revision, which a restart may raise before this is sent again.
                times = event.starts_at, event.put_off_to, event.times_moved
                nonce = nonce_of(delivery.subject, news, mentioned, times)
                to_group = replace(content, mentioned=mentioned)
                sent.append(await delivery.post(to_group, event.place, nonce))
                told += group

    async def _invite(self, delivery: Delivery[Notice], loaded: LoadedEvent) -> list[int]:
        """Never by DM, since a watcher may not be allowed to see the event's channel."""
        event = msgspec.structs.replace(loaded.event, notice=delivery.shown)
        if not event.tells_watchers or event.stage is not Stage.GATHERING:
            return []
        entrants = [entrant.user_id for entrant in event.entrants.values()]
        async with self._tables.store.reading() as db:
            invited = await watchers.to_tell(db, event.guild_id, event.game, loaded.now, entrants)
        if invited:
            content = EventNewsContent(
                event=event,
                next_step_at=loaded.next_step_at,
                news=EventNews.OPENED,
                language=loaded.language,
                mentioned=invited,
            )
            await delivery.post(content, event.place)
        return invited

    async def _store(
        self, event_id: int, notice: Notice, told: list[OwedPing], invited: list[int] | None
    ) -> Event:
        """`invited` is None if the delivery did not get that far."""
        async with service.change(self._tables, event_id) as loaded:
            event = loaded.event
            event.notice = notice
            if invited is not None and event.tells_watchers:
                event.tells_watchers = False
                await watchers.note_told(loaded.db, invited, loaded.now)
            for ping in told:
                if event.untold.get(ping.number) is ping.news:
                    del event.untold[ping.number]
            if notice.trouble == trouble.DELETED and event.is_open:
                await loaded.close(Cut.UNREACHABLE)
            if notice.trouble:
                notice.retry_at = loaded.now + _RETRY
            if notice.trouble and not event.is_open:  # Nobody waits for it, so it is given up.
                notice.revision, notice.litter, notice.redraw_at = event.revision, [], 0
                event.untold = {}
        return event


def _discard_lapsed_roll_calls(event: Event, notice: Notice) -> None:
    start = event.roll_call.start if event.roll_call else 0
    if start != notice.asked_about:
        notice.litter += notice.roll_calls
        notice.roll_calls, notice.asked_about = [], start


class EventChore:
    """Sees to one event at a time. With several of these, a slow channel holds up no other."""

    def __init__(self, tables: Tables, messages: EventMessages, in_hand: set[int]) -> None:
        self._tables, self._messages, self._in_hand = tables, messages, in_hand

    async def due_at(self, db: Db) -> int | None:
        found = await stored.next_due(db, self._in_hand)
        return found[1] if found else None

    async def do(self) -> None:
        tables = self._tables
        async with tables.store.reading() as db:
            found = await stored.next_due(db, self._in_hand)
        if found is None or found[1] > tables.clocks.now():
            return
        self._in_hand.add(event_id := found[0])
        try:
            await self._messages.show(event_id)
        except StoreError:
            raise
        except Exception:
            log.exception("Event %s has a fault, and will be tried again in an hour", event_id)
            async with tables.store.transaction() as db:
                await stored.postpone(db, event_id, tables.clocks.now() + _RETRY)
        finally:
            self._in_hand.remove(event_id)
