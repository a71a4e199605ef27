"""HONK! for a review: each turn is played out to the end on many guesses at the heap."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from rules.contract import Critic
from rules.honk.components import Cards, in_order, without
from rules.honk.computer import Turn, shortlist
from rules.honk.gaggle import Goose, around
from rules.honk.lookahead import Guess, guess_buried, hiding_places
from rules.honk.model import Discard, Feed, Move, Options, State, Take, View
from rules.honk.scoring import expected_scores
from rules.search import race

_HEATS = ((12, 16), (3, 32), (1, 64))


class HonkCritic(Critic[State, View, Move, Options]):
    notable = 2.5

    def in_mid_turn(self, view: View) -> bool:
        return view.turn is not None and view.players[view.turn].excess > 0

    def lead(self, view: View) -> float:
        assert view.seat is not None
        scores = expected_scores(view)
        return scores.pop(view.seat) - max(scores)

    def weigh(
        self, view: View, played: tuple[Move, ...], rng: Random
    ) -> dict[tuple[Move, ...], list[float]]:
        seat = view.seat
        assert seat is not None
        own = _turn(view, view.players[seat].hand, played)
        others = [turn for turn in shortlist(view) if turn[1:] != own[1:]]

        def guess() -> Callable[[Turn], float]:
            heap = Guess(view, rng)
            return lambda turn: heap.lead_after(seat, turn.hand, turn.goose)

        return {turn.moves: worths for turn, worths in race(own, others, guess, _HEATS).items()}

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


def _turn(view: View, hand: Cards, moves: tuple[Move, ...]) -> Turn:
    goose = None
    for move in moves:
        match move:
            case Feed(column, row):
                goose = next(g for g in view.gaggle.free if (g.column, g.row) == (column, row))
                hand = without(hand, view.cost(goose))
            case Take(cards):
                hand = in_order(hand + cards)
            case Discard(cards):
                hand = without(hand, cards)
    return Turn(moves, hand, goose)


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
