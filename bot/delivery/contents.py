"""What a message is about, as facts. `cogs/contents.py` turns each kind into a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.people.queue import Waiting
from bot.records.event import Event, EventNews
from bot.records.log import Entry, Result
from bot.records.puzzles import StoredPuzzle
from bot.records.table import Ping, Table
from bot.tables.loaded import LoadedTable
from locales import ENGLISH


class BoardFacts(NamedTuple):
    """A table, with what else its board tells."""

    loaded: LoadedTable
    entries: Sequence[Entry]
    """Since those who are waited for last moved."""
    results: Sequence[Result]


@dataclass(frozen=True, kw_only=True)
class Content:
    language: str = ENGLISH
    mentioned: Sequence[int] = ()
    """The users whom it pings when it is posted."""
    still_mentioned: Sequence[int] = ()
    """Those who were pinged earlier. An edit that left them out would take their mention off."""
    table: Table | None = None
    """The one whose controls it has."""
    guild_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class BoardContent(Content):
    """A table's live message, under the pings that have yet to be acted on."""

    facts: BoardFacts
    pings: Sequence[Ping]


@dataclass(frozen=True, kw_only=True)
class LobbyContent(Content):
    """The lobby of a game that has begun, which points to the game or tells its result."""

    loaded: LoadedTable


@dataclass(frozen=True, kw_only=True)
class ReminderContent(Content):
    loaded: LoadedTable
    ping: Ping
    dms_closed: bool = False
    """It explains that the person had asked for a DM."""


@dataclass(frozen=True, kw_only=True)
class RemindersContent(Content):
    """One DM for the reminders that fall due together."""

    due: Sequence[tuple[LoadedTable, Ping]]


@dataclass(frozen=True, kw_only=True)
class DigestContent(Content):
    waiting: Sequence[Waiting]


@dataclass(frozen=True, kw_only=True)
class EventContent(Content):
    event: Event
    next_step_at: int | None


@dataclass(frozen=True, kw_only=True)
class EventNewsContent(EventContent):
    news: EventNews


@dataclass(frozen=True, kw_only=True)
class PuzzleContent(Content):
    day: int
    today: StoredPuzzle
    yesterday: StoredPuzzle | None
    solvers: int
    """Of today's, in this server."""
