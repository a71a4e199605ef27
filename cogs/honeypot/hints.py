"""The hard computer's move, with a reason that a player can check against the board."""

from collections.abc import Iterator, Sequence

from cogs.honeypot import folder
from cogs.honeypot.swiping import own_pairs_on_offer
from cogs.honeypot.words import sentence, shown
from cogs.kit.face import Reader, Tip
from locales import _, listing
from render.kit.figures import signed
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import layers, pairs
from rules.honeypot.components import ROUNDS
from rules.honeypot.model import Board, Dig, Keep, Move, Pass, Phase, Seal, Shred, Swipe, View


def hint(reader: Reader[View], moves: Sequence[Move]) -> str:
    view, board, seat, move = reader.view, reader.view.board, reader.seat, moves[0]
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
                return _(
                    "Shred {card}: that is {points} now, and no card does better.",
                    card=name,
                    points=swing,
                )
            return _(
                "Shred {card}: that is {points} now, and the others promise more later.",
                card=name,
                points=swing,
            )
        case Swipe() | Pass():
            return _swipe_or_pass(view, seat, move == Swipe())


def recall(reader: Reader[View], moves: Sequence[Move]) -> str:
    match move := moves[0]:
        case Seal():
            top, middle, bottom = (shown(*pair) for pair in pairs(reader.view.hand, move))
            return _(
                "You put {top} on top, then {middle}, then {bottom}",
                top=top,
                middle=middle,
                bottom=bottom,
            )
        case Swipe():
            return _("You chose to swipe.")
        case Pass():
            return _("You passed.")
    return ""


def tips(reader: Reader[View]) -> Iterator[Tip]:
    board, seat = reader.view.board, reader.seat
    if seat is None:
        return
    if board.phase is Phase.ARRANGE:
        text = _("Your rival keeps one of your three pairs. Put the best where they will not look.")
        yield Tip("arrange", text)
    elif seat in board.asked:
        yield Tip("swipe", _("A swipe gets you one more pair, unseen. It costs a token, worth 2."))
    elif board.phase is Phase.SHRED and board.folders[-1].holder == seat:
        yield Tip("shred", _("Shred what hurts you, such as Bad Intel or a second Dipper."))
    elif board.phase is Phase.CHOOSE and board.folders[-1].holder == seat:
        yield Tip("keep", _("Keep this pair, or lose it and see the next. Most points wins."))
        yield Tip("bonus", _("Whoever digs deepest in a round also wins its bonus card."))


def _arrangement(reader: Reader[View], seat: Seat, seal: Seal) -> str:
    board, receiver = reader.view.board, reader.view.board.after(seat)
    top, middle, bottom = packed = pairs(reader.view.hand, seal)
    a, b, c = (signed(scoring.swing(board.agents, receiver, pair)) for pair in packed)
    said = [
        sentence(
            _(
                "Put {top} on top, then {middle}, then {bottom}",
                top=shown(*top),
                middle=shown(*middle),
                bottom=shown(*bottom),
            )
        ),
        _(
            "As {name} digs, that offers them {points}.",
            name=reader.names[receiver],
            points=listing([a, b, c]),
        ),
    ]
    chosen = folder.drafted(reader) or ()
    if chosen != layers(seal)[: len(chosen)]:
        said.append(_("It would replace the pairs that you have chosen so far."))
    return " ".join(said)


def _keep_or_dig(board: Board, seat: Seat, keep: bool) -> str:
    opened = board.folders[-1]
    swing = signed(scoring.swing(board.agents, seat, opened.shown[-1]))
    if keep:
        return _(
            "Keep. This pair is {points} for you now, and what lies under it is likely worse.",
            points=swing,
        )
    if opened.swiper is not None:
        return _(
            "Dig. This pair is {points} for you now, and the bottom one is likely better.",
            points=swing,
        )
    return _(
        "Dig. This pair is {points} for you now. Going deeper promises more, and bids for {card}.",
        points=swing,
        card=shown(board.bonus),
    )


def _swipe_or_pass(view: View, seat: Seat, swipe: bool) -> str:
    board = view.board
    if known := own_pairs_on_offer(view).values():
        net = signed(max(sum(scoring.swipe_changes(board.agents, seat, pair)) for pair in known))
        fact = _(
            "You packed this folder: the best that is left is {points} now, with the token paid.",
            points=net,
        )
        if swipe:
            return _("Swipe. {fact} In the long run it repays the token.", fact=fact)
        return _("Pass. {fact} In the long run the token is worth more.", fact=fact)
    if swipe:
        return _("Swipe. What is left should bring more than the token is worth.")
    if board.round == ROUNDS:
        return _(
            "Pass. What is left is unlikely to beat the token's {points} sure points.",
            points=scoring.TOKEN,
        )
    return _("Pass. The token is likely to be worth more on a later folder.")
