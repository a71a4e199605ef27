"""Answering a swipe offer, its private receipt, and the panel of standing orders."""

from cogs.honeypot.words import depth_name, shown
from cogs.kit.face import Reader
from cogs.kit.screen import ALL_ROUNDS, Button, Control, Decline, Open, Play, Screen
from cogs.kit.text import counted, listed
from render.honeypot.labels import TOKEN
from render.kit.figures import signed
from rules.contract import Refusal, Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.model import DEPTHS, Answer, Board, Pass, Phase, Swipe, View

PANEL, RECEIPT = "swiping", "answered"
AUTO_PASS = Button("Auto-pass", Open(PANEL))


def on_offer(board: Board) -> str:
    """As in "the middle and bottom pairs"."""
    left = DEPTHS[len(board.folders[-1].shown) :]
    return f"the {listed(map(depth_name, left))} pair{'s' * (len(left) > 1)}"


def answers(given: Answer | None = None) -> list[Button]:
    cost = signed(-scoring.TOKEN)
    swipe = Button(f"Swipe for a token ({cost})", Play((Swipe(),), RECEIPT), "primary", TOKEN)
    let_go = Button("Pass", Play((Pass(),), RECEIPT))
    return [button for answer, button in ((Swipe(), swipe), (Pass(), let_go)) if answer != given]


def needs_receipt(reader: Reader[View]) -> bool:
    """The board tells well enough of an offer that all let go, or that the reader won."""
    board = reader.view.board
    return reader.seat in board.asked or _last_swiper(board) not in (None, reader.seat)


def receipt(reader: Reader[View]) -> Screen:
    """The answer just given, or how the offer ended if it was the last."""
    view, board, seat = reader.view, reader.view.board, _seat(reader)
    if seat in board.asked:
        return Screen("\n".join(_offer(reader)), controls=[[*answers(view.answer), AUTO_PASS]])
    swiper = _last_swiper(board)
    if swiper is None or swiper == seat:
        return Screen("That offer is settled. Play goes on at the board.")
    return Screen(f"{reader.names[swiper]} was first in line to swipe. You paid nothing.")


def _last_swiper(board: Board) -> Seat | None:
    # By now the next folder may lie open, but nothing has been kept from it.
    return next((folder.swiper for folder in board.folders[::-1] if folder.kept is not None), None)


def panel(reader: Reader[View]) -> Screen:
    view, board, seat = reader.view, reader.view.board, _seat(reader)
    if board.phase is Phase.OVER:
        return Screen("The game is over.")
    lines: list[str] = []
    controls: list[Control] = []
    if seat in board.asked:
        lines += _offer(reader)
        controls.append(answers(view.answer))
    offers = "every later offer" if view.answer == Swipe() else "every offer"
    orders = {
        0: ("Ask me again", "You are asked about every offer. To save taps, pass in advance."),
        board.round: ("Pass all this round", f"You pass on {offers} **this round**."),
        ALL_ROUNDS: ("Pass until I say", f"You pass on {offers} **until you say otherwise**."),
    }
    current = reader.declines_through if reader.declines_through in orders else 0
    tokens = counted(board.agents[seat].tokens, "token")
    lines += [
        f"You have {tokens}. Each one left at the end scores {scoring.TOKEN}.",
        orders.pop(current)[1],
        "-# If you pass in advance you get no ping, which others may notice.",
    ]
    controls.append([Button(label, Decline(order, PANEL)) for order, (label, _) in orders.items()])
    return Screen("\n".join(lines), controls=controls)


def _seat(reader: Reader[View]) -> Seat:
    if reader.seat is None:
        raise Refusal("You are not playing at this table, so you cannot swipe.")
    return reader.seat


def _offer(reader: Reader[View]) -> list[str]:
    view, board, seat = reader.view, reader.view.board, _seat(reader)
    folder = board.folders[-1]
    if view.answer is None:
        lines = [f"**Swipe {on_offer(board)}** that {reader.names[folder.receiver]} left?"]
    elif view.answer == Swipe():
        ahead = listed((reader.names[s] for s in board.asked[: board.asked.index(seat)]), "or")
        unless = f"unless {ahead} wants it too" if ahead else "once all have answered"
        lines = [f"**You want to swipe.** You get it, and pay, {unless}."]
    else:
        lines = ["**You pass.** You may change your mind until all have answered."]
    if folder.author == seat and view.seal:
        for depth, pair in list(enumerate(pairs(view.hand, view.seal)))[len(folder.shown) :]:
            swing = signed(scoring.swing(board.agents, seat, pair))
            lines.append(f"Your own {depth_name(depth)} pair: {shown(*pair)} (**{swing}** for you)")
    return lines
