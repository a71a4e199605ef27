"""What HONK! says and shows."""

from collections.abc import Sequence
from functools import partial

from cogs.honk import describing, hints, panels, rulebook, words
from cogs.honk.panels import GOLDEN_EGGS
from cogs.kit.face import Face, Reader, Tip
from cogs.kit.screen import TURN, Control, Picture, Play, Screen
from cogs.kit.text import Names
from locales import N_, _
from render.honk import board, lessons
from rules.contract import Outcome, Seat
from rules.honk import GAME
from rules.honk.components import components
from rules.honk.model import GameEvent, Move, Options, View


class HonkFace(Face[View, Move, GameEvent, Options]):
    game = GAME
    title = "HONK!"
    emoji = "🪿"
    pitch = N_(
        "Feed a heap of hungry geese, collect matching ones and dig down to the golden eggs."
    )
    minutes = 15
    credit = N_("Matt West, Sinister Fish Games")

    def cover(self) -> Picture:
        return Picture(lessons.cover, _("Geese in hats round a nest of eggs. The biggest honks."))

    def rules(self) -> Sequence[Screen]:
        return rulebook.pages(components())

    def rules_at(self, options: Options, view: View | None) -> Sequence[Screen]:
        return rulebook.pages(view.components) if view else self.rules()

    def picture(self, view: View) -> Picture:
        if view.turn is None:
            return self.final_picture(view, Outcome.undecided(len(view.players)))
        return Picture(partial(board.draw, view), describing.describe(view))

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        alt = describing.describe_final(view, outcome)
        return Picture(partial(board.draw_final, view, outcome), alt)

    def describe(self, reader: Reader[View]) -> str:
        return "\n".join(describing.in_full(reader))

    def prompt(self, view: View, names: Names) -> str:
        if view.turn is None:
            return _("The game is over.")
        player, name = view.players[view.turn], names[view.turn]
        lines = [words.task(view, player, name)]
        if player.hand:
            lines.append(_("{name} holds {food}.", name=name, food=words.symbols(player.hand)))
        return "\n".join(lines + words.warnings(view))

    def standing(self, view: View, seat: Seat) -> str:
        player = view.players[seat]
        return words.haul(player.eggs, player.golden_eggs)

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        return panels.controls(view)

    def ending(self, view: View, names: Names) -> str:
        return "\n".join(words.final_scores(view, names))

    def tell(self, event: GameEvent, names: Names) -> str:
        return words.told(event, names)

    def hint(self, reader: Reader[View], moves: Sequence[Move]) -> str:
        assert reader.seat is not None
        return hints.hint(reader.view, reader.view.players[reader.seat], moves)

    def draft_for(self, reader: Reader[View], moves: Sequence[Move]) -> tuple[str, ...] | None:
        return panels.draft_of(moves)

    def pick(self, reader: Reader[View], step: str) -> tuple[str, ...] | Play:
        return panels.picked(reader.draft, step)

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        if reader.seat is None or reader.seat != reader.view.turn:
            return ()
        return list(hints.tips(reader.view, reader.view.players[reader.seat]))

    def panel(self, reader: Reader[View], name: str) -> Screen:
        if name == GOLDEN_EGGS:
            return panels.golden_eggs_panel(reader)
        if name == TURN and reader.seat is not None and reader.seat == reader.view.turn:
            return panels.turn_panel(reader)
        return super().panel(reader, name)
