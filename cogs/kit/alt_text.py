"""What the alt texts of all boards have in common. They know players by their seats' colours."""

from locales import _, listing
from render.kit.palette import SEATS
from rules.contract import Outcome, Seat

LONGEST_ALT = 1024
"""Discord's limit."""


def seat_name(seat: Seat) -> str:
    return _(SEATS[seat].name)


def result(outcome: Outcome) -> str:
    if not outcome.winners:
        return _("The game is over.")
    return _("The game is over, won by {names}.", names=listing(map(seat_name, outcome.winners)))
