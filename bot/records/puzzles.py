"""A stored puzzle, a person's first try at one, and a server's daily post."""

from typing import Any, NamedTuple

from msgspec import Struct, field

from bot.records.messages import LiveMessage
from rules.puzzles import Puzzle

PRACTICE = 0
"""In place of the day, for a try that counts towards no streak."""


class StoredPuzzle(NamedTuple):
    id: int
    game: str
    puzzle: Puzzle[Any, Any]


class Try(NamedTuple):
    day: int
    puzzle_id: int
    guild_id: int | None
    solved: bool
    streak: int
    """The days in a row that it completed."""


class PuzzlePost(Struct, kw_only=True):
    channel_id: int
    language: str
    """That of whoever turned it on."""
    day: int = 0
    """The day whose message the fields below describe."""
    shown: LiveMessage = field(default_factory=LiveMessage)
    solvers: int = 0
    """As many as the message says."""
    counted_at: int = 0
    """When the message was last edited for that count."""
    sending_since: int = 0
    """Set while it is not known whether the message has reached Discord."""
