"""Advice: a move and what follows from it, and a newcomer's tips."""

from collections.abc import Iterator, Sequence

from cogs.honeypot import folder
from cogs.honeypot.words import explained, sentence, shown
from cogs.kit.face import Reader, Tip
from locales import N_, _, decimal, listing
from render.kit.figures import signed
from rules.contract import Fact
from rules.honeypot import facts, scoring
from rules.honeypot.arranging import layers, pairs
from rules.honeypot.model import Dig, Keep, Move, Pass, Phase, Seal, Shred, Swipe, View

_LIKELIEST = (
    N_("They are most likely to keep the top pair. On average they gain {points}."),
    N_("They are most likely to keep the middle pair. On average they gain {points}."),
    N_("They are most likely to dig to the bottom. On average they gain {points}."),
)


def hint(reader: Reader[View], moves: Sequence[Move]) -> str:
    board, seat = reader.view.board, reader.seat
    assert seat is not None
    match move := moves[0]:
        case Seal():
            return _arrangement(reader, move)
        case Keep():
            return sentence(_("Keep {cards}", cards=shown(*board.folders[-1].shown[-1])))
        case Dig():
            return sentence(_("Dig past {cards}", cards=shown(*board.folders[-1].shown[-1])))
        case Shred():
            return _("Shred {card}.", card=shown(scoring.shreds(board.agents[seat])[move]))
        case Swipe():
            return _("Swipe the rest of the folder.")
        case Pass():
            return _("Pass on the rest of the folder.")


def explain(reader: Reader[View], fact: Fact) -> str:
    match fact:
        case facts.Scores(change):
            return _("It changes your score by {points} now.", points=explained(change))
        case facts.ByTheEnd(points, change) if fact.worth < 0 < change.rubies:
            return _(
                "But rivals may yet overtake your rubies, so count it as about {points}.",
                points=_about(points),
            )
        case facts.ByTheEnd(points, change) if change.bees < 0 < fact.worth:
            return _(
                "But the Bees may yet move on to a rival, so count it as about {points}.",
                points=_about(points),
            )
        case facts.ByTheEnd(points) if fact.worth > 0:
            return _(
                "With the rest of the game to come, it is likely to be worth more: about {points}.",
                points=_about(points),
            )
        case facts.ByTheEnd(points):
            return _(
                "With the rest of the game to come, it is likely to be worth less: about {points}.",
                points=_about(points),
            )
        case facts.Unseen(points):
            return _(
                "The cards that may lie face down there bring you about {points} on average.",
                points=_about(points),
            )
        case facts.Packed(pair, change):
            return _(
                "You packed this folder, and {cards} is still in it: {points} for you.",
                cards=shown(*pair),
                points=explained(change),
            )
        case facts.Bonus():
            return _(
                "Its chance of the deepest digger's bonus, {card}, adds about {points}.",
                card=shown(reader.view.board.bonus),
                points=_about(fact.worth),
            )
        case facts.Leftovers(author):
            return _(
                "It leaves the rest for {name}, who packed it, to swipe: about {points} for you.",
                name=reader.names[author],
                points=_about(fact.worth),
            )
        case facts.Token():
            return _token(fact)
        case facts.Offers(receiver, points, likeliest, expected):
            offer = _(
                "As {name} digs, that offers them {points}.",
                name=reader.names[receiver],
                points=listing(map(signed, points)),
            )
            return f"{offer} {_(_LIKELIEST[likeliest], points=_about(expected))}"
        case facts.AllTold(points):
            return _("All told, that is about **{points}**.", points=_about(points))
        case facts.SwipeBack(pair, points, chance):
            return _(
                "There is a {chance} chance that they leave {cards} to swipe: {points} for you.",
                chance=decimal(chance, "0%"),
                cards=shown(*pair),
                points=signed(points),
            )
    raise ValueError(f"Not a fact of Honeypot: {fact}")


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


def _arrangement(reader: Reader[View], seal: Seal) -> str:
    top, middle, bottom = (shown(*pair) for pair in pairs(reader.view.hand, seal))
    text = _(
        "Put {top} on top, then {middle}, then {bottom}", top=top, middle=middle, bottom=bottom
    )
    said, chosen = [sentence(text)], folder.drafted(reader) or ()
    if chosen != layers(seal)[: len(chosen)]:
        said.append(_("It would replace the pairs that you have chosen so far."))
    return " ".join(said)


def _token(token: facts.Token) -> str:
    figures = {"points": scoring.TOKEN, "later": decimal(token.points)}
    if round(token.points, 1) == scoring.TOKEN:
        if token.is_spent:
            return _("It costs a token, which would score {points}.", **figures)
        return _("You keep your token, which scores {points}.", **figures)
    if token.is_spent:
        return _("It costs a token, worth about {later} with more folders to come.", **figures)
    return _("You keep your token, worth about {later} with more folders to come.", **figures)


def _about(points: float) -> str:
    """As in "+4.5"."""
    return decimal(points, "+0.#;−0.#") if round(points, 1) else "0"
