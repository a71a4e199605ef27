"""How cards, scores and events are put into words."""

from cogs.kit.text import Names
from locales import N_, _, listing, ngettext
from render.honeypot import labels
from render.honeypot.labels import DEPTH_NAMES, RUBY, TOKEN, name_of, suit_of
from render.kit.figures import figure, signed
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.components import Card, Kind
from rules.honeypot.model import (
    BOTTOM,
    TOP,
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
"""Each category's emoji and name, in the order of a Score's fields."""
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
    """Add a full stop, unless the text ends in "Bees!"."""
    return text if text.endswith("!") else f"{text}."


def _unbroken(text: str) -> str:
    """Use no-break spaces, so that a phone never wraps between an emoji, its name and points."""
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


def prompt(view: View, names: Names) -> str:
    board = view.board
    if board.phase is Phase.OVER:
        return _("The game is over.")
    if board.phase is Phase.ARRANGE:
        waiting = listing(names[seat] for seat, sealed in enumerate(view.sealed) if not sealed)
        return ngettext(
            "{names}: arrange your folder in secret.",
            "{names}: arrange your folders in secret.",
            view.sealed.count(False),
            names=waiting,
        )
    if board.phase is Phase.SHRED:
        holder = names[board.folders[-1].holder]
        return ngettext(
            "{name}, feed your Shredder {count} card.",
            "{name}, feed your Shredder {count} cards.",
            board.shreds,
            name=holder,
        )
    if board.phase is Phase.OFFER:
        return _swipe_or_pass(board, names)
    return _keep_or_dig(board, names)


def _keep_or_dig(board: Board, names: Names) -> str:
    opened = board.folders[-1]
    pair = opened.shown[-1]
    facts = {"name": names[opened.holder], "cards": shown(*pair)}
    if opened.depth == TOP:
        question = _("{name}, keep or dig? On top is {cards}", **facts)
    else:
        question = _("{name}, keep or dig? The middle pair is {cards}", **facts)
    changes = itemised(scoring.changes(board.agents, opened.holder, pair))
    if not changes:
        note = _("If kept, it scores nothing for now.")
    elif scoring.shredders(pair):
        note = _("If kept, with the best card shredded: {changes}", changes=changes)
    else:
        note = _("If kept: {changes}", changes=changes)
    return f"{sentence(question)}\n-# {note}"


def on_offer(board: Board) -> str:
    return (
        _("the middle and bottom pairs") if board.folders[-1].depth == TOP else _("the bottom pair")
    )


def _swipe_or_pass(board: Board, names: Names) -> str:
    folder = board.folders[-1]
    # All who are asked are named, for a quick answer would give a standing order away.
    asked = listing(names[seat] for seat in board.asked)
    notes = [_("On offer: {pairs}.", pairs=on_offer(board))]
    if len(board.asked) > 1:
        notes.append(_("Answers are secret, and the first named to say yes gets it."))
    elif board.asked[0] == board.after(folder.receiver) != board.first:
        notes.append(_("Your own turn follows."))
    text = _(
        "{names}, swipe the rest of {author}'s folder?", names=asked, author=names[folder.author]
    )
    return f"{text}\n-# {' '.join(notes)}"


def standing(view: View, seat: Seat) -> str:
    agent, total = view.board.agents[seat], scoring.totals(view.board.agents)[seat]
    held = [points_in_words(total), f"{TOKEN} {agent.tokens}"]
    return ", ".join([*held, labels.BEES.emoji] if agent.stung else held)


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


def ending(view: View, names: Names) -> str:
    """Everyone's score by category, the best first."""
    agents = view.board.agents
    scores, ranking = scoring.scores(agents), scoring.ranking(view)
    lines = []
    for seat in ranking.best_first:
        line = _("{name}: **{score}**", name=names[seat], score=figure(ranking.scores[seat]))
        if ranking.scores.count(ranking.scores[seat]) > 1:
            line += f" ({rubies_in_words(scoring.rubies(agents[seat].collection))})"
        lines += [line, "-# " + (itemised(scores[seat]) or _("Nothing scores."))]
    if len(set(ranking.scores)) < len(scores):
        lines.append(_("The tie-break is the number of rubies."))
    return "\n".join(lines)
