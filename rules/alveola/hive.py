"""The hive: the tiles that have been laid, and what can be seen of them from above."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from rules.alveola.grid import MARGIN, Grid
from rules.alveola.tiles import Cell, Laid, Shape, Tile, Top, neighbours

_ROOM_TO_GROW = 3
"""Spare cells round a grid's margin, so that one frame serves for many tiles."""


class Hive(Struct, frozen=True, cache_hash=True, dict=True):
    tiles: tuple[Laid, ...]
    """In the order in which they were laid."""

    @cached_property
    def tops(self) -> dict[Cell, Top]:
        tops: dict[Cell, Top] = {}
        for index, laid in enumerate(self.tiles):
            _cover(tops, laid, index)
        return tops

    @cached_property
    def grid(self) -> Grid:
        return Grid.of(self.tops, MARGIN + _ROOM_TO_GROW)

    @cached_property
    def border(self) -> set[Cell]:
        """The bare cells beside it."""
        return {near for cell in self.tops for near in neighbours(cell)} - self.tops.keys()

    @cached_property
    def _on_ground(self) -> dict[Shape, list[list[Cell]]]:
        """A cache for `middles_on_ground`. On the ground, only a tile's shape matters."""
        return {}

    def level(self, cell: Cell) -> int:
        """The height of a cell's stack: 0 on the bare table."""
        return self.tops[cell].level if cell in self.tops else 0

    def middles_on_ground(self, tile: Tile) -> list[list[Cell]]:
        """For each of a tile's directions, where its middle can go on the ground."""
        if tile.shape not in self._on_ground:
            masks = self.grid.enlargements(tile.shape)
            listed = {mask: self.grid.frame.cells(mask) for mask in set(masks)}
            self._on_ground[tile.shape] = [listed[mask] for mask in masks]
        return self._on_ground[tile.shape][: len(tile.directions)]

    def enlargements(self, tile: Tile) -> list[tuple[Cell, int]]:
        """Each place for a tile on the ground: its middle, and its direction."""
        found = enumerate(self.middles_on_ground(tile))
        return [(middle, direction) for direction, middles in found for middle in middles]

    def raises(self, tile: Tile, pieces: Iterable[Cell]) -> list[tuple[Cell, int]]:
        """Each place for a tile on top of the hive: its middle, and its direction."""
        frame = self.grid.frame
        found = enumerate(self.grid.raises(tile, frame.mask(pieces)))
        return [
            (cell, direction) for direction, mask in found if mask for cell in frame.cells(mask)
        ]

    def laying(self, tile: Tile, middle: Cell, direction: int) -> Laid:
        return Laid(tile, tile.cells(middle, direction), self.level(middle) + 1)

    def with_tile(self, laid: Laid) -> "Hive":
        """The hive with one more tile, whose tops and grid are updated rather than rebuilt."""
        hive, frame = Hive((*self.tiles, laid)), self.grid.frame
        known = vars(hive)  # where cached_property looks first
        known["tops"] = self.tops.copy()
        _cover(hive.tops, laid, len(self.tiles))
        if all(map(frame.has_room_round, laid.cells)):
            numbers = [frame.number(cell) for cell in laid.cells]
            known["grid"] = self.grid.with_tile(laid.tile, numbers, laid.level)
        return hive


def _cover(tops: dict[Cell, Top], laid: Laid, index: int) -> None:
    tile = laid.tile
    for part, cell in enumerate(laid.cells):
        tops[cell] = Top(laid.level, tile.pattern[part] == "F", tile.icon == part + 1, index)
