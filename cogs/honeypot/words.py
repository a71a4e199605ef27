"""How cards, scores and events are put into words."""

from collections import Counter
from collections.abc import Iterable

from cogs.kit.text import Names, counted, listed
from render.honeypot import labels
from render.honeypot.labels import DEPTH_NAMES, RUBY, TOKEN, name_of, suit_of
from render.kit.figures import figure, signed
from render.kit.palette import SEATS
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.components import Card, Kind
from rules.honeypot.flow import bonus_leader
from rules.honeypot.model import (
    BOTTOM,
    Board,
    BonusWon,
    Dug,
    Event,
    Kept,
    NobodySwiped,
    NothingToShred,
    Opened,
    Passed,
    Phase,
    Reshuffled,
    RoundBegan,
    RubiesShifted,
    Shredded,
    Stung,
    Swiped,
    View,
)

_CATEGORIES = (
    (labels.GOOD.emoji, "Good Intel"),
    (labels.BAD.emoji, "Bad Intel"),
    (labels.DISGUISE.emoji, "Disguises"),
    (labels.CODEBOOK.emoji, "Codebooks"),
    (labels.BERRY.emoji, "Berries"),
    (labels.HONEYDIPPER.emoji, "Dippers"),
    (labels.HONEYCOMB.emoji, "Honeycombs"),
    (RUBY, "Rubies"),
    (TOKEN, "Tokens"),
    (labels.BEES.emoji, "Bees"),
)
"""In the order of a Score's fields."""


def shown(*cards: Card) -> str:
    """As in "🍓 Berry + 🔍 Good Intel 1 💎"."""
    return " + ".join(_unbroken(_shown(card)) for card in cards)


def spelt(*cards: Card) -> str:
    """Without emoji, to be read aloud or typed: "Berry + Good Intel 1 (1 ruby)"."""
    return " + ".join(map(_spelt, cards))


def sentence(text: str) -> str:
    """With a full stop, unless it ends in "Bees!"."""
    return text if text.endswith("!") else f"{text}."


def _unbroken(text: str) -> str:
    """So that a phone never wraps between an emoji, its name and its points."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _shown(card: Card) -> str:
    if card.kind is Kind.RUBIES:
        return f"{RUBY} {_spelt(card)}"
    return f"{suit_of(card).emoji} {name_of(card)} {RUBY * card.rubies}".strip()


def _spelt(card: Card) -> str:
    rubies = counted(card.rubies, "ruby", "rubies")
    if card.kind is Kind.RUBIES:
        return rubies
    return f"{name_of(card)} ({rubies})" if card.rubies else name_of(card)


def itemised(score: scoring.Score, *, named: bool = True) -> str:
    """As in "🍓 Berries +5 · 🐝 Bees −7", or "🍓 +5 · 🐝 −7". Empty if every category is 0."""
    items = (
        f"{emoji} {name} {signed(points)}" if named else f"{emoji} {signed(points)}"
        for (emoji, name), points in zip(_CATEGORIES, score, strict=True)
        if points
    )
    return " · ".join(map(_unbroken, items))


def explained(change: scoring.Score, *, named: bool = True) -> str:
    """A change with its reasons, as in "+8 (🍓 Berries +2 · 💎 Rubies +6)"."""
    items = itemised(change, named=named)
    return f"{signed(sum(change))} ({items})" if items else "0"


def depth_name(depth: int) -> str:
    return DEPTH_NAMES[depth].lower()


def direction(clockwise: bool) -> str:
    return "clockwise" if clockwise else "anticlockwise"


def tell(event: Event, names: Names) -> str:
    match event:
        case RoundBegan(round, first, _, bonus):
            return f"Round {round} opens with {names[first]}. Its bonus is {shown(bonus)}."
        case Reshuffled():
            return "The discards were shuffled into a new deck."
        case Opened(seat, author):
            return f"{names[seat]} opened {names[author]}'s folder."
        case Dug(seat, pair):
            return sentence(f"{names[seat]} dug past {shown(*pair)}")
        case Kept(seat, pair, depth) if depth == BOTTOM:
            return sentence(f"{names[seat]} had to keep {shown(*pair)}")
        case Kept(seat, pair):
            return sentence(f"{names[seat]} kept {shown(*pair)}")
        case Stung(seat, freed) if freed is not None:
            return f"{names[seat]} took the Bees from {names[freed]}. Ouch!"
        case Stung(seat):
            return f"{names[seat]} took the Bees. Ouch!"
        case RubiesShifted(changes):
            shifts = ", ".join(f"{names[seat]} {signed(points)}" for seat, points in changes)
            return f"The {RUBY} ranking changed: {shifts}."
        case Shredded(seat, card):
            return f"{names[seat]} shredded {shown(card)}."
        case NothingToShred(seat):
            return f"{names[seat]} had no card left for the Shredder."
        case Swiped(seat):
            return f"{names[seat]} paid a token and swiped the rest."
        case Passed(seat):
            return f"{names[seat]} did not swipe."
        case NobodySwiped():
            return "Nobody swiped the rest."
        case BonusWon(seat, card, by):
            winner, prize = names[seat], shown(card)
            return {
                "depth": f"{winner} dug deepest and won {prize}.",
                "score": f"{winner} won {prize}: joint deepest, with the fewest points.",
                "order": f"{winner} won {prize}: joint deepest, and the later to play.",
            }[by]


def score_sheet(board: Board, names: Names, *, named: bool = True) -> str:
    """Everyone's score by category, the best first."""
    scores, ranking = scoring.scores(board.agents), scoring.ranking(board.agents)
    lines = []
    for seat in sorted(range(len(scores)), key=ranking.places.__getitem__):
        line = f"{names[seat]}: **{figure(ranking.scores[seat])}**"
        if ranking.scores.count(ranking.scores[seat]) > 1:
            rubies = scoring.rubies(board.agents[seat].collection)
            line += f" ({counted(rubies, 'ruby', 'rubies')})"
        lines.append(f"{line}\n-# {itemised(scores[seat], named=named) or 'Nothing scores.'}")
    if len(set(ranking.scores)) < len(scores):
        lines.append("Rubies break ties. Agents level on those too share a place.")
    return "\n".join(lines)


