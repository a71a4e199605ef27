"""How cards, scores and events are put into words."""

from collections import Counter
from collections.abc import Iterable

from cogs.kit.text import Names, counted, listed
from render.honeypot import labels
from render.honeypot.labels import DEPTH_NAMES, RUBY, TOKEN, name_of, suit_of
from render.kit.figures import figure, signed
from render.kit.palette import SEATS
from rules.honeypot import scoring
from rules.honeypot.components import Card, Kind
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
    Phase,
    Reshuffled,
    RoundBegan,
    Shredded,
    Stung,
    Swiped,
    View,
)

_CATEGORIES = (
    f"{labels.GOOD.emoji} Good Intel",
    f"{labels.BAD.emoji} Bad Intel",
    f"{labels.DISGUISE.emoji} Disguises",
    f"{labels.CODEBOOK.emoji} Codebooks",
    f"{labels.BERRY.emoji} Berries",
    f"{labels.HONEYDIPPER.emoji} Dippers",
    f"{labels.HONEYCOMB.emoji} Honeycombs",
    f"{RUBY} Rubies",
    f"{TOKEN} Tokens",
    f"{labels.BEES.emoji} Bees",
)
"""In the order of a Score's fields."""
_BONUS_REASONS = {
    "depth": "for digging deepest",
    "score": "as the lowest scorer among the deepest diggers",
    "order": "as the last to play of those level on depth and score",
}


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


def itemised(score: scoring.Score) -> str:
    """As in "🍓 Berries +5 · 🐝 Bees −7". Empty if every category is 0."""
    items = zip(_CATEGORIES, score, strict=True)
    return " · ".join(_unbroken(f"{name} {signed(points)}") for name, points in items if points)


def depth_name(depth: int) -> str:
    return DEPTH_NAMES[depth].lower()


def direction(clockwise: bool) -> str:
    return "clockwise" if clockwise else "anticlockwise"


def tell(event: Event, names: Names) -> str:
    match event:
        case RoundBegan(round, first, clockwise, bonus):
            return (
                f"Round {round} goes {direction(clockwise)} from {names[first]}. "
                f"Its deepest digger wins {shown(bonus)}."
            )
        case Reshuffled():
            return "The discards were shuffled into a new deck."
        case Opened(seat, author):
            return f"{names[seat]} opened {names[author]}'s folder."
        case Dug(seat, pair):
            return sentence(f"{names[seat]} dug past {shown(*pair)}")
        case Kept(seat, pair, depth):
            verb = "had to keep" if depth == BOTTOM else "kept"
            return sentence(f"{names[seat]} {verb} the {depth_name(depth)} pair, {shown(*pair)}")
        case Stung(seat, freed):
            source = "" if freed is None else f" from {names[freed]}"
            return f"{names[seat]} took the Bees{source}. Ouch!"
        case Shredded(seat, card):
            return f"{names[seat]} shredded {shown(card)}."
        case NothingToShred(seat):
            return f"{names[seat]} had no card left for the Shredder."
        case Swiped(seat, keeper):
            return f"{names[seat]} paid a token and swiped the rest from {names[keeper]}."
        case NobodySwiped():
            return "Nobody swiped the rest."
        case BonusWon(seat, card, by):
            return f"{names[seat]} won the bonus, {shown(card)}, {_BONUS_REASONS[by]}."


def score_sheet(board: Board, names: Names) -> str:
    """Everyone's score by category, the best first."""
    scores, ranking = scoring.scores(board.agents), scoring.ranking(board.agents)
    lines = []
    for seat in sorted(range(len(scores)), key=ranking.places.__getitem__):
        line = f"{names[seat]}: **{figure(ranking.scores[seat])}**"
        if ranking.scores.count(ranking.scores[seat]) > 1:
            rubies = scoring.rubies(board.agents[seat].collection)
            line += f", with {counted(rubies, 'ruby', 'rubies')}"
        lines.append(f"{line}\n-# {itemised(scores[seat]) or 'Nothing that scores'}")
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
        winners = scoring.ranking(board.agents).winners
        return f"The game is over, won by {listed(SEATS[seat].name for seat in winners)}."
    scene = f"Round {board.round}, {direction(board.clockwise)}. Bonus: {spelt(board.bonus)}."
    if board.phase is Phase.ARRANGE:
        sealed = listed(SEATS[seat].name for seat, done in enumerate(view.sealed) if done)
        return f"{scene} Sealed: {sealed or 'nobody'}."
    folder = board.folders[-1]
    verb = "looks at" if board.phase is Phase.CHOOSE else "has kept"
    return (
        f"{scene} {SEATS[folder.holder].name} {verb} the {depth_name(folder.depth)} pair of "
        f"{SEATS[folder.author].name}'s folder: {spelt(*folder.shown[-1])}."
    )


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
