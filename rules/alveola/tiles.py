"""Cells, and the tiles of three that cover them."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

Cell: TypeAlias = tuple[int, int]
"""Axial coordinates. The table has no edge."""

DIRECTIONS: tuple[Cell, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""The steps to a cell's neighbours, clockwise."""


class Shape(StrEnum):
    STRAIGHT = "straight"
    BENT = "bent"
    TRIANGLE = "triangle"


SPREAD = {Shape.STRAIGHT: 3, Shape.BENT: 2, Shape.TRIANGLE: 1}
"""Seen from a tile's middle, how many sixths of a turn its last end lies beyond its first."""


class Tile(Struct, frozen=True, array_like=True):
    shape: Shape
    pattern: str
    """End, middle, end: F for a cell full of honey, E for an empty one."""
    icon: int = 0
    """The cell with a hornet icon, counted from 1, or 0 for none."""

    @property
    def directions(self) -> range:
        """The ways that its first end can point, leaving out those that look the same."""
        alike = self.pattern[0] == self.pattern[2] and self.icon in (0, 2)
        return range(3 if self.shape is Shape.STRAIGHT and alike else 6)

    def cells(self, middle: Cell, direction: int) -> tuple[Cell, Cell, Cell]:
        """What it covers when its first end points in `direction`."""
        last = direction + SPREAD[self.shape]
        return neighbour(middle, direction), middle, neighbour(middle, last)


class Laid(Struct, frozen=True, array_like=True):
    """A tile in the hive."""

    tile: Tile
    cells: tuple[Cell, Cell, Cell]
    level: int

    @property
    def full_cells(self) -> list[Cell]:
        faces = zip(self.cells, self.tile.pattern, strict=True)
        return [cell for cell, face in faces if face == "F"]

    @property
    def honey(self) -> int:
        """What laying it earns: above the ground, each of its empty cells covers a full one."""
        return self.tile.pattern.count("E") if self.level > 1 else 0


class Top(Struct, frozen=True):
    """The uppermost cell of a stack."""

    level: int
    full: bool
    icon: bool
    tile: int
    """Which of the hive's tiles it belongs to."""


def neighbour(cell: Cell, direction: int) -> Cell:
    q, r = DIRECTIONS[direction % 6]
    return cell[0] + q, cell[1] + r


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + q, cell[1] + r) for q, r in DIRECTIONS]


def distance(one: Cell, other: Cell) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))
