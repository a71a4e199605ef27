"""Honigtöpfchen as its players meet it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from cogs.honigtoepfchen import describing, hints, panels, words
from cogs.honigtoepfchen.rulebook import rulebook
from cogs.kit.alt_text import result
from cogs.kit.face import Face, Option, Reader, Tip
from cogs.kit.screen import TURN, Control, Picture, Screen
from cogs.kit.text import Names
from locales import N_, _
from render.honigtoepfchen import board, lessons
from rules.contract import Outcome, Seat
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Difficulty, Fly, GameEvent, Options, View

_DIFFICULTIES = {
    N_("Easiest: without two 2s"): Difficulty.EASIEST,
    N_("Easier: without one 2"): Difficulty.EASIER,
    N_("Standard"): Difficulty.STANDARD,
    N_("Harder: without one 0"): Difficulty.HARDER,
    N_("Hardest: without two 0s"): Difficulty.HARDEST,
}


class HonigtoepfchenFace(Face[View, Fly, GameEvent, Options]):
    game = GAME
    title = "Honigtöpfchen"
    emoji = "🐝"
    pitch = N_("Work together to fly four bees to their honey pots before the autumn leaf lands.")
    minutes = 10
    credit = N_("Wolfgang Dirscherl, Amigo")
    options = (
        Option(
            "difficulty",
            N_("How soon autumn comes. The numbers are leaves: a 2 is two steps, a 0 is none"),
            _DIFFICULTIES,
        ),
    )

    def cover(self) -> Picture:
        return Picture(lessons.cover, _("Honigtöpfchen: four bees fly to a smiling pot of honey."))

    def rules(self) -> Sequence[Screen]:
        return rulebook()

    def rules_at(self, options: Options, view: View | None) -> Sequence[Screen]:
        return rulebook(options.difficulty, view)

    def variant(self, options: Options) -> str:
        return words.variant(options.difficulty)

    def picture(self, view: View) -> Picture:
        return Picture(partial(board.draw, view), describing.alt_text(view))

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        alt = f"{result(outcome)} {describing.alt_text(replace(view, roll=None))}"
        return Picture(partial(board.draw_final, view, outcome), alt)

    def prompt(self, view: View, names: Names) -> str:
        return words.prompt(view, names)

    def standing(self, view: View, seat: Seat) -> str:
        return ""

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        return panels.bee_buttons(view, words.flight_label)

    def ending(self, view: View, names: Names) -> str:
        return words.ending(view, names)

    def tell(self, event: GameEvent, names: Names) -> str:
        return words.tell(event, names)

    def hint(self, reader: Reader[View], moves: Sequence[Fly]) -> str:
        view = reader.view
        assert view.roll is not None
        return hints.hint(view.meadow, moves[0].bee, view.roll)

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        return list(hints.tips(reader.view))

    def describe(self, reader: Reader[View]) -> str:
        return describing.describe(reader.view, reader.names)

    def panel(self, reader: Reader[View], name: str) -> Screen:
        if name != TURN or not reader.worded:
            return super().panel(reader, name)
        return panels.worded_turn(reader.view, reader.names)
