"""The controls of a turn, and the two private panels."""

from collections.abc import Sequence
from functools import partial

from cogs.honk import choices, words
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Button, Control, Menu, Open, Pick, Picture, Play, Screen
from cogs.kit.text import Names
from locales import _, ngettext
from render.honk.panels import nest
from rules.contract import Refusal
from rules.honk.components import HAND_LIMIT, Food
from rules.honk.model import Discard, Feed, Move, Player, Take, View
from rules.honk.naming import by_colour

GOLDEN_EGGS = "golden"
"""The name of the panel that shows a player what their golden eggs are worth."""

_CONFIRM, _BACK = "confirm", "back"
_MOST_FEED_BUTTONS = {2: 3, 3: 2, 4: 1, 5: 1}
"""By the number of players. Each fills a line on a phone, and a fuller table is taller."""


def controls(view: View, names: Names) -> list[Control]:
    return _controls(view, worded=False, then="")


def _controls(view: View, *, worded: bool, then: str) -> list[Control]:
    """`then` is the panel to show after taking too many cards."""
    rows = [] if view.turn is None else _moves(view, view.players[view.turn], worded, then)
    if any(player.golden_eggs for player in view.players):
        rows.append([Button(_("My golden eggs"), Open(GOLDEN_EGGS), emoji="✨")])
    return rows


def turn_panel(reader: Reader[View]) -> Screen:
    """The private panel of the player whose turn it is."""
    if reader.draft:
        return _proposal(reader)
    view = reader.view
    assert view.turn is not None
    player = view.players[view.turn]
    name = reader.names[view.turn]
    lines = [_now_discard(player) if player.excess else words.task(view, player, name)]
    if player.hand:
        hand = by_colour(player.hand) if reader.worded else words.symbols(player.hand)
        lines.append(_("You hold {food}.", food=hand))
    text = "\n".join(lines + words.warnings(view))
    return Screen(text, controls=_controls(view, worded=reader.worded, then=TURN))


def draft_for(reader: Reader[View], moves: Sequence[Move]) -> tuple[str, ...] | None:
    """No control holds two moves, so a hint to take and discard is drafted."""
    match moves:
        case [Take(taken), Discard(spare)]:
            return " ".join(taken), " ".join(spare)
    return None


def pick(reader: Reader[View], step: str) -> tuple[str, ...] | Play:
    if not reader.draft or step not in (_CONFIRM, _BACK):
        raise Refusal("That choice does not exist. Use the buttons on the board.")
    return Play(drafted(reader.draft)) if step == _CONFIRM else ()


def golden_eggs_panel(reader: Reader[View]) -> Screen:
    if reader.seat is None:
        raise Refusal("You are not playing at this table, so you have no golden eggs.")
    values = reader.view.won_values[reader.seat]
    if not values:
        return Screen(_("You have no golden eggs. Lift the last goose off one to win it."))
    eggs = reader.view.players[reader.seat].eggs
    # A golden egg comes with a goose, which lays a regular one: the points are never singular.
    total = ngettext(
        "With {count} regular egg, you have **{points} points**.",
        "With {count} regular eggs, you have **{points} points**.",
        eggs,
        points=eggs + sum(values),
    )
    worth = words.worth(values)
    return Screen(f"{worth} {total}", Picture(partial(nest, values), worth))


def _now_discard(player: Player) -> str:
    return ngettext(
        "Now discard {count} card, down to {limit}.",
        "Now discard {count} cards, down to {limit}.",
        player.excess,
        limit=HAND_LIMIT,
    )


def _proposal(reader: Reader[View]) -> Screen:
    take, discard = drafted(reader.draft)
    text = _(
        "Take {food}, then discard {spare}?",
        food=words.spelt(take.cards),
        spare=words.spelt(discard.cards),
    )
    buttons = [Button(_("Confirm"), Pick(_CONFIRM), "success"), Button(_("Back"), Pick(_BACK))]
    return Screen(text, controls=[buttons])


def drafted(draft: tuple[str, ...]) -> tuple[Take, Discard]:
    taken, spare = (tuple(map(Food, step.split())) for step in draft)
    return Take(taken), Discard(spare)


def _moves(view: View, player: Player, worded: bool, then: str) -> list[Control]:
    if player.excess:
        prompt = ngettext("Discard {count} card…", "Discard {count} cards…", player.excess)
        return [Menu(prompt, choices.discards(view, player))]
    take = Menu(_("Take two food cards…"), choices.takes(view, player, then))
    if not (geese := view.affordable(player.hand)):
        return [take]
    # Only a menu has room to say what a goose eats and what lies under it.
    if worded or len(geese) > _MOST_FEED_BUTTONS[len(view.players)]:
        return [Menu(_("Feed a goose…"), choices.feeds(view, player)), take]
    buttons = [
        Button(words.feed_label(view, player, g), Play((Feed(g.column, g.row),)), "success")
        for g in geese
    ]
    return [buttons, take]
