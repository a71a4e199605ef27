"""Quick imagined endings of a game, for the hard computer.

Speed matters more here than exactness: stacks never run out, an unseen golden egg is worth the
average, and everyone works toward the goose that tempts them most. A goose tempts less by what
feeding it would hand to the next player, and is left alone while that is more than it brings.
"""

from functools import lru_cache
from itertools import product
from math import inf
from random import Random

from msgspec.structs import replace

from rules.contract import Seat
from rules.honk.components import FOODS, GEESE_PER_SPECIES, HAND_LIMIT, Cards, in_order, without
from rules.honk.gaggle import COLUMNS, Gaggle, Goose, around, cells_under, square
from rules.honk.model import View
from rules.honk.scoring import expected_scores

PATIENCE = 3
"""After so many rounds with no goose fed, a computer stops waiting for others to go first."""
_RIVALS_PATIENCE = PATIENCE + 1
"""A person may wait longer, so a computer does not count on outlasting one."""

# How much a goose tempts, by the turns of taking food that it still needs.
_NEARNESS = (1.0, 0.3, 0.15, 0.08, 0.04)
# Players' tastes differ at random by this much, so that no one line of play is relied on.
_WHIM = 0.5


class Hand:
    """A hand, with what it can do worked out once."""

    def __init__(self, cards: Cards, costs: tuple[Cards, ...]) -> None:
        self._cards, self._costs = cards, costs
        self._missing = [without(cost, cards) for cost in costs]
        self.affords = [not missing for missing in self._missing]
        self.nearness = [_NEARNESS[turns_to_take(missing)] for missing in self._missing]
        self._paid: dict[int, Hand] = {}
        self._stocked: dict[tuple[int, int], Hand] = {}

    def paying(self, species: int) -> "Hand":
        if species not in self._paid:
            self._paid[species] = _hand(without(self._cards, self._costs[species]), self._costs)
        return self._paid[species]

    def stocking(self, first: int, second: int) -> "Hand":
        """After taking food for one species, and with any spare card for a second."""
        aims = first, second
        if aims not in self._stocked:
            scarce = sorted(FOODS, key=self._cards.count)
            wanted = dict.fromkeys((*self._missing[first], *self._missing[second], *scarce))
            cards = (*self._cards, *list(wanted)[:2])
            spare = sorted(without(cards, self._costs[first]), key=cards.count, reverse=True)
            kept = without(cards, tuple(spare[: max(0, len(cards) - HAND_LIMIT)]))
            self._stocked[aims] = _hand(in_order(kept), self._costs)
        return self._stocked[aims]


@lru_cache(maxsize=4096)
def _hand(cards: Cards, costs: tuple[Cards, ...]) -> Hand:
    return Hand(cards, costs)


