"""Answering a swipe offer, its private receipt, and the panel of standing orders."""

from cogs.honeypot.words import explained, layer, on_offer, shown, tokens_in_words
from cogs.kit.face import Reader
from cogs.kit.screen import ALL_ROUNDS, Button, Control, Decline, Open, Play, Screen
from locales import _, listing
from render.honeypot.labels import TOKEN
from render.kit.figures import signed
from rules.contract import Refusal, Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.model import Answer, Pair, Pass, Phase, Swipe, Swipes, View

PANEL, RECEIPT = "swiping", "answered"


def auto_pass() -> Button:
    return Button(_("Auto-pass"), Open(PANEL))


def answers(given: Answer | None = None) -> list[Button]:
    cost = signed(-scoring.TOKEN)
    swipe = Button(
        _("Swipe for a token ({points})", points=cost), Play((Swipe(),), RECEIPT), "primary", TOKEN
    )
    let_go = Button(_("Pass"), Play((Pass(),), RECEIPT))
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
    return "-# " + _("If you swipe it: {points}", points=explained(change))


def needs_receipt(reader: Reader[View]) -> bool:
    """A receipt is needed only while an answer is secret. The board tells how an offer ended."""
    return reader.seat in reader.view.board.asked


def receipt(reader: Reader[View]) -> Screen:
    """The answer just given, and the way to change it."""
    if _seat(reader) not in reader.view.board.asked:
        return Screen(_("That offer is settled. Play goes on at the board."))
    return Screen("\n".join(_offer(reader)), controls=[[*answers(reader.view.answer), auto_pass()]])


def secret_answer(reader: Reader[View]) -> str:
    """What the reader has said to an offer that is still open, if anything."""
    view = reader.view
    if view.answer is None:
        return ""
    if view.answer == Pass():
        return _("**You pass.** You may change your mind until all have answered.")
    ahead = view.board.asked[: view.board.asked.index(_seat(reader))]
    if not ahead:
        return _("**You want to swipe.** You get it, and pay, once all have answered.")
    rivals = listing((reader.names[seat] for seat in ahead), "or")
    return _(
        "**You want to swipe.** You get it, and pay, unless {names} wants it too.", names=rivals
    )


def panel(reader: Reader[View]) -> Screen:
    view, board, seat = reader.view, reader.view.board, _seat(reader)
    if board.phase is Phase.OVER:
        return Screen(_("The game is over."))
    lines: list[str] = []
    controls: list[Control] = []
    if seat in board.asked:
        lines += _offer(reader)
        controls.append(answers(view.answer))
    orders = {
        0: _("Ask me again"),
        board.round: _("Pass all this round"),
        ALL_ROUNDS: _("Pass until I say"),
    }
    current = reader.declines_through if reader.declines_through in orders else 0
    tokens = tokens_in_words(board.agents[seat].tokens)
    lines.append(
        _(
            "You have {tokens}. Each one left at the end scores {points}.",
            tokens=tokens,
            points=scoring.TOKEN,
        )
    )
    if not current:
        lines.append(_("You are asked about every offer. To save taps, pass in advance."))
    elif current == ALL_ROUNDS:
        lines.append(_("You pass on every later offer **until you say otherwise**."))
    else:
        lines.append(_("You pass on every later offer **this round**."))
    if board.swipes is Swipes.ANYONE:
        lines.append("-# " + _("If you pass in advance you get no ping, which others may notice."))
    del orders[current]
    controls.append([Button(label, Decline(order, PANEL)) for order, label in orders.items()])
    return Screen("\n".join(lines), controls=controls)


def _seat(reader: Reader[View]) -> Seat:
    if reader.seat is None:
        raise Refusal("You are not playing at this table, so you cannot swipe.")
    return reader.seat


def _offer(reader: Reader[View]) -> list[str]:
    view = reader.view
    lines = [
        secret_answer(reader) or _("**Swipe?** On offer: {pairs}.", pairs=on_offer(view.board))
    ]
    for depth, pair in own_pairs_on_offer(view).items():
        lines += [layer(depth, shown(*pair)), net_gain(view, pair)]
    return lines
