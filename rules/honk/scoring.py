"""Who has won."""

from rules.contract import Outcome
from rules.honk.model import View


def ranking(view: View) -> Outcome:
    """Most points from eggs, then most geese. Values that are still secret count nothing."""
    held = zip(view.players, view.won_values, strict=True)
    scores = [player.eggs + sum(values or ()) for player, values in held]
    return Outcome.ranked(scores, [player.geese for player in view.players])


def expected_scores(view: View) -> list[float]:
    """A golden egg whose value is secret counts as the average."""
    average = view.components.average_golden_egg
    return [
        player.eggs + (player.golden_eggs * average if values is None else sum(values))
        for player, values in zip(view.players, view.won_values, strict=True)
    ]
