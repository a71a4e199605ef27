"""All that delivery needs from whatever shows messages to people."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.delivery.contents import Content
from bot.people.queue import Sees
from bot.records.messages import Place, Posted
from bot.records.table import Table


class Unreachable(Exception):
    """The place is gone or closed to the bot, so trying again is no use. See `tables.trouble`."""


class Unavailable(Exception):
    """It may work later, but not within `wait` seconds."""

    def __init__(self, cause: str, wait: int = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class DMRefused(Exception):
    """Discord will not take this direct message, though it may take a later one."""


class DMsClosed(DMRefused):
    """The person takes no direct messages from the bot."""


class NoPicture(Enum):
    """Why a message stands without its picture."""

    UNDRAWN = auto()
    """It was not ready in time, and is still owed."""
    REFUSED = auto()


class Sent(NamedTuple):
    message: Posted
    no_picture: NoPicture | None = None


class Presenter(Protocol):
    """Any method may raise Unreachable or Unavailable.

    `tap` is the presenter's own token for the interaction that led here, if one did. A repeated
    `nonce` gives the earlier message back instead of sending another.
    """

    async def post(self, content: Content, place: Place, nonce: str) -> Sent: ...

    async def refresh(
        self, content: Content, message: Posted, tap: object, *, for_picture: bool
    ) -> Sent | None:
        """Edit a live message, or return None if it is better posted anew.

        If it is only `for_picture` and that is still not ready, the message is left alone.
        """

    async def edit(self, content: Content, message: Posted, tap: object) -> Sent | None:
        """None if the message cannot be edited any more."""

    async def remove(self, message: Posted, tap: object) -> None:
        """Delete a message, if it is still there and may be deleted."""

    async def open_dm(self, user_id: int) -> int:
        """Returns the channel's id, or raises DMRefused."""

    async def send_dm(self, content: Content, dm_id: int, nonce: str) -> Posted:
        """May raise DMRefused."""

    async def open_thread(self, table: Table, lobby: Posted) -> int | None:
        """Make a thread from the lobby, or return None if that cannot be done."""

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        """So that it shows in their sidebar. A refusal is no fault."""

    def sight(self, user_id: int) -> Sees: ...
