"""The heap's geometry, which decides what is free, what shows and what is buried.

The ground is a grid of cells. A goose lies on a square of four cells, and a golden egg on the
point where four cells meet. A set of cells is an integer with one bit for each.
"""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

COLUMNS = 10
# A spare cell all round, for the eggs that stick out at the edge.
_STRIDE = COLUMNS + 2
_SQUARE = 0b11 | 0b11 << _STRIDE

Point: TypeAlias = tuple[int, int]
"""A column and a row: a cell, or the point at its top left corner."""


def cell(column: int, row: int) -> int:
    return 1 << (row + 1) * _STRIDE + column + 1


def square(column: int, row: int) -> int:
    """The four cells of a goose with this top left corner."""
    return _SQUARE << (row + 1) * _STRIDE + column + 1


def around(point: Point) -> int:
    """The four cells of a golden egg."""
    return square(point[0] - 1, point[1] - 1)


def neighbours(cells: int) -> int:
    """The cells that share a side with one of these."""
    return cells << 1 | cells >> 1 | cells << _STRIDE | cells >> _STRIDE


class Goose(Struct, frozen=True, array_like=True, order=True, gc=False):
    """Geese sort from the ground up, and then as one reads."""

    layer: int
    row: int
    column: int
    species: int
    """An index into the components' list of species."""

    @property
    def cells(self) -> int:
        return square(self.column, self.row)


def cells_under(geese: Iterable[Goose]) -> int:
    cells = 0
    for goose in geese:
        cells |= goose.cells
    return cells


class Gaggle(Struct, frozen=True, gc=False):
    """All that can be seen of the heap."""

    rows: int
    free: tuple[Goose, ...]
    """The geese with nothing on top, in reading order."""
    covered: tuple[Goose, ...]
    """The geese that are partly hidden, from the ground up."""
    eggs: tuple[Point, ...]
    """Each sticks out from under the heap, and every goose that lies over it shows."""

    @property
    def geese(self) -> tuple[Goose, ...]:
        return self.covered + self.free

    def eggs_freed_by(self, goose: Goose) -> tuple[Point, ...]:
        """The golden eggs that lie under this goose and no other."""
        cells = goose.cells
        near = [egg for egg in self.eggs if around(egg) & cells]
        others = cells_under(other for other in self.geese if other != goose) if near else 0
        return tuple(egg for egg in near if not around(egg) & others)

    def lacking(self, goose: Goose) -> "Gaggle":
        """The heap with a free goose fed, as far as anyone can tell beforehand."""
        freed = self.eggs_freed_by(goose)
        eggs = tuple(egg for egg in self.eggs if egg not in freed)
        return survey(self.rows, (other for other in self.geese if other != goose), eggs)[0]


def survey(
    rows: int, geese: Iterable[Goose], eggs: tuple[Point, ...]
) -> tuple[Gaggle, tuple[Goose, ...]]:
    """Look at a heap from above: what can be seen, and the geese that are wholly buried."""
    free, covered, buried = [], [], []
    above = 0
    for goose in sorted(geese, reverse=True):
        cells = goose.cells
        hidden = cells & above
        if not hidden:
            free.append(goose)
        elif hidden != cells:
            covered.append(goose)
        else:
            buried.append(goose)
        above |= cells
    free.sort(key=lambda goose: (goose.row, goose.column))
    return Gaggle(rows, tuple(free), tuple(covered[::-1]), eggs), tuple(buried[::-1])
