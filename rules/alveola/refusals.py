"""Why a move is not allowed, in words for the player who tried it."""

from rules.alveola.components import COST, Power
from rules.alveola.hive import Hive
from rules.alveola.legal import QUEEN_LEVEL, offer_for
from rules.alveola.model import Board, Hornet, Look, Move, Place, Queen, Step, Use, View, Worker
from rules.alveola.tiles import Laid, Shape, neighbours
from rules.phrase import Phrase

_FIRST = {
    Step.TILE: Phrase("Place a tile first."),
    Step.POWER_HORNET: Phrase("Move a hornet first: your power has paid for it."),
    Step.BEE: Phrase("Your tile is placed. Now choose a bee for it, or no bee."),
    Step.HORNET: Phrase("All that is left of your turn is to move a hornet."),
}


def objection(view: View, move: Move) -> Phrase:
    """The reason for refusing a move that is not among the legal ones."""
    board, step = view.board, view.board.turn.step
    if step is Step.OVER:
        return Phrase("The game is over.")
    if view.seat != board.turn.seat:
        return Phrase("It is not your turn.")
    match move:
        case Use(power) if step is Step.TILE:
            return _why_no_power(board, power)
        case Look() if step is Step.TILE:
            return _why_no_power(board, Power.LOOK)
        case Place(_, middle, direction) if step is Step.TILE:
            if not (offer := offer_for(view, move)):
                return Phrase("That tile is not on offer this turn.")
            if direction not in offer.tile.directions:
                return Phrase("The tile cannot be turned that way.")
            return _why_not_there(board, board.hive.laying(offer.tile, middle, direction))
        case Worker() | Queen() if step is Step.BEE:
            return _why_no_bee(board, move)
        case Hornet(origin) if step in (Step.HORNET, Step.POWER_HORNET):
            if origin not in board.hornets:
                return Phrase("There is no hornet on that cell.")
            if board.turn.flying:
                return Phrase("The hornet must fly to a hornet icon with no hornet on it.")
            return Phrase(
                "The hornet must go to a neighbouring cell of the hive, "
                "with no hornet or queen on it."
            )
    return _FIRST[step]


def _why_not_there(board: Board, laid: Laid) -> Phrase:
    levels = {board.hive.level(cell) for cell in laid.cells}
    if levels == {0}:
        return _why_not_on_the_ground(board.hive, laid)
    if board.first_round:
        return Phrase("On your first turn the tile must go on the ground.")
    if 0 in levels:
        return Phrase("A tile lies wholly on the ground, or wholly on the hive.")
    if len(levels) > 1:
        return Phrase("The three cells under a tile must be on the same level.")
    if set(laid.cells).intersection(board.pieces):
        return Phrase("A bee or a hornet is in the way.")
    needed = "".join("E" if board.hive.tops[cell].full else "F" for cell in laid.cells)
    if laid.tile.shape is Shape.BENT and needed == laid.tile.pattern[::-1]:
        return Phrase("Tiles turn, but do not flip: those cells need this tile's mirror image.")
    return Phrase("Full cells must go on empty ones, and empty cells on full ones.")


def _why_not_on_the_ground(hive: Hive, laid: Laid) -> Phrase:
    touched = [hive.tops.keys() & neighbours(cell) for cell in laid.cells]
    if sum(map(bool, touched)) < 2:
        return Phrase("On the ground, two cells of your tile must touch the hive.")
    if len(set().union(*touched)) < 2:
        return Phrase("On the ground, your tile must touch two different cells of the hive.")
    return Phrase("On the ground, your tile must touch a cell on level 1.")


def _why_no_power(board: Board, power: Power) -> Phrase:
    if power not in board.powers:
        return Phrase("That power is not in this game.")
    if board.turn.extra:
        return Phrase("An extra turn allows no power.")
    if board.turn.power:
        return Phrase("You may use only one power in a turn.")
    if COST[power] > board.player.flowers:
        return Phrase(
            "Not enough flowers: that costs {cost}, and you have {flowers}.",
            cost=COST[power],
            flowers=board.player.flowers,
        )
    if power is Power.LOOK:
        return Phrase("Look through one of the next three piles that holds more than one tile.")
    return Phrase("That power would do nothing now.")


def _why_no_bee(board: Board, move: Worker | Queen) -> Phrase:
    if move.cell not in board.hive.tiles[-1].full_cells:
        return Phrase("A bee needs a full cell, and it must be one of your new tile's.")
    if isinstance(move, Worker):
        if move.origin:
            return Phrase("You have no worker on that cell.")
        return Phrase("Your supply has no workers.")
    if board.crowned is not None:
        return Phrase("The hive already has its queen.")
    if board.player.supply:
        return Phrase("Your queen must wait until your supply has no workers.")
    return Phrase("Your queen needs a tile on level {level} or higher.", level=QUEEN_LEVEL)
