"""What is in the box, and the checks on the file that lists it."""

from enum import StrEnum
from functools import cache, lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rules.alveola.tiles import SPREAD, Cell, Laid, Shape, Tile, neighbours
from rules.components import components_file, read_components

WORKERS = 4
HORNETS = 2
PILES = 12
PILE_HEIGHT = 4


class Power(StrEnum):
    FOURTH = "fourth"
    PREVIOUS = "previous"
    LOOK = "look"
    WORKER = "worker"
    HORNET = "hornet"
    THEFT = "theft"
    HONEY = "honey"
    CHOICE = "choice"
    REPLAY = "replay"


POWERS_BY_COST = {
    1: (Power.FOURTH, Power.PREVIOUS, Power.LOOK),
    2: (Power.WORKER, Power.HORNET, Power.THEFT),
    3: (Power.HONEY, Power.CHOICE, Power.REPLAY),
}
COST = {power: cost for cost, powers in POWERS_BY_COST.items() for power in powers}

Icon = Annotated[int, Meta(ge=0, le=3)]


def _check_pattern(entry: "TileEntry | StartingTile") -> None:
    """Small letters become capitals."""
    force_setattr(entry, "pattern", pattern := entry.pattern.upper())
    if len(pattern) != 3 or set(pattern) != {"F", "E"}:
        raise ValueError(f"the pattern {pattern!r} must be three letters, with both F and E")


class TileEntry(Struct, frozen=True, forbid_unknown_fields=True):
    shape: Shape
    pattern: str
    copies: Annotated[int, Meta(ge=1, le=PILES * PILE_HEIGHT)]
    icon: Icon = 0

    def __post_init__(self) -> None:
        _check_pattern(self)


class StartingTile(Struct, frozen=True, forbid_unknown_fields=True):
    players: Annotated[int, Meta(ge=2, le=4)]
    cells: tuple[Cell, Cell, Cell]
    pattern: str
    icon: Icon = 0

    def __post_init__(self) -> None:
        _check_pattern(self)
        first, middle, last = self.cells
        if first == last or not {first, last} <= set(neighbours(middle)):
            raise ValueError("the first and last cells must be two neighbours of the middle one")

    def laid(self) -> Laid:
        first, middle, last = self.cells
        spread = (neighbours(middle).index(last) - neighbours(middle).index(first)) % 6
        shape = next(shape for shape in Shape if SPREAD[shape] in (spread, 6 - spread))
        if spread == SPREAD[shape]:
            return Laid(Tile(shape, self.pattern, self.icon), self.cells, 1)
        # Its cells were listed anticlockwise, so it is read from the other end.
        backwards = Tile(shape, self.pattern[::-1], self.icon and 4 - self.icon)
        return Laid(backwards, (last, middle, first), 1)


class Components(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    ring: Annotated[tuple[Shape, ...], Meta(min_length=PILES, max_length=PILES)]
    introductory_powers: tuple[Power, Power, Power]
    tiles: tuple[TileEntry, ...]
    starting_tiles: tuple[StartingTile, ...]

    def __post_init__(self) -> None:
        _check(self)

    def of_shape(self, shape: Shape) -> list[Tile]:
        return [
            Tile(shape, entry.pattern, entry.icon)
            for entry in self.tiles
            if entry.shape is shape
            for _ in range(entry.copies)
        ]

    def start_for(self, players: int) -> tuple[Laid, ...]:
        return tuple(entry.laid() for entry in self.starting_tiles if entry.players <= players)


@lru_cache(maxsize=8)
def _check(box: Components) -> None:
    """The result is cached, because every stored game brings its components along."""
    for shape in Shape:
        have, need = len(box.of_shape(shape)), box.ring.count(shape) * PILE_HEIGHT
        if have != need:
            raise ValueError(f"`tiles` has {have} {shape} tiles, but `ring` needs {need}")
    if [COST[power] for power in box.introductory_powers] != [*POWERS_BY_COST]:
        raise ValueError("`introductory_powers` must cost 1, 2 and 3 flowers, in that order")
    if [entry.players for entry in box.starting_tiles if entry.icon] != [2] * HORNETS:
        raise ValueError("`starting_tiles` must have two icons, both used from 2 players")
    for players in (2, 3, 4):
        _check_side_by_side(box.start_for(players))


def _check_side_by_side(tiles: tuple[Laid, ...]) -> None:
    taken = set(tiles[0].cells)
    for laid in tiles[1:]:
        touches = any(taken.intersection(neighbours(cell)) for cell in laid.cells)
        if taken.intersection(laid.cells) or not touches:
            where = [list(cell) for cell in laid.cells]
            raise ValueError(f"`starting_tiles`: {where} must lie beside the tiles before it")
        taken.update(laid.cells)


@cache
def components() -> Components:
    return read_components(components_file(__package__), Components)
