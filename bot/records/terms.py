"""What kind of table this is: an ordinary one, one for practice, or one of an event."""

from dataclasses import dataclass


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


ORDINARY = Terms()
PRACTICE = Terms(counts=False)
AT_EVENT = Terms(
    players_decide=False,
    may_have_hints=False,
    waits_for_late_players=False,
    seats_reopen=False,
    is_limited=False,
)
