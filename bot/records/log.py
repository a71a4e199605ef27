"""What a game leaves behind: its moves, and each person's result."""

from enum import StrEnum

from msgspec import Raw, Struct

from rules.contract import Seat

RATING_SCALE = 40


class Mover(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    TABLE = "table"
    """The set-up, or a pass by standing order or lapse."""


class Entry(Struct, frozen=True):
    """Moves that one seat made at once. Entry 0 is the set-up, and has events only."""

    number: int
    seat: Seat | None
    mover: Mover
    moves: Raw
    """May be secret."""
    events: Raw
    reveals: bool
    at: int


class Result(Struct, kw_only=True):
    table_id: int
    user_id: int
    seat: Seat
    place: int
    won: bool
    score: int | None
    """None if they did not play the game to its end."""
    rating_before: int | None = None
    rating_after: int | None = None
    name: str = ""
    team: int = 0
    """The same for those who won or lost together."""


class Skill(Struct, frozen=True):
    """An OpenSkill estimate, with the number of rated games behind it."""

    mu: float = 25.0
    sigma: float = 25.0 / 3
    games: int = 0

    @property
    def rating(self) -> int:
        """What players see: the estimate, scaled so that everyone starts at 1,000."""
        return round(RATING_SCALE * self.mu)
