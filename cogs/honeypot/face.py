"""What Honeypot says and shows."""

from collections.abc import Sequence
from functools import partial

from cogs.honeypot import describing, folder, hints, panels, rulebook, swiping, words
from cogs.kit.face import Face, Option, Reader, Tip
from cogs.kit.screen import TURN, Picture, Screen
from locales import N_, _
from render.honeypot import board, lessons, review
from rules.contract import Outcome
from rules.honeypot import GAME
from rules.honeypot.model import (
    GameEvent,
    Move,
    Opened,
    Options,
    Passed,
    Phase,
    RoundBegan,
    RubiesShifted,
    Swipes,
    View,
)
from rules.reasons import Line


class HoneypotFace(Face[View, Move, GameEvent, Options]):
    game = GAME
    title = "Honeypot"
    emoji = "🐻"
    pitch = N_(
        "Bear spies pass each other rigged folders. Keep the bait, or dig for something better?"
    )
    minutes = 25
    credit = N_("Joseph Z. Chen, Flatout Games")
    options = (
        Option(
            "swipes",
            N_("Who may swipe: the next player (the default), or anyone (a house variant)"),
            {N_("next"): Swipes.NEXT, N_("anyone"): Swipes.ANYONE},
            default=Swipes.NEXT,
        ),
    )

    rules = staticmethod(rulebook.pages)
    rules_at = staticmethod(rulebook.pages)
    prompt = staticmethod(words.prompt)
    standing = staticmethod(words.standing)
    ending = staticmethod(words.ending)
    tell = staticmethod(words.tell)
    controls = staticmethod(panels.controls)
    pick = staticmethod(folder.pick)
    hint = staticmethod(hints.hint)
    explain = staticmethod(hints.explain)

    def cover(self) -> Picture:
        return Picture(
            lessons.cover, _("Six bear agents in hats and coats guard a locked pot of honey.")
        )

    def variant(self, options: Options) -> str:
        return _("Anyone may swipe (house variant)") if options.swipes == Swipes.ANYONE else ""

    def picture(self, view: View) -> Picture:
        if view.board.phase is Phase.OVER:
            return self.final_picture(view, Outcome.undecided(len(view.board.agents)))
        alt = describing.alt_text(view)
        return Picture(partial(board.draw, view), alt, height=board.height(view.board))

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        alt = describing.final_alt_text(view, outcome)
        return Picture(
            partial(board.draw_final, view, outcome), alt, height=board.height(view.board)
        )

    def marked(self, reader: Reader[View], worse: Line[Move], better: Line[Move]) -> Picture:
        view = reader.view
        draw = partial(review.two_moves, view, worse.moves[0], better.moves[0])
        return Picture(draw, describing.alt_text(view))

    def is_pass(self, event: GameEvent) -> bool:
        return isinstance(event, Passed)

    def is_routine(self, event: GameEvent) -> bool:
        return isinstance(event, Opened | RoundBegan | RubiesShifted)

    def describe(self, reader: Reader[View]) -> str:
        return "\n".join(describing.describe(reader))

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        return list(hints.tips(reader))

    def panel(self, reader: Reader[View], name: str) -> Screen:
        public, seat = reader.view.board, reader.seat
        if name == panels.SCORES:
            return panels.scores(reader)
        if name == swiping.RECEIPT:
            return swiping.receipt(reader)
        if name == swiping.PANEL or (name == TURN and seat in public.asked):
            return swiping.panel(reader)
        if name == folder.REARRANGE:
            return folder.rearrange(reader)
        if name == folder.PANEL or (name == TURN and public.phase is Phase.ARRANGE):
            return folder.panel(reader)
        if name == TURN and (public.phase is Phase.OVER or seat != public.folders[-1].holder):
            return Screen(self.prompt(reader.view, reader.names))
        return super().panel(reader, name)

    def private_note(self, reader: Reader[View]) -> str:
        return swiping.secret_answer(reader) or folder.note(reader)

    def needs_panel(self, reader: Reader[View], name: str) -> bool:
        if name == swiping.RECEIPT:
            return swiping.needs_receipt(reader)
        return name != folder.PANEL or reader.view.board.phase is Phase.ARRANGE
