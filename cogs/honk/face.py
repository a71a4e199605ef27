"""What HONK! says and shows."""

from collections.abc import Sequence
from functools import partial

from cogs.honk import describing, hints, panels, rulebook, words
from cogs.kit.face import Face, Reader, Tip
from cogs.kit.screen import TURN, Picture, Screen
from locales import N_, _
from render.honk import board, lessons, review
from rules.contract import Outcome
from rules.honk import GAME
from rules.honk.model import GameEvent, Move, Options, View
from rules.reasons import Line


class HonkFace(Face[View, Move, GameEvent, Options]):
    game = GAME
    title = "HONK!"
    emoji = "🪿"
    pitch = N_(
        "Feed a heap of hungry geese, collect matching ones and dig down to the golden eggs."
    )
    minutes = 15
    credit = N_("Matt West, Sinister Fish Games")

    rules = staticmethod(rulebook.pages)
    rules_at = staticmethod(rulebook.pages)
    prompt = staticmethod(words.prompt)
    standing = staticmethod(words.standing)
    ending = staticmethod(words.ending)
    tell = staticmethod(words.tell)
    planned = staticmethod(words.planned)
    controls = staticmethod(panels.controls)
    pick = staticmethod(panels.pick)
    draft_for = staticmethod(panels.draft_for)
    hint = staticmethod(hints.hint)
    explain = staticmethod(hints.explain)

    def cover(self) -> Picture:
        return Picture(lessons.cover, _("Geese in hats round a nest of eggs. The biggest honks."))

    def picture(self, view: View) -> Picture:
        if view.turn is None:
            return self.final_picture(view, Outcome.undecided(len(view.players)))
        return Picture(
            partial(board.draw, view), describing.alt_text(view), height=board.height(view)
        )

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        alt = describing.final_alt_text(view, outcome)
        return Picture(partial(board.draw_final, view, outcome), alt, height=board.height(view))

    def marked(self, reader: Reader[View], worse: Line[Move], better: Line[Move]) -> Picture:
        draw = partial(review.two_turns, reader.view, worse, better)
        return Picture(draw, describing.alt_text(reader.view))

    def describe(self, reader: Reader[View]) -> str:
        return "\n".join(describing.describe(reader))

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        return list(hints.tips(reader))

    def panel(self, reader: Reader[View], name: str) -> Screen:
        if name == panels.GOLDEN_EGGS:
            return panels.golden_eggs_panel(reader)
        if name == TURN and reader.seat is not None and reader.seat == reader.view.turn:
            return panels.turn_panel(reader)
        return super().panel(reader, name)
