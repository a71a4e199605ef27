"""What each move does to the board.

Nothing here knows a hidden tile, so the same code plays the game and previews a drafted turn.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.alveola import legal, ring
from rules.alveola.components import COST, Power
from rules.alveola.model import (
    Board,
    GameEvent,
    Hornet,
    HornetMoved,
    Look,
    Move,
    NoBee,
    Pile,
    Place,
    PowerUsed,
    Queen,
    QueenPlaced,
    Step,
    TileLaid,
    Turn,
    Use,
    View,
    Worker,
    WorkerPlaced,
)
from rules.alveola.refusals import objection
from rules.alveola.tiles import Cell
from rules.contract import IllegalMove, Seat
from rules.tuples import replaced

FLOWERS_FOR_ENLARGING = 2
HONEY_FROM_POWER = 2


def advance(view: View, move: Move) -> tuple[Board, tuple[GameEvent, ...]]:
    """The board after a move, with any newly uncovered tile still unknown."""
    if not _is_legal(view, move):
        raise IllegalMove(objection(view, move))
    board = view.board
    event: GameEvent
    match move:
        case Use(power):
            board, event = _use(board, power)
        case Look(pile):
            board, event = _use(_with_turn(board, looking=pile), Power.LOOK)
        case Place():
            board, event = _place(view, move)
        case Worker():
            board, event = _worker(board, move)
        case Queen(cell):
            seat = board.turn.seat
            board, event = _to_hornets(_with(board, seat, queen=cell)), QueenPlaced(seat, cell)
        case Hornet():
            board, event = _hornet(board, move)
        case NoBee():
            return _to_hornets(board), ()
    earlier = board.latest if board.latest and board.latest[0].seat == event.seat else ()
    return replace(board, latest=(*earlier, event)), (event,)


def preview(view: View, moves: Iterable[Move]) -> tuple[View, tuple[GameEvent, ...]]:
    """The view after some steps of a turn, and what they would do."""
    events: tuple[GameEvent, ...] = ()
    for move in moves:
        board, happened = advance(view, move)
        view = replace(view, board=board, seen=() if board.turn.looking is None else view.seen)
        events += happened
    return view, events


def _is_legal(view: View, move: Move) -> bool:
    board = view.board
    if isinstance(move, Place) and (view.seat, board.turn.step) == (board.turn.seat, Step.TILE):
        offer = legal.offer_for(view, move)
        return offer is not None and legal.fits(board, offer.tile, move.middle, move.direction)
    return move in legal.legal_moves(view)


def _with(board: Board, seat: Seat, **changes: Any) -> Board:
    player = replace(board.players[seat], **changes)
    return replace(board, players=replaced(board.players, seat, player))


def _with_turn(board: Board, **changes: Any) -> Board:
    return replace(board, turn=replace(board.turn, **changes))


def _without(cells: tuple[Cell, ...], gone: Cell | None) -> tuple[Cell, ...]:
    return tuple(cell for cell in cells if cell != gone)


def _use(board: Board, power: Power) -> tuple[Board, GameEvent]:
    seat, player = board.turn.seat, board.player
    board = _with(_with_turn(board, power=power), seat, flowers=player.flowers - COST[power])
    if power is Power.HONEY:
        board = _with(board, seat, honey=player.honey + HONEY_FROM_POWER)
    elif power is Power.WORKER:
        board = _with(board, seat, supply=player.supply + 1, eaten=player.eaten - 1)
    elif power in (Power.HORNET, Power.THEFT):
        board = _with_turn(board, step=Step.POWER_HORNET)
    return board, PowerUsed(seat, power)


def _place(view: View, move: Place) -> tuple[Board, GameEvent]:
    board, turn, player = view.board, view.board.turn, view.board.player
    offer = legal.offer_for(view, move)
    assert offer
    laid = board.hive.laying(offer.tile, move.middle, move.direction)
    flowers = FLOWERS_FOR_ENLARGING if laid.level == 1 and not turn.power else 0
    height, top = board.piles[move.pile].height, board.piles[move.pile].top
    piles = replaced(board.piles, move.pile, Pile(height - 1, top if move.depth else None))
    board = replace(
        _with(board, turn.seat, honey=player.honey + laid.honey, flowers=player.flowers + flowers),
        hive=board.hive.with_tile(laid),
        piles=piles,
        spoon=ring.spoon_after(board.spoon, move.pile, turn.power),
        hornet_tile=ring.hornet_tile_after([pile.height for pile in piles], board.hornet_tile),
        turn=replace(turn, step=Step.BEE, looking=None, hornet_moves=offer.hornet_moves),
    )
    event = TileLaid(turn.seat, laid, flowers)
    return board if legal.bee_moves(board) else _to_hornets(board), event


def _worker(board: Board, move: Worker) -> tuple[Board, GameEvent]:
    seat, player = board.turn.seat, board.player
    workers = (*_without(player.workers, move.origin), move.cell)
    board = _with(board, seat, workers=workers, supply=player.supply - (move.origin is None))
    level = board.hive.tiles[-1].level
    return _to_hornets(board), WorkerPlaced(seat, move.cell, level, move.origin)


def _hornet(board: Board, move: Hornet) -> tuple[Board, GameEvent]:
    turn, victim = board.turn, board.worker_at(move.cell)
    hornets = tuple(move.cell if hornet == move.origin else hornet for hornet in board.hornets)
    board = replace(board, hornets=hornets)
    if victim is not None:
        owner = board.players[victim]
        workers = _without(owner.workers, move.cell)
        board = _with(board, victim, workers=workers, eaten=owner.eaten + 1)
    event = HornetMoved(turn.seat, move.origin, move.cell, victim)
    if turn.step is Step.POWER_HORNET:
        return _with_turn(board, step=Step.TILE), event
    return _to_hornets(_with_turn(board, hornet_moves=turn.hornet_moves - 1)), event


def _to_hornets(board: Board) -> Board:
    """Go on to the next hornet move, or end the turn if there is none to make."""
    if board.turn.hornet_moves and any(legal.hornet_moves(board)):
        return _with_turn(board, step=Step.HORNET)
    return replace(board, turn=_next_turn(board))


def _next_turn(board: Board) -> Turn:
    turn, crowned = board.turn, board.crowned
    number, following = turn.number + 1, (turn.seat + 1) % len(board.players)
    if not board.tiles_left:
        return Turn(turn.seat, number, Step.OVER)
    if turn.power is Power.REPLAY and crowned != turn.seat:
        return Turn(turn.seat, number, extra=True)
    if following == crowned:
        return Turn(turn.seat, number, Step.OVER)
    return Turn(following, number)
