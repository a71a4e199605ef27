"""The hard computer's move, with a reason that a player can check against the board."""

from cogs.honeypot import folder
from cogs.honeypot.swiping import own_pairs_on_offer
from cogs.honeypot.words import sentence, shown
from cogs.kit.face import Reader
from render.kit.figures import signed
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import layers, pairs
from rules.honeypot.components import ROUNDS
from rules.honeypot.model import Board, Dig, Keep, Move, Pass, Seal, Shred, Swipe, View


def hint(reader: Reader[View], move: Move) -> str:
    view, board, seat = reader.view, reader.view.board, reader.seat
    assert seat is not None
    match move:
        case Seal():
            return _arrangement(reader, seat, move)
        case Keep() | Dig():
            return _keep_or_dig(board, seat, move == Keep())
        case Shred():
            card = scoring.shreds(board.agents[seat])[move]
            swings = scoring.shred_swings(board.agents, seat)
            name, swing = shown(card), signed(swings[card])
            if swings[card] == max(swings.values()):
                return f"Shred {name}: that is {swing} now, and no card does better."
            return f"Shred {name}: that is {swing} now, and the others promise more later."
        case Swipe() | Pass():
            return _swipe_or_pass(view, seat, move == Swipe())


def _arrangement(reader: Reader[View], seat: Seat, seal: Seal) -> str:
    board, receiver = reader.view.board, reader.view.board.after(seat)
    top, middle, bottom = packed = pairs(reader.view.hand, seal)
    a, b, c = (signed(scoring.swing(board.agents, receiver, pair)) for pair in packed)
    said = [
        sentence(f"Put {shown(*top)} on top, then {shown(*middle)}, then {shown(*bottom)}"),
        f"As {reader.names[receiver]} digs, that offers them {a}, {b} and {c}.",
    ]
    chosen = folder.drafted(reader) or ()
    if chosen != layers(seal)[: len(chosen)]:
        said.append("It would replace the pairs that you have chosen so far.")
    return " ".join(said)


def _keep_or_dig(board: Board, seat: Seat, keep: bool) -> str:
    opened = board.folders[-1]
    swing = signed(scoring.swing(board.agents, seat, opened.shown[-1]))
    if keep:
        return f"Keep. This pair is {swing} for you now, and what lies under it is likely worse."
    if opened.swiper is not None:
        return f"Dig. This pair is {swing} for you now, and the bottom one is likely better."
    return (
        f"Dig. This pair is {swing} for you now. "
        f"Going deeper promises more, and bids for {shown(board.bonus)}."
    )


def _swipe_or_pass(view: View, seat: Seat, swipe: bool) -> str:
    board = view.board
    if known := own_pairs_on_offer(view).values():
        net = signed(max(sum(scoring.swipe_changes(board.agents, seat, pair)) for pair in known))
        fact = f"You packed this folder: the best that is left is {net} now, with the token paid."
        if swipe:
            return f"Swipe. {fact} In the long run it repays the token."
        return f"Pass. {fact} In the long run the token is worth more."
    if swipe:
        return "Swipe. What is left should bring more than the token is worth."
    if board.round == ROUNDS:
        return f"Pass. What is left is unlikely to beat the token's {scoring.TOKEN} sure points."
    return "Pass. The token is likely to be worth more on a later folder."
