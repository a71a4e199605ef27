"""Private notes, which must not bury the board: a person has one in a channel, while it is true."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.records.messages import Posted
from bot.records.pace import MINUTE
from bot.records.table import Table
from cogs.discord_io.faults import DISCORD_ERRORS

_TOKEN_LIFE = 14 * MINUTE
"""Only the token that made a private message can delete it, and that lasts 15 minutes."""
_MOST_CHANNELS = 10_000


class _Note(NamedTuple):
    message: discord.Message
    at: int
    table_id: int
    decision: int | None


class Notes:
    def __init__(
        self, now: Callable[[], int], meanwhile: Callable[[Coroutine[object, None, None]], None]
    ) -> None:
        self._now, self._meanwhile = now, meanwhile
        self._notes: dict[tuple[int, int], _Note] = {}
        """By user and channel, oldest first."""
        self._last_posts: dict[int, int] = {}
        """By channel, the bot's newest public message. The channel longest silent comes first."""

    def posted(self, message: Posted) -> None:
        self._last_posts.pop(message.channel_id, None)
        self._last_posts[message.channel_id] = message.message_id
        if len(self._last_posts) > _MOST_CHANNELS:
            del self._last_posts[next(iter(self._last_posts))]

    def is_buried(self, message: discord.Message) -> bool:
        """Whether the bot has posted below a private message, and so pushed it up the screen."""
        return self._last_posts.get(message.channel.id, 0) > message.id

    def keep(
        self, user_id: int, message: discord.Message, table_id: int, decision: int | None
    ) -> None:
        """In place of their last. It goes with the `decision`, or else when the game ends."""
        now, key = self._now(), (user_id, message.channel.id)
        while self._notes and self._notes[oldest := next(iter(self._notes))].at < now - _TOKEN_LIFE:
            del self._notes[oldest]
        if key in self._notes and self._notes[key].message.id != message.id:
            self._remove(key)
        self._notes[key] = _Note(message, now, table_id, decision)

    def forget(self, user_id: int, message: discord.Message) -> None:
        """It has been tapped, and may turn into something else, so it must not be swept away."""
        key = user_id, message.channel.id
        if key in self._notes and self._notes[key].message.id == message.id:
            del self._notes[key]

    def sweep(self, table: Table) -> None:
        """Remove those that the table's board has outdated."""
        for key, note in [*self._notes.items()]:
            if note.table_id == table.id and (
                not table.is_open or (note.decision is not None and note.decision < table.decision)
            ):
                self._remove(key)

    def _remove(self, key: tuple[int, int]) -> None:
        note = self._notes.pop(key)
        if note.at >= self._now() - _TOKEN_LIFE:
            self._meanwhile(_delete(note.message))


async def _delete(message: discord.Message) -> None:
    with suppress(*DISCORD_ERRORS):  # They may have dismissed it.
        await message.delete()
