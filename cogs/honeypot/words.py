"""How cards, scores and events are put into words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cogs.kit.alt_text import result, seat_name
from cogs.kit.text import Names
from locales import N_, _, listing, ngettext
from render.honeypot import labels
from render.honeypot.labels import DEPTH_NAMES, RUBY, TOKEN, name_of, suit_of
from render.kit.figures import figure, signed
from rules.contract import Outcome, Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.components import Card, Kind
from rules.honeypot.flow import bonus_leader
from rules.honeypot.model import (
    BOTTOM,
    Board,
    BonusWon,
    Dug,
    GameEvent,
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
    (labels.GOOD.emoji, N_("Good Intel")),
    (labels.BAD.emoji, N_("Bad Intel")),
    (labels.DISGUISE.emoji, N_("Disguises")),
    (labels.CODEBOOK.emoji, N_("Codebooks")),
    (labels.BERRY.emoji, N_("Berries")),
    (labels.HONEYDIPPER.emoji, N_("Dippers")),
    (labels.HONEYCOMB.emoji, N_("Honeycombs")),
    (RUBY, N_("Rubies")),
    (TOKEN, N_("Tokens")),
    (labels.BEES.emoji, N_("Bees")),
)
"""In the order of a Score's fields."""
_BONUS_WON = {
    "depth": N_("{name} dug deepest and won {card}."),
    "score": N_("{name} won {card}: joint deepest, with the fewest points."),
    "order": N_("{name} won {card}: joint deepest, and the later to play."),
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
    rubies = rubies_in_words(card.rubies)
    if card.kind is Kind.RUBIES:
        return rubies
    return f"{name_of(card)} ({rubies})" if card.rubies else name_of(card)


def rubies_in_words(count: int) -> str:
    return ngettext("{count} ruby", "{count} rubies", count)


def points_in_words(count: int) -> str:
    return ngettext("{points} point", "{points} points", count, points=figure(count))


def tokens_in_words(count: int) -> str:
    return ngettext("{count} token", "{count} tokens", count)


def layer(depth: int, cards: str) -> str:
    return _("{depth}: {cards}", depth=_(DEPTH_NAMES[depth]), cards=cards)


def itemised(score: scoring.Score, *, named: bool = True) -> str:
    """As in "🍓 Berries +5 · 🐝 Bees −7", or "🍓 +5 · 🐝 −7". Empty if every category is 0."""
    items = (
        f"{emoji} {_(name)} {signed(points)}" if named else f"{emoji} {signed(points)}"
        for (emoji, name), points in zip(_CATEGORIES, score, strict=True)
        if points
    )
    return " · ".join(map(_unbroken, items))


def explained(change: scoring.Score, *, named: bool = True) -> str:
    """A change with its reasons, as in "+8 (🍓 Berries +2 · 💎 Rubies +6)"."""
    items = itemised(change, named=named)
    return f"{signed(sum(change))} ({items})" if items else "0"


def depth_name(depth: int) -> str:
    return _(DEPTH_NAMES[depth]).lower()


def direction(clockwise: bool) -> str:
    return _("clockwise") if clockwise else _("anticlockwise")


def tell(event: GameEvent, names: Names) -> str:
    match event:
        case RoundBegan(round=round, first=first, bonus=bonus):
            return _(
                "Round {round} opens with {name}. Its bonus is {card}.",
                round=round,
                name=names[first],
                card=shown(bonus),
            )
        case Reshuffled():
            return _("The discards were shuffled into a new deck.")
        case Opened(seat, author):
            return _("{name} opened {author}'s folder.", name=names[seat], author=names[author])
        case Dug(seat, pair):
            # Translators: After cards, a full stop is added unless the last is "Bees!".
            return sentence(_("{name} dug past {cards}", name=names[seat], cards=shown(*pair)))
        case Kept(seat, pair, depth) if depth == BOTTOM:
            return sentence(_("{name} had to keep {cards}", name=names[seat], cards=shown(*pair)))
        case Kept(seat, pair):
            return sentence(_("{name} kept {cards}", name=names[seat], cards=shown(*pair)))
        case Stung(seat, freed) if freed is not None:
            return _(
                "{name} took the Bees from {other}. Ouch!", name=names[seat], other=names[freed]
            )
        case Stung(seat):
            return _("{name} took the Bees. Ouch!", name=names[seat])
        case RubiesShifted(changes):
            shifts = ", ".join(f"{names[seat]} {signed(points)}" for seat, points in changes)
            return _("The 💎 ranking changed: {changes}.", changes=shifts)
        case Shredded(seat, card):
            return _("{name} shredded {card}.", name=names[seat], card=shown(card))
        case NothingToShred(seat):
            return _("{name} had no card left for the Shredder.", name=names[seat])
        case Swiped(seat):
            return _("{name} paid a token and swiped the rest.", name=names[seat])
        case Passed(seat):
            return _("{name} did not swipe.", name=names[seat])
        case NobodySwiped():
            return _("Nobody swiped the rest.")
        case BonusWon(seat, card, by):
            return _(_BONUS_WON[by], name=names[seat], card=shown(card))


def score_sheet(board: Board, names: Names, *, named: bool = True) -> str:
    """Everyone's score by category, the best first."""
    scores, ranking = scoring.scores(board.agents), scoring.ranking(board.agents)
    lines = []
    for seat in ranking.best_first:
        line = _("{name}: **{score}**", name=names[seat], score=figure(ranking.scores[seat]))
        if ranking.scores.count(ranking.scores[seat]) > 1:
            line += f" ({rubies_in_words(scoring.rubies(board.agents[seat].collection))})"
        lines += [line, "-# " + (itemised(scores[seat], named=named) or _("Nothing scores."))]
    if len(set(ranking.scores)) < len(scores):
        lines.append(_("The tie-break is the number of rubies."))
    return "\n".join(lines)


def describe(view: View) -> str:
    """The alt text of a game under way."""
    return _with_agents([*_scene(view, seat_name)], view.board, range(len(view.board.agents)))


def describe_final(view: View, outcome: Outcome) -> str:
    return _with_agents([result(outcome)], view.board, outcome.best_first)


def _with_agents(lines: Sequence[str], board: Board, seats: Sequence[Seat]) -> str:
    """Where six collections would not fit in an alt text, it gives their sizes."""
    full = " ".join([*lines, *_agents(board, seats, seat_name, in_full=True)])
    if len(full) <= 1024:
        return full
    return " ".join([*lines, *_agents(board, seats, seat_name, in_full=False)])


def in_full(view: View, names: Names) -> Iterator[str]:
    board = view.board
    yield from _scene(view, names.__getitem__)
    if board.phase is not Phase.OVER:
        yield _("Turn order: {names}.", names=", ".join(names[s] for s in board.turn_order()))
    yield from _agents(board, range(len(board.agents)), names.__getitem__, in_full=True)
    if view.seal:
        yield _("Your folder:")
        for depth, pair in enumerate(pairs(view.hand, view.seal)):
            yield layer(depth, spelt(*pair))
    elif view.hand:
        yield _("Your cards: {cards}.", cards=", ".join(map(spelt, view.hand)))


def _scene(view: View, name: Callable[[Seat], str]) -> Iterator[str]:
    board = view.board
    if board.phase is Phase.OVER:
        yield _("The game is over.")
        return
    yield _(
        "Round {round}, {direction}. Bonus: {card}.",
        round=board.round,
        direction=direction(board.clockwise),
        card=spelt(board.bonus),
    )
    if board.phase is Phase.ARRANGE:
        waiting = (name(seat) for seat, sealed in enumerate(view.sealed) if not sealed)
        yield _("Yet to seal: {names}.", names=listing(waiting))
        return
    if leader := bonus_leader(board):
        yield _("Deepest digger so far: {name}.", name=name(leader[0]))
    folder = board.folders[-1]
    yield _("{name} has {author}'s folder.", name=name(folder.holder), author=name(folder.author))
    facts = {"cards": spelt(*folder.shown[-1]), "depth": depth_name(folder.depth)}
    if board.phase is Phase.CHOOSE:
        yield _("Open pair: {cards} ({depth}).", **facts)
    else:
        yield _("Kept: {cards} ({depth}).", **facts)
    if board.asked:
        yield _("The rest is offered to {names}.", names=listing(map(name, board.asked)))


def _agents(
    board: Board, seats: Sequence[Seat], name: Callable[[Seat], str], *, in_full: bool
) -> Iterator[str]:
    totals = scoring.totals(board.agents)
    for seat in seats:
        agent, total = board.agents[seat], totals[seat]
        held = Counter(name_of(card) for card in agent.collection if card.kind is not Kind.RUBIES)
        cards = [card if count == 1 else f"{card} ×{count}" for card, count in held.items()]
        size = ngettext("{count} card", "{count} cards", len(agent.collection))
        parts = [
            points_in_words(total),
            *(cards if in_full else [size]),
            rubies_in_words(scoring.rubies(agent.collection)),
            tokens_in_words(agent.tokens),
            *([_("the Bees")] if agent.stung else []),
        ]
        yield _("{name}: {holdings}.", name=name(seat), holdings=", ".join(parts))
