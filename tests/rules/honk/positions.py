"""Positions laid out by hand, and the secrets of any position redrawn."""

from collections import Counter

from msgspec.structs import replace

from rules.honk.components import Food, components, in_order
from rules.honk.gaggle import Goose, survey
from rules.honk.model import Player, State

BARNACLE, CANADA, GREYLAG, SNOW, BRENT, EMPEROR, PINK_FOOTED, EGYPTIAN = range(8)


def cards(initials):
    """As in "rrb" for red, red and blue."""
    return in_order(next(food for food in Food if food[0] == letter) for letter in initials)


def goose(species, column, row=0, layer=0):
    return Goose(layer=layer, row=row, column=column, species=species)


def player(hand="", *collected, golden_eggs=0):
    return Player(cards(hand), tuple(collected.count(kind) for kind in range(8)), golden_eggs)


def position(geese, *players, eggs=None, **fields):
    """Seat 0 is to play. `eggs` gives each golden egg's value by where it lies."""
    eggs = eggs or {}
    players = (*players, player(), player())[: max(2, len(players))]
    gaggle, buried = survey(6, geese, tuple(eggs))
    won = ((),) * len(players)
    state = State(components(), "", gaggle, buried, tuple(eggs.values()), players, won, turn=0)
    return replace(state, **fields)


def with_other_secrets(state, seat, rng):
    """Redraw the buried geese and the unseen golden eggs from all that could be in the box."""
    seen = Counter(shown.species for shown in state.gaggle.geese)
    for owner in state.players:
        seen.update(dict(enumerate(owner.collection)))
    geese = [kind for kind in range(8) for _ in range(4 - seen[kind])]
    rng.shuffle(geese)

    known = range(len(state.players)) if state.turn is None else [] if seat is None else [seat]
    values = list(state.components.golden_eggs)
    for owner in known:
        for value in state.won_values[owner]:
            values.remove(value)
    rng.shuffle(values)

    return replace(
        state,
        seed=str(rng.random()),
        buried=tuple(replace(hidden, species=geese.pop()) for hidden in state.buried),
        lying_values=tuple(values.pop() for _ in state.lying_values),
        won_values=tuple(
            won if owner in known else tuple(values.pop() for _ in won)
            for owner, won in enumerate(state.won_values)
        ),
    )
