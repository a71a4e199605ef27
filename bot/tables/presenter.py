"""All that the table service needs from whatever shows tables to people."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.records.log import Entry, Result
from bot.records.table import Call, Posted
from bot.tables.queue import Sees, Waiting
from bot.tables.sitting import Sitting


class Unreachable(Exception):
    """The table's place is gone or closed to the bot, so trying again is no use. See `trouble`."""


class Unavailable(Exception):
    """It may work later, but not within `wait` seconds."""

    def __init__(self, cause: str, wait: int = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Pictureless(Exception):
    """The message stands with its words and controls, but without its picture."""

    def __init__(self, message: Posted, *, was_refused: bool) -> None:
        super().__init__("The message has no picture.")
        self.message = message
        self.was_refused = was_refused
        """By Discord. Otherwise it was not drawn in time, and is still owed."""


class DMRefused(Exception):
    """Discord will not take this direct message, though it may take a later one."""


class DMsClosed(DMRefused):
    """The person takes no direct messages from the bot."""


@dataclass(frozen=True)
class Scene:
    """A table, with what else its messages tell."""

    sitting: Sitting
    entries: Sequence[Entry]
    """Since those who are waited for last moved."""
    results: Sequence[Result]


class Presenter(Protocol):
    """Any method may raise Unreachable or Unavailable.

    `tap` is the presenter's own token for the interaction that led here, if one did. A repeated
    `nonce` gives the earlier message back instead of sending another.
    """

    async def open_thread(self, scene: Scene, lobby: Posted) -> int | None:
        """Make a thread from the lobby, or return None if that cannot be done."""

    async def announce(self, scene: Scene, nonce: str) -> Posted:
        """Post the lobby of a game that began at once, for its thread to start from."""

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        """So that it shows in their sidebar. A refusal is no fault."""

    async def post(self, scene: Scene, calls: Sequence[Call], nonce: str) -> Posted:
        """Post the lobby or board anew, pinging those who are called. May raise Pictureless."""

    async def edit(self, scene: Scene, board: Posted, tap: object) -> bool:
        """Redraw it in place, or return False if it must be posted anew. May raise Pictureless."""

    async def update_lobby(self, scene: Scene, lobby: Posted, tap: object) -> None:
        """Make the lobby point to the game that began there, or tell its result."""

    async def remind(self, scene: Scene, call: Call, nonce: str, *, dms_closed: bool) -> Posted:
        """Remind someone where the board is. `dms_closed` explains that they asked for a DM."""

    def sight(self, user_id: int) -> Sees:
        """Tells which tables a person can still view."""

    async def open_dm(self, user_id: int) -> int:
        """Returns the channel's id. This and the next three may raise DMRefused."""

    async def remind_privately(self, dm_id: int, scene: Scene, call: Call, nonce: str) -> Posted:
        """Remind someone by DM."""

    async def remind_of_all(
        self, dm_id: int, user_id: int, due: Sequence[tuple[Sitting, Call]], nonce: str
    ) -> None:
        """One DM for several tables."""

    async def send_digest(
        self, dm_id: int, user_id: int, waiting: Sequence[Waiting], nonce: str
    ) -> None:
        """A DM of all that waits for someone."""

    async def update_reminder(self, scene: Scene, call: Call, message: Posted) -> None:
        """Give a posted reminder its new deadline, if it can still be edited. It pings nobody."""

    async def remove(self, message: Posted, tap: object) -> None:
        """Delete a message, if it is still there and may be deleted."""
