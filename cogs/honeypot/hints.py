"""The hard computer's move, with a reason that a player can check against the board."""

from cogs.honeypot.swiping import on_offer
from cogs.honeypot.words import sentence, shown
from cogs.kit.face import Reader
from render.kit.figures import signed
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.components import ROUNDS
from rules.honeypot.model import Board, Dig, Keep, Move, Pass, Seal, Shred, Swipe, View


def hint(reader: Reader[View], move: Move) -> str:
    view, board, seat = reader.view, reader.view.board, reader.seat
    assert seat is not None
    match move:
        case Seal():
            receiver = board.after(seat)
            top, middle, bottom = folder = pairs(view.hand, move)
            a, b, c = (signed(scoring.swing(board.agents, receiver, pair)) for pair in folder)
            how = sentence(
                f"Put {shown(*top)} on top, then {shown(*middle)}, then {shown(*bottom)}"
            )
            return f"{how} As {reader.names[receiver]} digs, that offers them {a}, {b} and {c}."
        case Keep() | Dig():
            return _keep_or_dig(board, seat, move == Keep())
        case Shred():
            card = scoring.shreds(board.agents[seat])[move]
            swings = scoring.shred_swings(board.agents, seat)
            best_now = swings[card] == max(swings.values())
            why = "no card does better" if best_now else "the others promise more later"
            return f"Shred {shown(card)}: it is {signed(swings[card])} now, and {why}."
        case Swipe() | Pass():
            return _swipe_or_pass(view, seat, move == Swipe())


def _keep_or_dig(board: Board, seat: Seat, keep: bool) -> str:
    folder = board.folders[-1]
    swing = scoring.swing(board.agents, seat, folder.shown[-1])
    worth = f"This pair is {signed(swing)} for you now"
    if keep:
        return f"Keep. {worth}, and what lies under it is likely to be worse."
    if folder.swiper is None:
        return f"Dig. {worth}; going deeper promises more, and bids for {shown(board.bonus)}."
    return f"Dig. {worth}, and the bottom one is likely to serve you better."


def _swipe_or_pass(view: View, seat: Seat, swipe: bool) -> str:
    board, folder = view.board, view.board.folders[-1]
    if folder.author == seat and view.seal:
        left = pairs(view.hand, view.seal)[len(folder.shown) :]
        most = signed(max(scoring.swing(board.agents, seat, pair) for pair in left))
        known = f"You packed this folder: the best that is left is {most} for you now"
        if swipe:
            return f"Swipe. {known}, which in the long run repays the token."
        return f"Pass. {known}, and the token is worth more in the long run."
    if swipe:
        return f"Swipe. A go at {on_offer(board)} should bring more than the token's worth."
    later = "" if board.round == ROUNDS else " or a better folder later"
    return (
        f"Pass. A go at {on_offer(board)} is unlikely to beat {scoring.TOKEN} sure points{later}."
    )
