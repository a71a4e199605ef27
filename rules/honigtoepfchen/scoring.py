"""Who has won."""

from rules.contract import Outcome
from rules.honigtoepfchen.model import View


def ranking(view: View) -> Outcome:
    """All win or lose together, and score the flowers that they have filled."""
    winners = tuple(range(view.seats)) if view.won else ()
    return Outcome((len(view.meadow.honey),) * view.seats, (1,) * view.seats, winners)
