"""A position cut down for search: cells are the numbers of bits, and hidden tiles are guessed."""

from collections import Counter
from functools import cache
from random import Random

from msgspec import Struct

from rules.alveola.components import Power
from rules.alveola.grid import MARGIN, Grid
from rules.alveola.model import Step, View
from rules.alveola.scoring import QUEEN_POINTS, team_of, worker_points
from rules.alveola.tiles import Shape, Tile, distance
from rules.contract import Seat
from rules.tuples import replaced

RISK = (1.0, 0.3, 0.1)
"""The share of a worker's worth that a hornet takes away, by how many cells off it is."""


class Side(Struct, frozen=True):
    """One player's things."""

    supply: int
    workers: tuple[tuple[int, int], ...]
    """Each one's cell and points."""
    eaten: int
    banked: int
    """The points that cannot be lost: honey and the queen."""
    flowers: int


class Setting(Struct, frozen=True):
    """What stays the same throughout a search."""

    piles: tuple[tuple[Tile, ...], ...]
    """From the bottom up."""
    powers: tuple[Power, ...]
    team: tuple[int, ...]
    """The number of each seat's team."""
    risk: dict[int, float]
    """RISK by the difference between two cells' numbers."""


class Sketch(Struct):
    """A sketch is mutable, for speed. Change only one that you have just copied."""

    setting: Setting
    grid: Grid
    sides: tuple[Side, ...]
    hornets: tuple[int, ...]
    heights: tuple[int, ...]
    spoon: int
    hornet_tile: int
    seat: Seat
    number: int
    may_use_power: bool
    crowned: Seat | None
    queen: int | None
    over: bool

    @property
    def pieces(self) -> int:
        mask = 0 if self.queen is None else 1 << self.queen
        for hornet in self.hornets:
            mask |= 1 << hornet
        for side in self.sides:
            for cell, _ in side.workers:
                mask |= 1 << cell
        return mask

    def top(self, pile: int) -> Tile:
        return self.setting.piles[pile][self.heights[pile] - 1]

    def set_side(self, seat: Seat, side: Side) -> None:
        self.sides = replaced(self.sides, seat, side)


def sketch_of(view: View, turns_ahead: int, rng: Random) -> Sketch:
    board, turn = view.board, view.board.turn
    # An enlargement adds at most two cells to the hive's width.
    grid = Grid.of(board.hive.tops, MARGIN + 2 * turns_ahead)
    number = grid.frame.number
    sides = tuple(
        Side(
            player.supply,
            tuple((number(c), worker_points(board.hive.level(c))) for c in player.workers),
            player.eaten,
            player.honey + (QUEEN_POINTS if player.queen else 0),
            player.flowers,
        )
        for player in board.players
    )
    team = tuple(board.teams.index(team_of(board, seat)) for seat in range(len(sides)))
    return Sketch(
        setting=Setting(_guess_piles(view, rng), board.powers, team, _risks(grid.frame.stride)),
        grid=grid,
        sides=sides,
        hornets=tuple(map(number, board.hornets)),
        heights=tuple(pile.height for pile in board.piles),
        spoon=board.spoon,
        hornet_tile=board.hornet_tile,
        seat=turn.seat,
        number=turn.number,
        may_use_power=not (turn.power or turn.extra),
        crowned=board.crowned,
        queen=next((number(player.queen) for player in board.players if player.queen), None),
        over=turn.step is Step.OVER,
    )


def unseen(view: View, shape: Shape) -> list[Tile]:
    """The tiles of a shape that are neither in the hive nor on top of a pile."""
    board, box = view.board, view.components
    played = board.hive.tiles[len(box.start_for(len(board.players))) :]
    known = Counter([*(laid.tile for laid in played), *(pile.top for pile in board.piles)])
    left = Counter(box.of_shape(shape))
    return [tile for tile, copies in left.items() for _ in range(copies - known[tile])]


def _guess_piles(view: View, rng: Random) -> tuple[tuple[Tile, ...], ...]:
    hidden = {shape: unseen(view, shape) for shape in Shape}
    for tiles in hidden.values():
        rng.shuffle(tiles)
    piles = []
    for shape, pile in zip(view.components.ring, view.board.piles, strict=True):
        shown = [pile.top] if pile.top else []
        piles.append((*(hidden[shape].pop() for _ in range(pile.height - len(shown))), *shown))
    return tuple(piles)


@cache
def _risks(stride: int) -> dict[int, float]:
    span = range(1 - len(RISK), len(RISK))
    near = {q * stride + r: distance((q, r), (0, 0)) for q in span for r in span}
    return {step: RISK[away] for step, away in near.items() if away < len(RISK)}
