"""HONK! for a review: each turn is played out to the end on many guesses at the heap."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from rules.contract import Critic, Fact
from rules.honk import facts
from rules.honk.computer import Turn, shortlist, turn_of
from rules.honk.gaggle import Goose, around
from rules.honk.lookahead import Guess, guess_buried, hiding_places
from rules.honk.model import Move, Options, State, View
from rules.honk.scoring import expected_scores
from rules.search import race

_Moves = tuple[Move, ...]

_HEATS = ((12, 16), (4, 32), (2, 96))


class HonkCritic(Critic[State, View, Move, Options]):
    notable = 1.5

    def in_mid_turn(self, view: View) -> bool:
        return view.turn is not None and view.players[view.turn].excess > 0

    def lead(self, view: View) -> float:
        assert view.seat is not None
        scores = expected_scores(view)
        return scores.pop(view.seat) - max(scores)

    def weigh(self, view: View, played: _Moves, rng: Random) -> dict[_Moves, list[float]]:
        own = turn_of(view, played)
        if facts.is_last_chance(view, own) and not facts.gives_up(view, own):
            return {}  # It wins at once, which the imagined games know nothing of.
        others = [turn for turn in shortlist(view) if turn[1:] != own[1:]]
        return self._race(view, [own, *others], _HEATS, rng)

    def compare(
        self, view: View, turns: Sequence[_Moves], rng: Random
    ) -> dict[_Moves, list[float]]:
        heat = len(turns), sum(guesses for _, guesses in _HEATS)
        return self._race(view, [turn_of(view, moves) for moves in turns], [heat], rng)

    def foresee(self, view: View, turn: _Moves, rng: Random) -> list[Fact]:
        return [*facts.foresee(view, turn_of(view, turn))]

    def gives_up(self, view: View, turn: _Moves) -> bool:
        return facts.gives_up(view, turn_of(view, turn))

    def _race(
        self, view: View, turns: Sequence[Turn], heats: Sequence[tuple[int, int]], rng: Random
    ) -> dict[_Moves, list[float]]:
        seat = view.seat
        assert seat is not None

        def guess() -> Callable[[Turn], float]:
            heap = Guess(view, rng)
            return lambda turn: heap.lead_after(seat, turn.hand, turn.goose)

        worths = race(turns[0], turns[1:], guess, heats, self.budget)
        return {turn.moves: figures for turn, figures in worths.items()}

    def imagine(self, view: View, options: Options, rng: Random) -> State:
        known = Counter(value for values in view.won_values for value in values or ())
        unseen = list((Counter(view.components.golden_eggs) - known).elements())
        rng.shuffle(unseen)
        return State(
            components=view.components,
            seed=f"{rng.getrandbits(128):x}",
            gaggle=view.gaggle,
            buried=_buried(view, rng),
            lying_values=tuple(unseen.pop() for _ in view.gaggle.eggs),
            players=view.players,
            won_values=tuple(
                values or tuple(unseen.pop() for _ in range(player.golden_eggs))
                for player, values in zip(view.players, view.won_values, strict=True)
            ),
            turn=view.turn,
            hungry_turns=view.hungry_turns,
            last=view.last,
        )


def _buried(view: View, rng: Random) -> tuple[Goose, ...]:
    """Unlike a computer's quick guess, none overlaps another or lies over a golden egg."""
    eggs = [around(egg) for egg in view.gaggle.eggs]
    places = [p for p in hiding_places(view.gaggle) if not any(p.cells & egg for egg in eggs)]
    chosen = _apart(rng.sample(places, len(places)), view.buried)
    assert chosen is not None  # The true heap is one way.
    guesses = zip(chosen, guess_buried(view, rng), strict=True)
    return tuple(sorted(replace(place, species=goose.species) for place, goose in guesses))


def _apart(places: Sequence[Goose], count: int) -> list[Goose] | None:
    if not count:
        return []
    for index, first in enumerate(places):
        clear = [
            p for p in places[index + 1 :] if p.layer != first.layer or not p.cells & first.cells
        ]
        if (rest := _apart(clear, count - 1)) is not None:
            return [first, *rest]
    return None
