"""Answering a swipe offer, and the private panel that confirms it and holds standing orders."""

from cogs.honeypot.words import depth_name, shown
from cogs.kit.face import Reader
from cogs.kit.screen import ALL_ROUNDS, Button, Control, Decline, Play, Screen
from cogs.kit.text import counted, listed
from render.honeypot.labels import TOKEN, signed
from rules.contract import Refusal
from rules.honeypot import scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.model import DEPTHS, Answer, Board, Pass, Phase, Swipe, View

PANEL = "swiping"


def on_offer(board: Board) -> str:
    """As in "the middle and bottom pairs"."""
    left = DEPTHS[len(board.folders[-1].shown) :]
    return f"the {listed(map(depth_name, left))} pair{'s' * (len(left) > 1)}"


def answers(given: Answer | None = None) -> list[Button]:
    cost = signed(-scoring.TOKEN)
    swipe = Button(f"Swipe for a token ({cost})", Play((Swipe(),), then=PANEL), "primary", TOKEN)
    let_go = Button("Pass", Play((Pass(),), then=PANEL))
    return [button for answer, button in ((Swipe(), swipe), (Pass(), let_go)) if answer != given]


def panel(reader: Reader[View]) -> Screen:
    view, board = reader.view, reader.view.board
    if view.seat is None:
        raise Refusal("You are not playing at this table, so you cannot swipe.")
    if board.phase is Phase.OVER:
        return Screen("The game is over.")
    controls: list[Control] = []
    if view.seat in board.asked:
        lines = _offer(reader)
        controls.append(answers(view.answer))
    elif _has_swiped(view):
        lines = ["**The swipe is yours!** Keep or dig on the board."]
    else:
        lines = ["Nothing is waiting for your answer. The board shows how things stand."]
    tokens = counted(board.agents[view.seat].tokens, "token")
    lines.append(f"You have {tokens}. Each one left at the end scores {scoring.TOKEN}.")

    orders = {
        0: ("Ask me again", "You are asked about every offer. To save taps, pass in advance:"),
        board.round: ("Pass all this round", "You pass on every offer **this round**."),
        ALL_ROUNDS: ("Pass until I say", "You pass on every offer **until you say otherwise**."),
    }
    current = reader.declines_through if reader.declines_through in orders else 0
    lines.append(orders.pop(current)[1])
    controls.append([Button(label, Decline(order, PANEL)) for order, (label, _) in orders.items()])
    return Screen("\n".join(lines), controls=controls)


def _has_swiped(view: View) -> bool:
    return view.board.phase is Phase.CHOOSE and view.board.folders[-1].swiper == view.seat


def _offer(reader: Reader[View]) -> list[str]:
    view, board = reader.view, reader.view.board
    assert view.seat is not None
    folder = board.folders[-1]
    if view.answer is None:
        lines = [f"**Swipe {on_offer(board)}** that {reader.names[folder.receiver]} left?"]
    elif view.answer == Swipe():
        lines = ["**You want to swipe.** The first yes in turn order gets it, and alone pays."]
    else:
        lines = ["**You pass.** You may change your mind until all have answered."]
    if folder.author == view.seat and view.seal:
        for depth, pair in list(enumerate(pairs(view.hand, view.seal)))[len(folder.shown) :]:
            swing = signed(scoring.swing(board.agents, view.seat, pair))
            lines.append(f"Your own {depth_name(depth)} pair: {shown(*pair)} (**{swing}** for you)")
    return lines
