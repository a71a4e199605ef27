"""What the alt texts of all boards have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cogs.kit.text import Names
from locales import _, listing
from render.kit.palette import SEATS
from rules.contract import Outcome, Seat

LONGEST_ALT = 1024
"""Discord's limit."""

_names: ContextVar[Names | None] = ContextVar("names", default=None)


@contextmanager
def naming(names: Names) -> Iterator[None]:
    """Within it, alt texts call the players by name. A picture itself is never told names."""
    token = _names.set(names)
    try:
        yield
    finally:
        _names.reset(token)


def seat_name(seat: Seat) -> str:
    """Away from a table, as in a lesson, a seat goes by its colour."""
    names = _names.get()
    return names.bare(seat) if names else _(SEATS[seat].name)


def result(outcome: Outcome) -> str:
    if not outcome.winners:
        return _("The game is over.")
    return _("The game is over, won by {names}.", names=listing(map(seat_name, outcome.winners)))
