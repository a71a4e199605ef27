"""Where tiles fit, worked out for all cells at once on bitboards.

A set of cells is an int with a bit for each. The frame that numbers the bits is fitted round
the hive, so the ints stay short and the table still has no edge.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product

from msgspec import Struct

from rules.alveola.tiles import DIRECTIONS, SPREAD, Cell, Shape, Tile, Top, neighbours

MARGIN = 4
"""A new tile reaches three cells beyond the hive, and its neighbours one more."""


def bits(cells: int) -> Iterator[int]:
    """The numbers of the bits that are set, lowest first."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


@cache
def _rim(shape: Shape, direction: int, stride: int) -> tuple[int, ...]:
    """The steps from a tile's middle to each cell that touches the tile."""
    own = Tile(shape, "").cells((0, 0), direction)
    around = {cell for part in own for cell in neighbours(part)}.difference(own)
    return tuple(q * stride + r for q, r in around)


class Frame(Struct, frozen=True, dict=True):
    """Gives each cell in and round the hive the number of a bit."""

    corner: Cell
    columns: int
    stride: int
    steps: tuple[int, ...]
    """What each of DIRECTIONS adds to a number, twice over so that a turn need not wrap."""

    @classmethod
    def around(cls, cells: Iterable[Cell], margin: int) -> "Frame":
        qs, rs = zip(*cells, strict=True)
        left, top = min(qs) - margin, min(rs) - margin
        columns, stride = max(qs) + margin + 1 - left, max(rs) + margin + 1 - top
        steps = tuple(q * stride + r for q, r in DIRECTIONS)
        return cls((left, top), columns, stride, steps * 2)

    @cached_property
    def _every_cell(self) -> list[Cell]:
        """The cell for each number. Looking one up is quicker than dividing."""
        left, top = self.corner
        return [*product(range(left, left + self.columns), range(top, top + self.stride))]

    def has_room_round(self, cell: Cell) -> bool:
        """Whether the hive can grow to this cell and still have its margin."""
        q, r = cell[0] - self.corner[0], cell[1] - self.corner[1]
        return MARGIN <= q < self.columns - MARGIN and MARGIN <= r < self.stride - MARGIN

    def number(self, cell: Cell) -> int:
        return (cell[0] - self.corner[0]) * self.stride + cell[1] - self.corner[1]

    def cell(self, number: int) -> Cell:
        q, r = divmod(number, self.stride)
        return q + self.corner[0], r + self.corner[1]

    def cells(self, mask: int) -> list[Cell]:
        """The cells of a set, the highest number first."""
        every_cell, found = self._every_cell, []
        while mask:
            number = mask.bit_length() - 1
            mask ^= 1 << number
            found.append(every_cell[number])
        return found

    def mask(self, cells: Iterable[Cell]) -> int:
        (left, top), stride, mask = self.corner, self.stride, 0
        for q, r in cells:
            mask |= 1 << (q - left) * stride + r - top
        return mask

    def towards(self, cells: int) -> list[int]:
        """For each of `steps`, the cells from which it leads into `cells`."""
        a, b, c = self.stride, 1, self.stride - 1
        return [cells >> a, cells >> b, cells << c, cells << a, cells << b, cells >> c] * 2

    def beside(self, cells: int) -> int:
        """Every cell with a neighbour among `cells`."""
        a, b, c = 1, self.stride - 1, self.stride
        return cells << a | cells >> a | cells << b | cells >> b | cells << c | cells >> c


class Grid(Struct, frozen=True, dict=True):
    """The hive seen from above."""

    frame: Frame
    levels: tuple[int, ...]
    """The cells whose top is at level 1, at level 2, and so on."""
    built: int
    full: int
    icons: int

    @classmethod
    def of(cls, tops: Mapping[Cell, Top], margin: int) -> "Grid":
        frame = Frame.around(tops, margin)
        levels = [0] * max(top.level for top in tops.values())
        full = icons = 0
        for cell, top in tops.items():
            bit = 1 << frame.number(cell)
            levels[top.level - 1] |= bit
            if top.full:
                full |= bit
            if top.icon:
                icons |= bit
        return cls(frame, tuple(levels), sum(levels), full, icons)

    def with_tile(self, tile: Tile, numbers: Sequence[int], level: int) -> "Grid":
        first, middle, last = 1 << numbers[0], 1 << numbers[1], 1 << numbers[2]
        covered = first | middle | last
        levels = [*self.levels, 0] if level > len(self.levels) else [*self.levels]
        levels[level - 1] |= covered
        if level > 1:
            levels[level - 2] ^= covered
        a, b, c = tuple(tile.pattern)
        honey = (a == "F" and first) | (b == "F" and middle) | (c == "F" and last)
        icon = 1 << numbers[tile.icon - 1] if tile.icon else 0
        full, icons = self.full & ~covered | honey, self.icons & ~covered | icon
        return Grid(self.frame, tuple(levels), self.built | covered, full, icons)

    def level(self, number: int) -> int:
        """The height of a cell's stack: 0 on the bare table."""
        for level, cells in enumerate(self.levels, 1):
            if cells >> number & 1:
                return level
        return 0

    def enlargements(self, shape: Shape) -> list[int]:
        """For each direction, where the middle of a tile can go on the ground."""
        frame, built, spread = self.frame, self.built, SPREAD[shape]
        near, low = frame.beside(built), frame.beside(self.levels[0])
        to_built, to_near, to_low = frame.towards(built), frame.towards(near), frame.towards(low)
        proper, snug, touching = [], [], []
        # Turned half round, a straight tile covers the same cells.
        repeats = 2 if shape is Shape.STRAIGHT else 1
        for first in range(6 // repeats):
            last = first + spread
            free = ~(built | to_built[first] | to_built[last])
            once = twice = 0
            for step in _rim(shape, first, frame.stride):
                touched = built >> step if step > 0 else built << -step
                twice |= once & touched
                once |= touched
            a, b = to_near[first], to_near[last]
            fits = free & twice & (a & b | near & (a | b))
            proper.append(fits & (low | to_low[first] | to_low[last]))
            snug.append(fits)
            touching.append(free & once)
        return (proper if any(proper) else snug if any(snug) else touching) * repeats

    def raises(self, tile: Tile, pieces: int) -> list[int]:
        """For each direction, where the middle of a tile can go on top of the hive."""
        spread, flush = SPREAD[tile.shape], self._flush
        under = {"E": self.full & ~pieces, "F": self.built & ~(self.full | pieces)}
        first, middle, last = map(under.__getitem__, tile.pattern)
        to_first, to_last = self.frame.towards(first), self.frame.towards(last)
        return [
            middle & to_first[way] & flush[way] & to_last[way + spread] & flush[way + spread]
            for way in tile.directions
        ]

    @cached_property
    def _flush(self) -> list[int]:
        """For each of the frame's steps, the cells from which it stays on one level."""
        a, b, c = self.frame.stride, 1, self.frame.stride - 1
        by_a = by_b = by_c = 0
        for cells in self.levels:
            by_a |= cells & cells >> a
            by_b |= cells & cells >> b
            by_c |= cells & cells << c
        return [by_a, by_b, by_c, by_a << a, by_b << b, by_c >> c] * 2
