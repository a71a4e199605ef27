"""The hive: the tiles that have been laid, and what can be seen of them from above."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter

from msgspec import Struct

from rules.alveola.grid import Grid
from rules.alveola.tiles import Cell, Laid, Shape, Tile, Top, neighbours


class Hive(Struct, frozen=True, dict=True):
    tiles: tuple[Laid, ...]
    """In the order in which they were laid."""

    @cached_property
    def tops(self) -> dict[Cell, Top]:
        return {
            cell: Top(laid.level, laid.tile.pattern[part] == "F", laid.tile.icon == part + 1, index)
            for index, laid in enumerate(self.tiles)
            for part, cell in enumerate(laid.cells)
        }

    @cached_property
    def grid(self) -> Grid:
        return Grid.of(self.tops)

    @cached_property
    def border(self) -> set[Cell]:
        """The bare cells beside it."""
        return {near for cell in self.tops for near in neighbours(cell)} - self.tops.keys()

    @cached_property
    def _on_ground(self) -> dict[Shape, list[tuple[Cell, int]]]:
        """The places found so far. On the ground, only a tile's shape matters."""
        return {}

    def level(self, cell: Cell) -> int:
        """The height of a cell's stack: 0 on the bare table."""
        return self.tops[cell].level if cell in self.tops else 0

    def enlargements(self, tile: Tile) -> list[tuple[Cell, int]]:
        """Each place for a tile on the ground: its middle, and its direction."""
        if tile.shape not in self._on_ground:
            self._on_ground[tile.shape] = self._listed(self.grid.enlargements(tile.shape))
        places = self._on_ground[tile.shape]
        return places[: bisect_left(places, len(tile.directions), key=itemgetter(1))]

    def raises(self, tile: Tile, pieces: Iterable[Cell]) -> list[tuple[Cell, int]]:
        """Each place for a tile on top of the hive: its middle, and its direction."""
        return self._listed(self.grid.raises(tile, self.grid.frame.mask(pieces)))

    def laying(self, tile: Tile, middle: Cell, direction: int) -> Laid:
        return Laid(tile, tile.cells(middle, direction), self.level(middle) + 1)

    def _listed(self, middles: list[int]) -> list[tuple[Cell, int]]:
        cells = self.grid.frame.cells
        return [
            (cell, direction)
            for direction, found in enumerate(middles)
            if found
            for cell in cells(found)
        ]
