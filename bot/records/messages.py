"""Where a message is in Discord, and how far the bot has got with keeping it current."""

from typing import NamedTuple

from msgspec import Struct


class Place(NamedTuple):
    """Where a table is: see `Table.channel_id` and `Messages.place_id`."""

    channel_id: int
    place_id: int


class Posted(NamedTuple):
    channel_id: int
    message_id: int


class LiveMessage(Struct, kw_only=True):
    """A message that is edited, or posted anew, whenever what it shows has changed."""

    live: Posted | None = None
    revision: int = 0
    """The revision of the table or event that it shows."""
    litter: list[Posted] = []
    """Messages that are yet to be deleted."""
    sent: int = 0
    plain_from: int = 0
    """The id of the first message with plain content. Older ones can only be edited as V2."""
    failures: int = 0
    retry_at: int = 0
    undrawn: int = 0
    """How many tries in a row have left it without its picture."""
    redraw_at: int = 0
    pictures_refused: bool = False
    """Discord refused its last picture, so it is in words."""
    trouble: str = ""
    """Why it cannot be shown: one of the causes in `bot.tables.trouble`, with its details."""

    def is_behind(self, revision: int) -> bool:
        return self.revision != revision or bool(self.litter)