def describe(view: View) -> str:
    """The board's alt text. Where six collections would not fit, it gives their sizes."""
    board = view.board
    full = " ".join([_scene(view), *_agents(board, in_full=True)])
    return full if len(full) <= 1024 else " ".join([_scene(view), *_agents(board, in_full=False)])


def _scene(view: View) -> str:
    board = view.board
    if board.phase is Phase.OVER:
        return f"The game is over, won by {_colours(scoring.ranking(board.agents).winners)}."
    facts = [f"Round {board.round}, {direction(board.clockwise)}. Bonus: {spelt(board.bonus)}."]
    if board.phase is Phase.ARRANGE:
        waiting = (seat for seat, sealed in enumerate(view.sealed) if not sealed)
        return " ".join([*facts, f"Yet to seal: {_colours(waiting)}."])
    if leader := bonus_leader(board):
        facts.append(f"Deepest digger so far: {SEATS[leader[0]].name}.")
    folder = board.folders[-1]
    holder, author = SEATS[folder.holder].name, SEATS[folder.author].name
    facts.append(f"{holder} has {author}'s folder.")
    pair = f"{spelt(*folder.shown[-1])} ({depth_name(folder.depth)})"
    facts.append(f"Open pair: {pair}." if board.phase is Phase.CHOOSE else f"Kept: {pair}.")
    if board.asked:
        facts.append(f"The rest is offered to {_colours(board.asked)}.")
    return " ".join(facts)


def _colours(seats: Iterable[Seat]) -> str:
    return listed(SEATS[seat].name for seat in seats)


def _agents(board: Board, *, in_full: bool) -> Iterable[str]:
    for seat, total in enumerate(scoring.totals(board.agents)):
        agent = board.agents[seat]
        held = Counter(name_of(card) for card in agent.collection if card.kind is not Kind.RUBIES)
        cards = [name if count == 1 else f"{name} ×{count}" for name, count in held.items()]
        parts = [
            counted(total, "point"),
            *(cards if in_full else [counted(len(agent.collection), "card")]),
            counted(scoring.rubies(agent.collection), "ruby", "rubies"),
            counted(agent.tokens, "token"),
            *["the Bees"] * agent.stung,
        ]
        yield f"{SEATS[seat].name}: {', '.join(parts)}."
