"""Keeping a message current. Boards and events' messages both go this way.

A message is sent first and recorded afterwards. A crash between the two repeats it with the same
nonce, and Discord then returns the first one.
"""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

import msgspec

from bot.delivery.contents import Content
from bot.delivery.presenter import NoPicture, Presenter, Unavailable, Unreachable
from bot.records.messages import LiveMessage, Place, Posted
from bot.records.pace import MINUTE
from bot.store import StoreError

log = logging.getLogger(__name__)

FIRST_RETRY = 15
FIRST_REDRAW = 1
LONGEST_RETRY = 15 * MINUTE

_T = TypeVar("_T")
_Shown = TypeVar("_Shown", bound=LiveMessage)


def nonce_of(*facts: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(facts), digest_size=12).hexdigest()


class Outbox:
    """Lets one delivery at a time run for each table or event, and sees that it is recorded."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unrecorded: dict[int, Callable[[], Awaitable[object]]] = {}

    @asynccontextmanager
    async def turn(self, key: int) -> AsyncIterator[None]:
        """Nothing more is sent until what was sent is stored, or a full disk would repeat it."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            if store := self._unrecorded.pop(key, None):
                await self.record(key, store)
            yield

    async def record(self, key: int, store: Callable[[], Awaitable[_T]]) -> _T:
        try:
            return await store()
        except StoreError:
            self._unrecorded[key] = store
            raise


@dataclass
class Delivery(Generic[_Shown]):
    """One round of sending. `shown` is a copy, and says how far it got even if it fails halfway."""

    presenter: Presenter
    subject: str
    """Such as "Table 12"."""
    revision: int
    shown: _Shown
    now: int
    tap: object

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Note in `shown` how the block's requests went, and when to try again."""
        shown = self.shown
        try:
            yield
        except Unreachable as trouble:
            log.warning("%s cannot be shown, and rests: %s", self.subject, trouble)
            shown.trouble = str(trouble)
        except Unavailable as error:
            log.warning("%s could not be shown, and will be tried again: %s", self.subject, error)
            shown.retry_at = self.now + max(_pause(FIRST_RETRY, shown.failures), error.wait)
            shown.failures += 1
        else:
            shown.trouble, shown.failures, shown.retry_at = "", 0, 0

    async def update(self, content: Content, place: Place, *, anew: bool) -> None:
        """Edit the live message if it needs that, or else post it anew and discard the old one."""
        shown, sent = self.shown, None
        if shown.live and not anew:
            is_current = shown.revision == self.revision
            if is_current and not 0 < shown.redraw_at <= self.now:
                return
            sent = await self.presenter.refresh(
                content, shown.live, self.tap, for_picture=is_current
            )
        if sent is None:
            sent = await self.presenter.post(content, place, self.nonce(content, place))
            shown.litter += [shown.live] if shown.live else []
            self.count(sent.message)
        shown.live, shown.revision = sent.message, self.revision
        shown.pictures_refused = sent.no_picture is NoPicture.REFUSED
        if sent.no_picture is NoPicture.UNDRAWN:
            shown.redraw_at = self.now + _pause(FIRST_REDRAW, shown.undrawn)
            shown.undrawn += 1
        else:
            shown.redraw_at = shown.undrawn = 0

    async def post(self, content: Content, place: Place, nonce: str = "") -> Posted:
        """A message beside the live one."""
        sent = await self.presenter.post(content, place, nonce or self.nonce(content, place))
        self.count(sent.message)
        return sent.message

    async def tidy(self) -> None:
        while self.shown.litter:
            await self.presenter.remove(self.shown.litter[0], self.tap)
            del self.shown.litter[0]

    def nonce(self, content: Content, place: Place | None = None) -> str:
        """The same for the same message, if it is sent again, and for no other."""
        progress = self.subject, self.revision, self.shown.live, self.shown.sent
        return nonce_of(progress, place, type(content).__name__, content.mentioned)

    def count(self, message: Posted) -> None:
        self.shown.sent += 1
        self.shown.plain_from = self.shown.plain_from or message.message_id


def _pause(first: int, tries: int) -> int:
    return int(min(first * 2**tries, LONGEST_RETRY))
