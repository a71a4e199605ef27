"""Ways of choosing that know no game."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, log2
from random import Random
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
World = TypeVar("World")


class Budget(Struct, frozen=True):
    """How long a search may go on. It counts work, not time, so every machine finds the same."""

    effort: float = 1.0
    """As a multiple of the search's usual work."""

    def of(self, usual: int) -> int:
        """How many guesses, trials or positions there may be in place of the usual number."""
        return max(1, round(usual * self.effort))


USUAL = Budget()


def best(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """The option that is worth most, ties at random."""
    weighed = [(worth(option), option) for option in options]
    most = max(value for value, _ in weighed)
    return rng.choice([option for value, option in weighed if value == most])


def best_over_guesses(
    options: Sequence[T],
    guess: Callable[[], World],
    trial: Callable[[World, T], float],
    trials: int,
) -> T:
    """The option that does best over guesses at what is hidden, in about `trials` trials.

    All options meet the same guesses, so luck cancels out, and the worse half drops out after
    each round, so the work goes to the close calls. A tie goes to the earlier option.
    """
    totals = dict.fromkeys(range(len(options)), 0.0)
    rounds = ceil(log2(len(options)))
    for _ in range(rounds):
        for _ in range(max(1, trials // (rounds * len(totals)))):
            world = guess()
            for index in totals:
                totals[index] += trial(world, options[index])
        ranked = sorted(totals, key=lambda index: (-totals[index], index))
        totals = {index: totals[index] for index in ranked[: ceil(len(ranked) / 2)]}
    return options[next(iter(totals))]


def race(
    played: T,
    others: Iterable[T],
    guess: Callable[[], Callable[[T], float]],
    heats: Sequence[tuple[int, int]],
    budget: Budget = USUAL,
) -> dict[T, list[float]]:
    """What each option is worth on each guess that it meets, as `Critic.weigh` returns it.

    `guess` returns a function that gives any option's worth. Each heat says how many of the best
    other options go on, and how many guesses they meet. The played option runs in every heat.
    """
    worths: dict[T, list[float]] = {option: [] for option in (played, *others)}
    running = list(worths)[1:]
    for places, guesses in heats:
        running = sorted(running, key=lambda option: -sum(worths[option]))[:places]
        for _ in range(budget.of(guesses)):
            worth = guess()
            for option in (played, *running):
                worths[option].append(worth(option))
    return {option: figures for option, figures in worths.items() if figures}
