"""Who has won."""

from rules.contract import Outcome
from rules.honk.model import View


def ranking(view: View) -> Outcome:
    """Most points from eggs, then most geese. Values that are still secret count nothing."""
    held = zip(view.players, view.won_values, strict=True)
    scores = [player.eggs + sum(values or ()) for player, values in held]
    return Outcome.ranked(scores, [player.geese for player in view.players])
