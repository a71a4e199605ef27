"""The picture in words: briefly as its alt text, and in full for Describe."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cogs.honeypot.folder import drafted
from cogs.honeypot.words import (
    layer,
    points_in_words,
    prompt,
    rubies_in_words,
    spelt,
    tokens_in_words,
)
from cogs.kit.alt_text import LONGEST_ALT, result, seat_name
from cogs.kit.face import Reader
from locales import _, listing, ngettext
from render.honeypot.labels import DEPTH_NAMES, name_of
from rules.contract import Outcome, Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import layers, pair_at, pairs
from rules.honeypot.components import Kind
from rules.honeypot.flow import bonus_leader
from rules.honeypot.model import BOTTOM, TOP, Board, Phase, View


def alt_text(view: View) -> str:
    """The alt text of a game under way."""
    return _with_agents([*_situation(view, seat_name)], view.board, range(len(view.board.agents)))


def final_alt_text(view: View, outcome: Outcome) -> str:
    return _with_agents([result(outcome)], view.board, outcome.best_first)


def _with_agents(lines: Sequence[str], board: Board, seats: Sequence[Seat]) -> str:
    """Where six collections would not fit in an alt text, it gives their sizes."""
    full = " ".join([*lines, *_agents(board, seats, seat_name, in_full=True)])
    if len(full) <= LONGEST_ALT:
        return full
    return " ".join([*lines, *_agents(board, seats, seat_name, in_full=False)])


def describe(reader: Reader[View]) -> Iterator[str]:
    view, board, names = reader.view, reader.view.board, reader.names
    yield from _situation(view, names.__getitem__)
    yield from _turn_so_far(reader)
    if board.phase is not Phase.OVER:
        yield _("Turn order: {names}.", names=", ".join(names[s] for s in board.turn_order()))
    yield from _agents(board, range(len(board.agents)), names.__getitem__, in_full=True)
    if view.seal:
        yield _("Your folder:")
        for depth, pair in enumerate(pairs(view.hand, view.seal)):
            yield layer(depth, spelt(*pair))
    elif view.hand:
        yield _("Your cards: {cards}.", cards=", ".join(map(spelt, view.hand)))


def _turn_so_far(reader: Reader[View]) -> Iterator[str]:
    view, board = reader.view, reader.view.board
    if board.phase is Phase.ARRANGE:
        placed = drafted(reader)
        if placed and not (view.seal and placed == layers(view.seal)[:BOTTOM]):
            yield _("Chosen so far, and not yet sealed:")
            for depth, places in enumerate(placed):
                yield layer(depth, spelt(*pair_at(view.hand, places)))
    elif board.phase is not Phase.OVER:
        folder = board.folders[-1]
        if folder.kept is None and folder.depth > TOP:
            yield _("Already dug past: {cards}.", cards=spelt(*folder.shown[TOP]))
        if board.phase is Phase.SHRED:
            yield prompt(view, reader.names)


def _situation(view: View, name: Callable[[Seat], str]) -> Iterator[str]:
    board = view.board
    if board.phase is Phase.OVER:
        yield _("The game is over.")
        return
    yield _(
        "Round {round}, {direction}. Bonus: {card}.",
        round=board.round,
        direction=_("clockwise") if board.clockwise else _("anticlockwise"),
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
    facts = {"cards": spelt(*folder.shown[-1]), "depth": _(DEPTH_NAMES[folder.depth]).lower()}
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
