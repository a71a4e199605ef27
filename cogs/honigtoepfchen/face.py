"""Honigtöpfchen as its players meet it."""

from collections.abc import Sequence
from functools import partial

from cogs.honigtoepfchen import describing, hints, panels, rulebook, words
from cogs.kit.face import Face, Option, Reader, Tip
from cogs.kit.screen import TURN, Picture, Screen
from locales import N_, _
from render.honigtoepfchen import board, lessons, review
from rules.contract import Outcome
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Difficulty, Fly, GameEvent, Options, View
from rules.reasons import Line

_DIFFICULTIES = {
    N_("Children: one pot a flower (house rule)"): Difficulty.CHILDREN,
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

    rules = staticmethod(rulebook.pages)
    rules_at = staticmethod(rulebook.pages)
    prompt = staticmethod(words.prompt)
    standing = staticmethod(words.standing)
    ending = staticmethod(words.ending)
    tell = staticmethod(words.tell)
    controls = staticmethod(panels.controls)
    hint = staticmethod(hints.hint)
    explain = staticmethod(hints.explain)

    def cover(self) -> Picture:
        return Picture(lessons.cover, _("Honigtöpfchen: four bees fly to a smiling pot of honey."))

    def variant(self, options: Options) -> str:
        return words.variant(options.difficulty)

    def picture(self, view: View) -> Picture:
        return Picture(partial(board.draw, view), describing.alt_text(view))

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        alt = describing.final_alt_text(view, outcome)
        return Picture(partial(board.draw_final, view, outcome), alt)

    def marked(self, reader: Reader[View], worse: Line[Fly], better: Line[Fly]) -> Picture:
        draw = partial(review.two_flights, reader.view, worse.moves[0].bee, better.moves[0].bee)
        return Picture(draw, describing.alt_text(reader.view))

    def describe(self, reader: Reader[View]) -> str:
        return "\n".join(describing.describe(reader))

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        return list(hints.tips(reader))

    def panel(self, reader: Reader[View], name: str) -> Screen:
        if name != TURN or not reader.worded:
            return super().panel(reader, name)
        return panels.worded_turn(reader.view, reader.names)
