"""What HONK! says and shows."""

from collections.abc import Sequence
from functools import partial

from cogs.honk import choices, rulebook
from cogs.honk.describing import describe
from cogs.honk.words import called, haul, prize, spelt, symbols
from cogs.kit.face import Face, Reader
from cogs.kit.screen import Button, Control, Menu, Open, Picture, Screen
from cogs.kit.text import Names, counted, listed
from render.honk import scenes
from render.honk.board import board
from rules.contract import Refusal, Seat
from rules.honk import GAME
from rules.honk.components import HAND_LIMIT, Cards, components
from rules.honk.model import (
    HUNGRY_ROUNDS,
    Began,
    Discard,
    Discarded,
    Event,
    Fed,
    Feed,
    FlewOff,
    Move,
    Options,
    Player,
    Take,
    Took,
    View,
)
from rules.honk.moves import takes
from rules.honk.scoring import final_score

GOLDEN_EGGS = "golden"
"""The name of the panel that shows a player what theirs are worth."""

_QUIET_ROUNDS = 6
_MOST_FEED_BUTTONS = 10


class HonkFace(Face[View, Move, Event, Options]):
    game = GAME
    title = "HONK!"
    emoji = "🪿"
    pitch = "Feed a heap of hungry geese, collect matching ones and dig down to the golden eggs."
    credit = "Matt West, Sinister Fish Games"

    def cover(self) -> Picture:
        return Picture(scenes.cover, "Six geese round a nest of eggs. The biggest shouts HONK!")

    def rules(self) -> Sequence[Screen]:
        return rulebook.pages(components())

    def picture(self, view: View) -> Picture:
        return Picture(partial(board, view), describe(view))

    def prompt(self, view: View, names: Names) -> str:
        if view.turn is None:
            return "The game is over."
        player = view.players[view.turn]
        if player.excess:
            task = f"discard {counted(player.excess, 'card')}, down to {HAND_LIMIT}"
        elif view.affordable(player.hand):
            task = "feed a goose or take two cards"
        else:
            task = "take two food cards"
        prompt = f"{names[view.turn]}, {task}."
        if player.hand:
            # Unbroken, or a phone leaves the cards alone on the next line.
            prompt += f" You\xa0hold\xa0{symbols(player.hand)}"
        if view.hungry_rounds >= _QUIET_ROUNDS:
            turns = counted(HUNGRY_ROUNDS * len(view.players) - view.hungry_turns, "turn")
            prompt += f"\n⚠️ The geese are restless: the game ends in {turns} unless one is fed."
        return prompt

    def standing(self, view: View, seat: Seat) -> str:
        player = view.players[seat]
        return haul(player.eggs, player.golden_eggs)

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        controls = [] if view.turn is None else self._turn(view, view.players[view.turn])
        if any(player.golden_eggs for player in view.players):
            controls.append([Button("My golden eggs", Open(GOLDEN_EGGS), emoji="✨")])
        return controls

    def _turn(self, view: View, player: Player) -> list[Control]:
        if player.excess:
            prompt = f"Discard {counted(player.excess, 'card')}…"
            return [Menu(prompt, choices.discards(view, player))]
        take = Menu("Take two food cards…", choices.takes(view, player))
        feeds = choices.feeds(view, player)
        if len(feeds) > _MOST_FEED_BUTTONS:
            return [Menu("Feed a goose…", feeds), take]
        buttons = [Button(f"Feed {feed.label}", feed.does, "success") for feed in feeds]
        return [buttons, take] if buttons else [take]

    def ending(self, view: View, names: Names) -> str:
        outcome = final_score(view.players, view.won_values)
        lines = []
        for seat in sorted(range(len(view.players)), key=outcome.places.__getitem__):
            line = f"{names[seat]}: **{outcome.scores[seat]}** = "
            line += counted(view.players[seat].eggs, "egg")
            if values := view.won_values[seat]:
                line += f" + golden worth {' + '.join(map(str, values))}"
            if outcome.scores.count(outcome.scores[seat]) > 1:
                line += f", with {counted(view.players[seat].geese, 'goose', 'geese')}"
            lines.append(line)
        if len(set(outcome.scores)) < len(outcome.scores):
            lines.append("Level on points, more geese wins. Level on both, the place is shared.")
        return "\n".join(lines)

    def tell(self, event: Event, names: Names) -> str:
        match event:
            case Began(seat):
                return f"{names[seat]} honks loudest and goes first."
            case Fed(seat, _, name, eggs, golden_eggs):
                article = "an" if name[0] in "AEIOU" else "a"
                return f"{names[seat]} fed {article} {name} goose: {haul(eggs, golden_eggs)}."
            case Took(seat, cards):
                return f"{names[seat]} took {symbols(cards)}."
            case Discarded(seat, cards):
                return f"{names[seat]} discarded {symbols(cards)}."
            case FlewOff():
                return f"Nobody fed the geese for {HUNGRY_ROUNDS} rounds, so they flew off."

    def hint(self, reader: Reader[View], moves: Sequence[Move]) -> str:
        view = reader.view
        assert reader.seat is not None
        player = view.players[reader.seat]
        match moves:
            case [Feed() as feed]:
                return _feeding_hint(view, player, feed)
            case [Discard(cards)]:
                return f"Discard {spelt(cards)}. {choices.loss(view, player.hand, cards)}."
            case [Take(cards), Discard(spare)]:
                reason = choices.gain(view, player.hand, cards, spare)
                return f"Take {spelt(cards)}, then discard {spelt(spare)}. {reason}."
            case [Take(cards)]:
                return _taking_hint(view, player, cards)
        raise ValueError(f"Not a turn of HONK!: {moves}")

    def panel(self, reader: Reader[View], name: str) -> Screen:
        if name != GOLDEN_EGGS:
            return super().panel(reader, name)
        if reader.seat is None:
            raise Refusal("You are not playing at this table, so you have no golden eggs.")
        values = reader.view.won_values[reader.seat]
        if not values:
            return Screen("You have no golden eggs. Lift the last goose off one to win it.")
        eggs = reader.view.players[reader.seat].eggs
        worth = f"Your golden {'egg is' if len(values) == 1 else 'eggs are'} worth "
        worth += f"{listed(map(str, values))}."
        total = f"With {counted(eggs, 'regular egg')}, you have **{eggs + sum(values)} points**."
        return Screen(f"{worth} {total}", Picture(partial(scenes.nest, values), worth))


def _taking_hint(view: View, player: Player, cards: Cards) -> str:
    """Advice that passes over a goose within reach says so, or it would look like a slip."""
    hint = f"Take {spelt(cards)}. {choices.gain(view, player.hand, cards)}."
    if view.affordable(player.hand):
        return f"{hint} You could feed a goose now, but waiting looks better."
    quick = [take.cards for take in takes(view) if view.affordable(player.hand + take.cards)]
    if quick and cards not in quick:
        return f"{hint} Other cards would feed a goose sooner, but these look stronger."
    return hint


def _feeding_hint(view: View, player: Player, feed: Feed) -> str:
    gaggle = view.gaggle
    goose = next(g for g in gaggle.free if (g.column, g.row) == (feed.column, feed.row))
    hint = f"Feed {called(view, goose)}. It brings {prize(view, player, goose)}"
    after = gaggle.lacking(goose)
    if freed := [
        view.components.species[g.species].name for g in after.free if g in gaggle.covered
    ]:
        return f"{hint}, and may free the {listed(freed)}."
    return f"{hint}."
