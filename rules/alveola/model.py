"""Alveola's state, views, moves and events. Each step of a turn is a move of its own."""

from enum import StrEnum
from typing import Literal, TypeAlias

from msgspec import Struct

from rules.alveola.components import WORKERS, Components, Power
from rules.alveola.hive import Hive
from rules.alveola.tiles import Cell, Laid, Tile, neighbours
from rules.contract import Seat

_SetUp: TypeAlias = Literal["introductory", "random"]


class Options(Struct, frozen=True):
    introductory: bool = True
    """Whether the layout and powers are the fixed ones. `layout` and `powers` each overrule it."""
    teams: bool = False
    layout: _SetUp | None = None
    powers: _SetUp | None = None
    roomy: bool = False
    """The hive starts where its labels have room on every side. That changes no rule."""

    @property
    def random_layout(self) -> bool:
        return self.layout == "random" if self.layout else not self.introductory

    @property
    def random_powers(self) -> bool:
        return self.powers == "random" if self.powers else not self.introductory


# Moves are made by the hundred and hold no cycles, so the garbage collector is spared them.
class _Move(Struct, frozen=True, array_like=True, gc=False):
    pass


class Use(_Move, frozen=True, tag="use"):
    """Pay for any power but the look."""

    power: Power


class Look(_Move, frozen=True, tag="look"):
    """Pay to look through a pile, and commit to playing one of its tiles."""

    pile: int


class Place(_Move, frozen=True, tag="place"):
    pile: int
    middle: Cell
    direction: int
    depth: int = 0
    """How many tiles lie above it in the pile: more than 0 only after a look."""


class Worker(_Move, frozen=True, tag="worker"):
    """Put a worker on the new tile, from the supply or from a cell."""

    cell: Cell
    origin: Cell | None = None


class Queen(_Move, frozen=True, tag="queen"):
    cell: Cell


class NoBee(_Move, frozen=True, tag="nobee"):
    pass


class Hornet(_Move, frozen=True, tag="hornet"):
    origin: Cell
    cell: Cell


Move: TypeAlias = Use | Look | Place | Worker | Queen | NoBee | Hornet


class _GameEvent(Struct, frozen=True):
    seat: Seat


class PowerUsed(_GameEvent, frozen=True, tag="power"):
    power: Power


class TileLaid(_GameEvent, frozen=True, tag="tile"):
    laid: Laid
    flowers: int


class WorkerPlaced(_GameEvent, frozen=True, tag="worker"):
    cell: Cell
    level: int
    origin: Cell | None


class QueenPlaced(_GameEvent, frozen=True, tag="queen"):
    cell: Cell


class HornetMoved(_GameEvent, frozen=True, tag="hornet"):
    origin: Cell
    cell: Cell
    victim: Seat | None


GameEvent: TypeAlias = PowerUsed | TileLaid | WorkerPlaced | QueenPlaced | HornetMoved


class Step(StrEnum):
    """What the player must decide next."""

    TILE = "tile"
    POWER_HORNET = "power_hornet"
    """The hornet's step or flight that a power has paid for, before the tile."""
    BEE = "bee"
    HORNET = "hornet"
    OVER = "over"


class Turn(Struct, frozen=True):
    seat: Seat
    number: int = 0
    """How many turns were played before this one."""
    step: Step = Step.TILE
    power: Power | None = None
    extra: bool = False
    """Whether this turn was bought with a replay. Such a turn allows no power."""
    looking: int | None = None
    """The pile that the player is looking through."""
    hornet_moves: int = 0

    @property
    def flying(self) -> bool:
        """The hornet move to be made now is a flight to an icon, not a step."""
        return self.step is Step.POWER_HORNET and self.power is Power.THEFT


class Player(Struct, frozen=True):
    supply: int = WORKERS
    workers: tuple[Cell, ...] = ()
    eaten: int = 0
    queen: Cell | None = None
    honey: int = 0
    flowers: int = 0


class Pile(Struct, frozen=True, array_like=True):
    height: int
    top: Tile | None
    """None if it is empty, or until the turn that uncovered it is over."""


class Board(Struct, frozen=True, cache_hash=True):
    """Everything that lies open on the table."""

    hive: Hive
    hornets: tuple[Cell, ...]
    piles: tuple[Pile, ...]
    spoon: int
    """The pile that comes next after the spoon."""
    hornet_tile: int
    """The pile that the hornet tile is attached to."""
    powers: tuple[Power, ...]
    players: tuple[Player, ...]
    teams: tuple[tuple[Seat, ...], ...]
    turn: Turn
    latest: tuple[GameEvent, ...] = ()
    """What the last player to move did, for the picture to mark."""

    @property
    def player(self) -> Player:
        """The one whose turn it is."""
        return self.players[self.turn.seat]

    @property
    def first_round(self) -> bool:
        return self.turn.number < len(self.players)

    @property
    def crowned(self) -> Seat | None:
        """The seat whose queen is in the hive."""
        return next((seat for seat, player in enumerate(self.players) if player.queen), None)

    @property
    def tiles_left(self) -> int:
        return sum([pile.height for pile in self.piles])

    @property
    def pieces(self) -> list[Cell]:
        """The cells with a bee or a hornet on them."""
        cells = [*self.hornets, *[player.queen for player in self.players if player.queen]]
        for player in self.players:
            cells += player.workers
        return cells

    @property
    def threatened(self) -> list[Cell]:
        """The cells of the workers that a hornet could eat with one step, in a game under way."""
        if self.turn.step is Step.OVER:
            return []
        near = {cell for hornet in self.hornets for cell in neighbours(hornet)}
        return [cell for player in self.players for cell in player.workers if cell in near]

    def worker_at(self, cell: Cell) -> Seat | None:
        return next((s for s, player in enumerate(self.players) if cell in player.workers), None)


class State(Struct, frozen=True):
    components: Components
    seed: str
    board: Board
    piles: tuple[tuple[Tile, ...], ...]
    """Every tile of each pile, from the top down."""


class View(Struct, frozen=True, cache_hash=True):
    seat: Seat | None
    components: Components
    board: Board
    seen: tuple[Tile, ...] = ()
    """The pile that this seat is looking through, from the top down."""
