"""What a player may do at each step of a turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.alveola import ring
from rules.alveola.components import COST, Power
from rules.alveola.model import (
    Board,
    Hornet,
    Look,
    Move,
    NoBee,
    Place,
    Queen,
    Step,
    Use,
    View,
    Worker,
)
from rules.alveola.tiles import Cell, Tile, neighbours

QUEEN_LEVEL = 4


class OnOffer(NamedTuple):
    """A tile that the player may take."""

    pile: int
    depth: int
    tile: Tile
    hornet_moves: int


def legal_moves(view: View) -> Sequence[Move]:
    board = view.board
    if view.seat != board.turn.seat:
        return []
    match board.turn.step:
        case Step.TILE:
            moves: list[Move] = [*power_moves(board)]
            for offer in on_offer(view):
                moves += raises(board, offer)
                moves += enlargements(board, offer)
            return moves
        case Step.BEE:
            return [*bee_moves(board), NoBee()]
        case Step.HORNET | Step.POWER_HORNET:
            return hornet_step(board)
        case Step.OVER:
            return []


def piles_in_reach(board: Board, power: Power | None) -> list[int]:
    return ring.in_reach([pile.height for pile in board.piles], board.spoon, power)


def on_offer(view: View) -> list[OnOffer]:
    board, turn = view.board, view.board.turn
    if turn.looking is not None:
        return [_offer(board, turn.looking, depth, tile) for depth, tile in enumerate(view.seen)]
    piles = piles_in_reach(board, turn.power)
    return [_offer(board, pile, 0, top) for pile in piles if (top := board.piles[pile].top)]


def offer_for(view: View, move: Place) -> OnOffer | None:
    return next((o for o in on_offer(view) if (o.pile, o.depth) == (move.pile, move.depth)), None)


def _offer(board: Board, pile: int, depth: int, tile: Tile) -> OnOffer:
    passes = ring.passes_hornet_tile(board.spoon, board.hornet_tile, pile, board.turn.power)
    return OnOffer(pile, depth, tile, passes + bool(tile.icon))


def raises(board: Board, offer: OnOffer) -> list[Place]:
    places = _raises(board, offer.tile)
    return [Place(offer.pile, middle, direction, offer.depth) for middle, direction in places]


def _raises(board: Board, tile: Tile) -> list[tuple[Cell, int]]:
    return [] if board.first_round else board.hive.raises(tile, board.pieces)


def enlargements(board: Board, offer: OnOffer) -> list[Place]:
    places = board.hive.enlargements(offer.tile)
    return [Place(offer.pile, middle, direction, offer.depth) for middle, direction in places]


def fits(board: Board, tile: Tile, middle: Cell, direction: int) -> bool:
    """Whether this is one of a tile's raises or enlargements. Only one kind needs listing."""
    if board.hive.level(middle):
        return (middle, direction) in _raises(board, tile)
    return direction in tile.directions and middle in board.hive.middles_on_ground(tile)[direction]


def power_moves(board: Board) -> list[Use | Look]:
    """The powers that the player can pay for, and that would have an effect."""
    moves: list[Use | Look] = []
    if board.turn.power or board.turn.extra:
        return moves
    flowers = board.player.flowers
    for power in board.powers:
        if COST[power] > flowers:
            continue
        if power is Power.LOOK:
            moves += [Look(p) for p in piles_in_reach(board, None) if board.piles[p].height > 1]
        elif _has_effect(board, power):
            moves.append(Use(power))
    return moves


def _has_effect(board: Board, power: Power) -> bool:
    match power:
        case Power.FOURTH:
            return bool(piles_in_reach(board, power))
        case Power.WORKER:
            return board.player.eaten > 0
        case Power.HORNET | Power.THEFT:
            return any(hornet_moves(board, flying=power is Power.THEFT))
        case Power.REPLAY:
            return board.tiles_left > 1
        case _:
            return True


def bee_moves(board: Board) -> list[Worker | Queen]:
    """The ways to put a bee on the tile that was just laid."""
    if board.first_round:
        return []
    player, laid = board.player, board.hive.tiles[-1]
    cells = laid.full_cells
    origins = (None, *player.workers) if player.supply else player.workers
    moves: list[Worker | Queen] = [Worker(c, origin) for origin in origins for c in cells]
    if not player.supply and laid.level >= QUEEN_LEVEL and board.crowned is None:
        moves += [Queen(cell) for cell in cells]
    return moves


def hornet_step(board: Board) -> list[Hornet]:
    """The choices for the hornet move that is due."""
    return [*hornet_moves(board, flying=board.turn.flying)]


def hornet_moves(board: Board, *, flying: bool = False) -> Iterator[Hornet]:
    """Each hornet's steps to a neighbouring cell, or its flights to an icon."""
    tops = board.hive.tops
    barred = [*board.hornets, *[player.queen for player in board.players]]
    icons = [cell for cell, top in tops.items() if top.icon] if flying else []
    for hornet in board.hornets:
        for cell in icons if flying else neighbours(hornet):
            if cell in tops and cell not in barred:
                yield Hornet(hornet, cell)
