"""Which cells bear a numeral. Walls and colour show the levels, and a few numerals confirm them."""

from collections.abc import Collection, Iterator

from render.alveola.comb import WAX
from rules.alveola.hive import Hive
from rules.alveola.tiles import Cell, neighbour, neighbours

_IN_FRONT = range(3)
_LOWEST_SUMMIT = 3


def numbered(hive: Hive, taken: Collection[Cell]) -> set[Cell]:
    """One free cell of each raised terrace, and every cell of a summit.

    A summit is the hive's highest level, from the third up, and any too high for its own colour.
    """

    def hidden(cell: Cell) -> tuple[int, bool, Cell]:
        before = [neighbour(cell, direction) for direction in _IN_FRONT]
        cover = [other in taken or hive.level(other) > hive.level(cell) for other in before]
        return sum(cover) + 2 * cover[1], hive.tops[cell].full, cell

    highest = max(top.level for top in hive.tops.values())
    cells, summit = set(), min(max(highest, _LOWEST_SUMMIT), len(WAX))
    for level, terrace in _raised_terraces(hive):
        if level >= summit:
            cells |= terrace
        elif free := terrace.difference(taken):
            cells.add(min(free, key=hidden))
    return cells


def _raised_terraces(hive: Hive) -> Iterator[tuple[int, set[Cell]]]:
    """Each group of neighbouring cells on one level above the first."""
    left = {cell: top.level for cell, top in hive.tops.items() if top.level > 1}
    while left:
        start, level = left.popitem()
        terrace = [start]
        for cell in terrace:
            for other in neighbours(cell):
                if left.get(other) == level:
                    del left[other]
                    terrace.append(other)
        yield level, set(terrace)
