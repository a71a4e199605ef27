"""Who has won."""

from collections.abc import Sequence

from rules.contract import Outcome
from rules.honk.model import Player


def ranking(players: Sequence[Player], won_values: Sequence[Sequence[int] | None]) -> Outcome:
    """Most points from eggs, then most geese. Values that are still secret count nothing."""
    scores = [p.eggs + sum(values or ()) for p, values in zip(players, won_values, strict=True)]
    return Outcome.ranked(scores, [player.geese for player in players])
