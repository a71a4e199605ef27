"""What kind of table this is: an ordinary one, one for practice, or one of an event."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Terms:
    players_decide: bool = True
    """They may agree to pause, to change the pace, to abandon, or to undo what was revealed."""
    may_have_hints: bool = True
    waits_for_late_players: bool = True
    """If not, the computer plays a late turn by itself, and absences stop no clock."""
    seats_reopen: bool = True
    """A seat that was left can be taken again."""
    is_limited: bool = True
    """It is refused when a person or a server has too many tables."""
    counts: bool = True
    """It leaves results."""
    has_bank: bool = False
    """Each player has `Table.bank` for the whole game, in place of a deadline for each turn."""
    begins_quietly: bool = False
    """Its start pings nobody, since whoever opened it tells them."""


ORDINARY = Terms()
PRACTICE = Terms(counts=False)
AT_EVENT = Terms(
    players_decide=False,
    may_have_hints=False,
    waits_for_late_players=False,
    seats_reopen=False,
    is_limited=False,
)
WITH_BANK = replace(AT_EVENT, has_bank=True, begins_quietly=True)
