"""What a person, and a server, has asked for."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Raw, Struct

from bot.records.pace import DAY, Pace

KEPT_AFTER_REMOVAL = 30 * DAY


class User(NamedTuple):
    """Whoever tapped or typed, under the name that they go by there."""

    id: int
    name: str


class Viewer(NamedTuple):
    """Whoever asks, and where: they are told only of this server, or this DM."""

    user_id: int
    guild_id: int | None
    channels: frozenset[int]
    """Those that they can see, to match with `Table.channel_id`."""


class Span(NamedTuple):
    start: int
    end: int


class PingsBy(StrEnum):
    CHANNEL = "channel"
    DM = "dm"
    DIGEST = "digest"
    """One DM a day."""
    OFF = "off"


class Person(Struct, kw_only=True):
    delivery: PingsBy = PingsBy.CHANNEL
    zone: str = "UTC"
    """An IANA name, or a fixed offset such as "UTC+05:30"."""
    quiet: Span | None = None
    """In minutes after local midnight. It runs over midnight if it ends before it starts."""
    away: list[Span] = []
    """Oldest first. Past absences stay, since a clock that is still running stood still in them."""
    planned_at: dict[int, int] = {}
    """By its start, when an absence was planned, which shows whether a wrong clock misled them."""
    language: str = "en"
    """The last that they used, for DMs."""
    digest_at: int = 0
    """When the next is due."""
    skipped: dict[int, int] = {}
    """By table, when they put it last in their queue."""
    in_queue_at: int = 0
    """When they were last seen working through their queue, unless they have emptied it."""
    played_alone: list[int] = []
    """The tables with no other person at which they have had a turn since they opened it."""
    told_of_table_at: int = 0
    tips: bool = True
    worded: bool = False
    """Their panels say every choice in full, for play without the pictures."""

    dm_channel: int = 0
    """Kept because Discord blocks a bot that opens many DMs at once."""
    no_dms_until: int = 0
    """Discord has refused their digest, so until then they are pinged in the channel."""

    def delivery_at(self, now: int) -> PingsBy:
        is_by_dm = self.delivery in (PingsBy.DM, PingsBy.DIGEST)
        return PingsBy.CHANNEL if is_by_dm and now < self.no_dms_until else self.delivery

    def absence(self, now: int) -> Span | None:
        return next((span for span in self.away if span.start <= now < span.end), None)

    def planned_absence(self, now: int) -> Span | None:
        return next((span for span in self.away if now < span.start), None)


class WaitingCommand(Struct, kw_only=True):
    """It waits for the answer to a question, and is too long for a button to carry."""

    id: int
    asked_at: int
    """A "tomorrow" in it counts from then."""
    text: str = ""
    """The words that were not understood."""
    rest: Raw
    """All else that was typed."""


class Server(Struct, kw_only=True):
    channels: list[int] = []
    """Where tables may be opened, threads included. Anywhere, if empty."""
    threads: bool = True
    pace: Pace = Pace.DAILY
    language: str | None = None
    """Of its tables' public messages. With None, that of whoever opens a table."""
    events_by_moderators: bool = False
    removed_at: int = 0
    """Set while the bot is not in the server."""
    absences: list[Span] = []
    """From each earlier removal to the bot's return."""

    @property
    def delete_at(self) -> int | None:
        return self.removed_at + KEPT_AFTER_REMOVAL if self.removed_at else None

    def outages(self, now: int) -> list[Span]:
        """When nobody could play here, so that no clock ran."""
        return [*self.absences, Span(self.removed_at, now)] if self.removed_at else self.absences
