"""Honigtöpfchen for a review: a race, measured in the moves that the bees have to spare."""

from random import Random

from rules.contract import Critic, Fact
from rules.honigtoepfchen import facts
from rules.honigtoepfchen.components import BEES, components
from rules.honigtoepfchen.computer import moves_left, rolls_ahead
from rules.honigtoepfchen.model import NUMBERS, Fly, Options, State, View, leaves_for

_SHUFFLES = 200


class HonigtoepfchenCritic(Critic[State, View, Fly, Options]):
    unit = "moves"
    notable = 1.0

    def lead(self, view: View) -> float:
        """A leaf is about one step, and comes up once for every five numbers."""
        [needed] = moves_left([view.meadow], 0)
        return len(NUMBERS) * view.height - needed

    def weigh(
        self, view: View, played: tuple[Fly, ...], rng: Random
    ) -> dict[tuple[Fly, ...], list[float]]:
        """Every roll is tried, so there is no guess to make."""
        assert view.roll is not None
        meadows = [view.meadow.after(bee, view.roll) for bee in BEES]
        needed = moves_left(meadows, rolls_ahead(self.budget))
        return {(Fly(bee),): [-moves] for bee, moves in zip(BEES, needed, strict=True)}

    def foresee(self, view: View, turn: tuple[Fly, ...], rng: Random) -> list[Fact]:
        assert view.roll is not None
        return [*facts.foresee(view.meadow, turn[0].bee, view.roll)]

    def imagine(self, view: View, options: Options, rng: Random) -> State:
        return State(
            seed=f"{rng.getrandbits(128):x}",
            seats=view.seats,
            meadow=view.meadow,
            leaves=_face_down(view, options, rng),
            track=view.track,
            height=view.height,
            active=view.active,
            turn=view.turn,
            roll=view.roll,
            flight=view.flight,
            fallen=view.fallen,
            difficulty=view.difficulty,
            mix=view.mix,
        )


def _face_down(view: View, options: Options, rng: Random) -> tuple[int, ...]:
    """Leaves that add up to what the turned ones have left."""
    laid_out = leaves_for(options.difficulty, components())
    if view.mix:
        laid_out = [steps for steps, count in enumerate(view.mix) for _ in range(count)]
    left = sum(laid_out) - (view.track - view.height)
    draws = (rng.sample(laid_out, view.leaves) for _ in range(_SHUFFLES))
    leaves = min(draws, key=lambda draw: abs(sum(draw) - left))
    # A game that kept no mix may have been played with another box, and must still end.
    return tuple(leaves) if sum(leaves) >= view.height else (2,) * view.leaves