def turns_to_take(cards: Cards) -> int:
    """Two cards a turn, but never two of one colour."""
    return max(((len(cards) + 1) // 2, *map(cards.count, cards)))


def guess_buried(view: View, rng: Random) -> list[Goose]:
    """Geese that nobody has seen, in places where they could lie out of sight."""
    shown = view.gaggle.geese
    unseen = [
        kind
        for kind in range(len(view.components.species))
        for _ in range(GEESE_PER_SPECIES - sum(p.collection[kind] for p in view.players))
    ]
    for goose in shown:
        unseen.remove(goose.species)
    places = hiding_places(view.gaggle)
    return [replace(rng.choice(places), species=kind) for kind in rng.sample(unseen, view.buried)]


@lru_cache(maxsize=8)
def hiding_places(gaggle: Gaggle) -> list[Goose]:
    places = []
    for layer in range(max(goose.layer for goose in gaggle.geese)):
        roof = cells_under(goose for goose in gaggle.geese if goose.layer > layer)
        taken = cells_under(goose for goose in gaggle.geese if goose.layer == layer)
        for row, column in product(range(gaggle.rows - 1), range(COLUMNS - 1)):
            if not square(column, row) & (taken | ~roof):
                places.append(Goose(layer, row, column, species=0))
    return places


class Guess:
    """One way that the hidden things might be. Geese go by index, and sets of them by bits."""

    def __init__(self, view: View, rng: Random) -> None:
        self._view = view
        self._costs = tuple(species.cost for species in view.components.species)
        self._geese = geese = [*view.gaggle.geese, *guess_buried(view, rng)]
        self._species = [goose.species for goose in geese]
        cells = [goose.cells for goose in geese]
        self._over = [0] * len(geese)
        self._under: list[list[int]] = [[] for _ in geese]
        for upper, lower in product(range(len(geese)), repeat=2):
            if cells[upper] & cells[lower] and geese[upper].layer > geese[lower].layer:
                self._over[lower] |= 1 << upper
                self._under[upper].append(lower)
        # For each goose and each golden egg under it, the other geese over that egg.
        self._eggs: list[list[int]] = [[] for _ in geese]
        for egg in map(around, view.gaggle.eggs):
            sitters = [index for index in range(len(view.gaggle.geese)) if cells[index] & egg]
            for index in sitters:
                self._eggs[index].append(sum(1 << other for other in sitters if other != index))
        # For each goose, those in sight that its going may free, or leave alone on a golden egg.
        self._opens = [
            [
                other
                for other in range(len(view.gaggle.geese))
                if other in lower or any(sitters >> other & 1 for sitters in eggs)
            ]
            for lower, eggs in zip(self._under, self._eggs, strict=True)
        ]
        self._golden = view.components.average_golden_egg
        self._scores = expected_scores(view)
        self._hands = [_hand(player.hand, self._costs) for player in view.players]
        self._tastes = [[1 + _WHIM * rng.random() for _ in geese] for _ in view.players]

    def lead_after(self, seat: Seat, cards: Cards, goose: Goose | None) -> float:
        """A seat's final lead if it ends this turn with these cards, having fed this goose."""
        species, golden = self._species, self._golden
        scores, hands = self._scores[:], self._hands[:]
        collections = [list(player.collection) for player in self._view.players]
        hands[seat] = _hand(cards, self._costs)
        left = (1 << len(species)) - 1
        free = [index for index, over in enumerate(self._over) if not over]
        gold = [golden * eggs.count(0) for eggs in self._eggs]
        turn, fed = seat, self._geese.index(goose) if goose else None
        seats, hungry = len(hands), self._view.hungry_turns
        under, over, eggs, opens = self._under, self._over, self._eggs, self._opens

        def gift(index: int, rival: Seat) -> float:
            """The most that feeding this goose would newly put within a rival's reach."""
            rest, affords, most = left ^ 1 << index, hands[rival].affords, 0.0
            for other in opens[index]:
                if affords[species[other]] and rest >> other & 1 and not over[other] & rest:
                    points = collections[rival][species[other]] + 1 + gold[other]
                    for sitters in eggs[index]:
                        if sitters & rest == 1 << other:
                            points += golden
                    most = max(most, points)
            return most

        # One flat loop, since nearly all of hard's time is spent here.
        while True:
            hungry += 1
            if fed is not None:
                collections[turn][species[fed]] += 1
                scores[turn] += collections[turn][species[fed]] + gold[fed]
                left ^= 1 << fed
                if not left:
                    break
                free.remove(fed)
                free += [lower for lower in under[fed] if not over[lower] & left]
                for others in eggs[fed]:
                    if (sitters := others & left).bit_count() == 1:
                        gold[sitters.bit_length() - 1] += golden
                fed, hungry = None, 0

            turn = (turn + 1) % seats
            hand, collection, taste = hands[turn], collections[turn], self._tastes[turn]
            affords, nearness = hand.affords, hand.nearness
            first = second = free[0]
            most = next_most = 0.0
            most_net = -inf
            for index in free:
                kind = species[index]
                appeal = (collection[kind] + 1 + gold[index]) * nearness[kind] * taste[index]
                if appeal > most:
                    first, second, most, next_most = index, first, appeal, most
                elif appeal > next_most:
                    second, next_most = index, appeal
                if affords[kind] and (net := appeal - gift(index, (turn + 1) % seats)) > most_net:
                    fed, most_net = index, net
            # A goose that is out of reach and tempts more is worth taking food for.
            wanted = 0 if affords[species[first]] else most
            patience = PATIENCE if turn == seat else _RIVALS_PATIENCE
            if fed is not None and (most_net >= wanted or hungry >= patience * seats):
                hands[turn] = hand.paying(species[fed])
            else:
                fed, hands[turn] = None, hand.stocking(species[first], species[second])
        own = scores.pop(seat)
        return own - (max(scores) + sum(scores) / len(scores)) / 2
