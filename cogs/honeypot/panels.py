"""The board's controls, and the panel of scores."""

from collections.abc import Sequence

from cogs.honeypot import folder, swiping, words
from cogs.honeypot.words import shown
from cogs.kit.face import Reader
from cogs.kit.screen import MOST_CHOICES, TURN, Button, Choice, Control, Menu, Open, Play, Screen
from cogs.kit.text import Names
from locales import _
from render.kit.figures import signed
from rules.honeypot import scoring
from rules.honeypot.model import MIDDLE, Board, Dig, Keep, Phase, Shred, View

SCORES = "scores"


def controls(view: View, names: Names) -> Sequence[Control]:
    board = view.board
    # Without emoji, these and My folder fit in one row on a phone.
    looks = [Button(_("Scores"), Open(SCORES)), swiping.auto_pass()]
    if board.phase is Phase.OVER:
        return []
    if board.phase is Phase.ARRANGE:
        return [[Button(_("Arrange my folder"), Open(TURN), "primary", "📁")], looks]
    return [*_decision(board), [Button(_("My folder"), Open(folder.PANEL)), *looks]]


def scores(reader: Reader[View]) -> Screen:
    view = reader.view
    heading = _("Final scores") if view.board.phase is Phase.OVER else _("If the game ended now")
    return Screen(f"**{heading}**\n{words.ending(view, reader.names)}")


def _decision(board: Board) -> list[Control]:
    opened = board.folders[-1]
    if board.phase is Phase.OFFER:
        return [swiping.answers()]
    if board.phase is Phase.SHRED:
        choices = [
            Choice(
                shown(card),
                Play((Shred(card.kind, card.rubies),)),
                words.explained(scoring.shred_changes(board.agents, opened.holder, card)),
            )
            for card in scoring.shred_swings(board.agents, opened.holder)
        ]
        return [Menu(_("Shred a card…"), choices[:MOST_CHOICES])]
    swing = scoring.swing(board.agents, opened.holder, opened.shown[-1])
    dig = _("Dig to the bottom") if opened.depth == MIDDLE else _("Dig deeper")
    return [
        [
            Button(_("Keep ({points})", points=signed(swing)), Play((Keep(),)), "success", "✅"),
            Button(dig, Play((Dig(),)), "primary", "⛏️"),
        ]
    ]
