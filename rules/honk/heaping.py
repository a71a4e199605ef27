"""Heaping the geese up at the start of a game. All of this is house rules."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from msgspec.structs import replace

from rules.chance import Chance
from rules.honk.gaggle import (
    COLUMNS,
    Gaggle,
    Goose,
    Point,
    around,
    cells_under,
    neighbours,
    square,
    survey,
)

# By the number of geese: the ground's rows, and how many geese lie on the ground itself.
_GROUND = {16: (6, 8), 24: (7, 11), 32: (8, 14)}
_FREE_AT_FIRST = range(3, 7)
_FEWEST_LAYERS = 3


def heap_up(species: Sequence[int], eggs: int, chance: Chance) -> tuple[Gaggle, tuple[Goose, ...]]:
    """A random heap of these geese over so many golden eggs: what shows, and what is buried."""
    rows, on_ground = _GROUND[len(species)]
    while True:
        geese = _stack(species, rows, on_ground, chance)
        if len(geese) < len(species) or geese[-1].layer + 1 < _FEWEST_LAYERS:
            continue
        gaggle, buried = survey(rows, geese, ())
        if len(gaggle.free) not in _FREE_AT_FIRST:
            continue
        nests = sorted(chance.shuffled(_nests(gaggle, buried))[:eggs])
        if len(nests) == eggs and any(_geese_over(nest, geese) > 1 for nest in nests):
            return replace(gaggle, eggs=tuple(nests)), buried


def _stack(species: Sequence[int], rows: int, on_ground: int, chance: Chance) -> list[Goose]:
    """Lay geese layer by layer until all are down or none will fit."""
    spots = _spots(rows)
    geese: list[Goose] = []
    middle = square(COLUMNS // 2 - 1, rows // 2 - 1)
    squares, layer = _ground_layer(list(spots), middle, on_ground, chance), 0
    while squares and len(geese) < len(species):
        laid = zip(squares, species[len(geese) :], strict=False)
        geese += [Goose(layer, *spots[cells], kind) for cells, kind in laid]
        squares, layer = _next_layer(list(spots), squares, chance), layer + 1
    return geese


@cache
def _spots(rows: int) -> dict[int, tuple[int, int]]:
    """Each square that a goose could lie on, with its row and column."""
    return {square(c, r): (r, c) for r, c in product(range(rows - 1), range(COLUMNS - 1))}


def _ground_layer(spots: list[int], middle: int, count: int, chance: Chance) -> list[int]:
    """Geese that huddle round the middle: each lies beside one before it, where it can."""
    spots = chance.shuffled(spots)
    layer: list[int] = []
    beside = middle
    while spots and len(layer) < count:
        laid = next((spot for spot in spots if spot & beside), spots[0])
        layer.append(laid)
        beside |= neighbours(laid)
        spots = [spot for spot in spots if not spot & laid]
    return layer


def _next_layer(spots: list[int], below: list[int], chance: Chance) -> list[int]:
    """Geese that each rest on three cells or more, and straddle the geese below."""
    floor = sum(below)
    spots = chance.shuffled(s for s in spots if (s & floor).bit_count() >= 3 and s not in below)
    layer = []
    taken = 0
    for spot in spots:
        if not spot & taken:
            layer.append(spot)
            taken |= spot
    return layer


def _nests(gaggle: Gaggle, buried: Sequence[Goose]) -> list[Point]:
    """Where an egg would be partly covered and partly in sight, and tell of no buried goose."""
    heap, secret = cells_under(gaggle.geese), cells_under(buried)
    return [
        point
        for point in product(range(COLUMNS + 1), range(gaggle.rows + 1))
        if (around(point) & heap).bit_count() in (1, 2) and not around(point) & secret
    ]


def _geese_over(egg: Point, geese: Sequence[Goose]) -> int:
    return sum(bool(goose.cells & around(egg)) for goose in geese)
