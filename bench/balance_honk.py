"""Is any species of goose always or never worth feeding?

Run `python -m bench.balance_honk`, followed by table sizes if not all are wanted.
"""

import argparse
from collections import Counter
from random import Random

from rules.honk import GAME
from rules.honk.components import components
from rules.honk.model import Fed, Options
from rules.playout import playout

GAMES = 2000


def measure(seats: int) -> dict[int, tuple[float, float]]:
    """By species: how often it is preferred to another, and the win rate of whoever feeds it."""
    offered: Counter[int] = Counter()
    preferred: Counter[int] = Counter()
    wins: dict[int, list[float]] = {kind: [] for kind in range(len(components().species))}
    for seed in range(GAMES):
        state = GAME.setup(seats, Options(), str(seed)).state
        meals = []
        for step in playout(GAME, state, ["normal"] * seats, Random(seed)):
            state, event = step.played.state, step.played.events[0]
            if isinstance(event, Fed):
                meals.append(event)
                view = GAME.view(step.before, step.seat)
                choice = {goose.species for goose in view.affordable(view.players[step.seat].hand)}
                if len(choice) > 1:
                    offered.update(choice)
                    preferred[event.goose.species] += 1
        outcome = GAME.outcome(state)
        assert outcome
        for meal in meals:
            wins[meal.goose.species].append((meal.seat in outcome.winners) / len(outcome.winners))
    return {k: (preferred[k] / offered[k], sum(won) / len(won)) for k, won in wins.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=GAME.seat_counts)
    for seats in parser.parse_args().sizes:
        print(f"{seats} players   preferred  feeder wins")
        for kind, (preferred, wins) in measure(seats).items():
            print(f"{components().species[kind].name:12} {preferred:8.0%} {wins:12.0%}")


if __name__ == "__main__":
    main()
