"""What a player may do at each step of a turn."""

from collections.abc import Sequence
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
            places = [move for offer in on_offer(view) for move in placements(board, offer)]
            return [*power_moves(board), *places]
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

    def offer(pile: int, depth: int, tile: Tile) -> OnOffer:
        passes = ring.passes_hornet_tile(board.spoon, board.hornet_tile, pile, turn.power)
        return OnOffer(pile, depth, tile, passes + bool(tile.icon))

    if turn.looking is not None:
        return [offer(turn.looking, depth, tile) for depth, tile in enumerate(view.seen)]
    piles = piles_in_reach(board, turn.power)
    return [offer(pile, 0, top) for pile in piles if (top := board.piles[pile].top)]


def offer_for(view: View, move: Place) -> OnOffer | None:
    return next((o for o in on_offer(view) if (o.pile, o.depth) == (move.pile, move.depth)), None)


def raises(board: Board, offer: OnOffer) -> list[Place]:
    return [] if board.first_round else _at(offer, board.hive.raises(offer.tile, board.pieces))


def enlargements(board: Board, offer: OnOffer) -> list[Place]:
    return _at(offer, board.hive.enlargements(offer.tile))


def _at(offer: OnOffer, places: list[tuple[Cell, int]]) -> list[Place]:
    pile, depth = offer.pile, offer.depth
    return [Place(pile, middle, direction, depth) for middle, direction in places]


def placements(board: Board, offer: OnOffer) -> list[Place]:
    return raises(board, offer) + enlargements(board, offer)


def power_moves(board: Board) -> list[Use | Look]:
    """The powers that the player can pay for, and that would have an effect."""
    moves: list[Use | Look] = []
    if board.turn.power or board.turn.extra:
        return moves
    for power in board.powers:
        if COST[power] > board.player.flowers:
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
            return bool(hornet_moves(board, flying=power is Power.THEFT))
        case Power.REPLAY:
            return board.tiles_left > 1
        case _:
            return True


def bee_moves(board: Board) -> list[Worker | Queen]:
    """The ways to put a bee on the tile that was just laid."""
    if board.first_round:
        return []
    player, laid = board.player, board.hive.tiles[-1]
    origins = (None, *player.workers) if player.supply else player.workers
    moves: list[Worker | Queen] = [Worker(c, origin) for origin in origins for c in laid.full_cells]
    if not player.supply and laid.level >= QUEEN_LEVEL and board.crowned is None:
        moves += [Queen(cell) for cell in laid.full_cells]
    return moves


def hornet_step(board: Board) -> list[Hornet]:
    """The choices for the hornet move that is due."""
    return hornet_moves(board, flying=board.turn.flying)


def hornet_moves(board: Board, *, flying: bool = False) -> list[Hornet]:
    """Each hornet's steps to a neighbouring cell, or its flights to an icon."""
    tops = board.hive.tops
    barred = {*board.hornets, *(player.queen for player in board.players)}
    icons = [cell for cell, top in tops.items() if top.icon] if flying else []
    return [
        Hornet(hornet, cell)
        for hornet in board.hornets
        for cell in (icons if flying else neighbours(hornet))
        if cell in tops and cell not in barred
    ]
