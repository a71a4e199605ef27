"""Answering a swipe offer, its private receipt, and the panel of standing orders."""

from cogs.honeypot.words import explained, shown
from cogs.kit.face import Reader
from cogs.kit.screen import ALL_ROUNDS, Button, Control, Decline, Open, Play, Screen
from cogs.kit.text import Names, counted, listed
from render.honeypot.labels import DEPTH_NAMES, TOKEN
from render.kit.figures import signed
from rules.contract import Refusal, Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.model import TOP, Answer, Board, Pair, Pass, Phase, Swipe, Swipes, View

PANEL, RECEIPT = "swiping", "answered"
AUTO_PASS = Button("Auto-pass", Open(PANEL))


def on_offer(board: Board) -> str:
    return "the middle and bottom pairs" if board.folders[-1].depth == TOP else "the bottom pair"


def question(board: Board, names: Names) -> str:
    folder = board.folders[-1]
    # All who are asked are named, for a quick answer would give a standing order away.
    asked = listed(names[seat] for seat in board.asked)
    notes = [f"On offer: {on_offer(board)}."]
    if len(board.asked) > 1:
        notes.append("Answers are secret, and the first named to say yes gets it.")
    elif board.asked[0] == board.after(folder.receiver) != board.first:
        notes.append("Your own turn follows.")
    return f"{asked}, swipe the rest of {names[folder.author]}'s folder?\n-# {' '.join(notes)}"


def answers(given: Answer | None = None) -> list[Button]:
    cost = signed(-scoring.TOKEN)
    swipe = Button(f"Swipe for a token ({cost})", Play((Swipe(),), RECEIPT), "primary", TOKEN)
    let_go = Button("Pass", Play((Pass(),), RECEIPT))
    return [button for answer, button in ((Swipe(), swipe), (Pass(), let_go)) if answer != given]


def own_pairs_on_offer(view: View) -> dict[int, Pair]:
    """By their depth, the face-down pairs of a seat's own folder, if it may swipe them back."""
    if view.seat not in view.board.asked or view.seal is None:
        return {}
    folder = view.board.folders[-1]
    if folder.author != view.seat:
        return {}
    return dict(list(enumerate(pairs(view.hand, view.seal)))[len(folder.shown) :])


def net_gain(view: View, pair: Pair) -> str:
    """A line of small print, for a pair that the seat may swipe."""
    assert view.seat is not None
    change = scoring.swipe_changes(view.board.agents, view.seat, pair)
    return f"-# If you swipe it: {explained(change)}"


def needs_receipt(reader: Reader[View]) -> bool:
    """Only while an answer is secret. The board tells how an offer ended."""
    return reader.seat in reader.view.board.asked


def receipt(reader: Reader[View]) -> Screen:
    """The answer just given, and the way to change it."""
    if _seat(reader) not in reader.view.board.asked:
        return Screen("That offer is settled. Play goes on at the board.")
    return Screen("\n".join(_offer(reader)), controls=[[*answers(reader.view.answer), AUTO_PASS]])


def secret_answer(reader: Reader[View]) -> str:
    """What the reader has said to an offer that is still open, if anything."""
    view = reader.view
    if view.answer is None:
        return ""
    if view.answer == Pass():
        return "**You pass.** You may change your mind until all have answered."
    ahead = view.board.asked[: view.board.asked.index(_seat(reader))]
    if not ahead:
        return "**You want to swipe.** You get it, and pay, once all have answered."
    rivals = listed((reader.names[seat] for seat in ahead), "or")
    return f"**You want to swipe.** You get it, and pay, unless {rivals} wants it too."


def panel(reader: Reader[View]) -> Screen:
    view, board, seat = reader.view, reader.view.board, _seat(reader)
    if board.phase is Phase.OVER:
        return Screen("The game is over.")
    lines: list[str] = []
    controls: list[Control] = []
    if seat in board.asked:
        lines += _offer(reader)
        controls.append(answers(view.answer))
    orders = {0: "Ask me again", board.round: "Pass all this round", ALL_ROUNDS: "Pass until I say"}
    current = reader.declines_through if reader.declines_through in orders else 0
    tokens = counted(board.agents[seat].tokens, "token")
    lines.append(f"You have {tokens}. Each one left at the end scores {scoring.TOKEN}.")
    if not current:
        lines.append("You are asked about every offer. To save taps, pass in advance.")
    elif current == ALL_ROUNDS:
        lines.append("You pass on every later offer **until you say otherwise**.")
    else:
        lines.append("You pass on every later offer **this round**.")
    if board.swipes is Swipes.ANYONE:
        lines.append("-# If you pass in advance you get no ping, which others may notice.")
    del orders[current]
    controls.append([Button(label, Decline(order, PANEL)) for order, label in orders.items()])
    return Screen("\n".join(lines), controls=controls)


def _seat(reader: Reader[View]) -> Seat:
    if reader.seat is None:
        raise Refusal("You are not playing at this table, so you cannot swipe.")
    return reader.seat


def _offer(reader: Reader[View]) -> list[str]:
    view = reader.view
    lines = [secret_answer(reader) or f"**Swipe?** On offer: {on_offer(view.board)}."]
    for depth, pair in own_pairs_on_offer(view).items():
        lines += [f"{DEPTH_NAMES[depth]}: {shown(*pair)}", net_gain(view, pair)]
    return lines
