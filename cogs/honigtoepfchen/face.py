"""Honigtöpfchen as its players meet it."""

from collections.abc import Sequence
from functools import partial

from cogs.honigtoepfchen import hints, words
from cogs.honigtoepfchen.rulebook import rulebook
from cogs.kit.face import Face, Option, Reader
from cogs.kit.screen import Button, Control, Picture, Play, Screen
from cogs.kit.text import Names
from render.honigtoepfchen import board, pages
from render.honigtoepfchen.labels import LOOKS
from rules.contract import Seat
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.components import BEES
from rules.honigtoepfchen.model import Difficulty, Event, Fly, Options, View

_DIFFICULTIES = {
    "Easiest: without two 2s": Difficulty.EASIEST,
    "Easier: without one 2": Difficulty.EASIER,
    "Standard": Difficulty.STANDARD,
    "Harder: without one 0": Difficulty.HARDER,
    "Hardest: without two 0s": Difficulty.HARDEST,
}


class HonigtoepfchenFace(Face[View, Fly, Event, Options]):
    game = GAME
    title = "Honigtöpfchen"
    emoji = "🐝"
    pitch = "Work together to fly four bees to their honey pots before the autumn leaf lands."
    credit = "Wolfgang Dirscherl, Amigo"
    options = (Option("difficulty", "How soon autumn comes", _DIFFICULTIES),)

    def cover(self) -> Picture:
        return Picture(pages.cover, "Honigtöpfchen: four bees fly to a smiling pot of honey.")

    def rules(self) -> Sequence[Screen]:
        return rulebook()

    def variant(self, options: Options) -> str:
        return f"{options.difficulty.capitalize()} difficulty"

    def picture(self, view: View) -> Picture:
        return Picture(partial(board.draw, view), words.alt_text(view))

    def prompt(self, view: View, names: Names) -> str:
        return words.prompt(view, names)

    def standing(self, view: View, seat: Seat) -> str:
        return ""

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        meadow, roll = view.meadow, view.roll
        if roll is None:
            return ()
        buttons = [
            Button(
                words.flight_label(meadow, bee, roll),
                Play((Fly(bee),)),
                "success" if meadow.fills(bee, roll) else "secondary",
                LOOKS[bee].emoji,
            )
            for bee in BEES
        ]
        # Two to a row, so that a phone shows the labels whole.
        return buttons[:2], buttons[2:]

    def ending(self, view: View, names: Names) -> str:
        return words.ending(view, names)

    def tell(self, event: Event, names: Names) -> str:
        return words.tell(event, names)

    def hint(self, reader: Reader[View], moves: Sequence[Fly]) -> str:
        view = reader.view
        assert view.roll is not None
        return hints.hint(view.meadow, moves[0].bee, view.roll)
