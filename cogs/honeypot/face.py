"""What Honeypot says and shows."""

from collections.abc import Sequence
from functools import partial

from cogs.honeypot import folder, hints, rulebook, swiping, words
from cogs.honeypot.words import sentence, shown
from cogs.kit.face import Face, Option, Reader
from cogs.kit.screen import (
    MOST_CHOICES,
    TURN,
    Button,
    Choice,
    Control,
    Menu,
    Open,
    Picture,
    Play,
    Screen,
)
from cogs.kit.text import Names, counted, listed
from render.honeypot.board import draw_board
from render.honeypot.labels import BEES, TOKEN
from render.honeypot.scenes import draw_cover
from render.kit.figures import figure, signed
from rules.contract import Seat
from rules.honeypot import GAME, scoring
from rules.honeypot.components import components
from rules.honeypot.model import (
    MIDDLE,
    TOP,
    Board,
    Dig,
    Event,
    Keep,
    Move,
    Options,
    Phase,
    Shred,
    Swipes,
    View,
)

SCORES = "scores"


class HoneypotFace(Face[View, Move, Event, Options]):
    game = GAME
    title = "Honeypot"
    emoji = "🐻"
    pitch = "Bear spies pass each other rigged folders. Keep the bait, or dig for something better?"
    credit = "Joseph Z. Chen, Flatout Games"
    options = (
        Option(
            "swipes",
            "Who may swipe: the next player (the default), or anyone (a house variant)",
            {"next": Swipes.NEXT, "anyone": Swipes.ANYONE},
            default=Swipes.NEXT,
        ),
    )

    def cover(self) -> Picture:
        return Picture(draw_cover, "Six bear agents in hats and coats guard a locked pot of honey.")

    def rules(self) -> Sequence[Screen]:
        return self.rules_at(self.new_options(), None)

    def rules_at(self, options: Options, view: View | None) -> Sequence[Screen]:
        return rulebook.pages(options.swipes, view.components if view else components())

    def variant(self, options: Options) -> str:
        return "Anyone may swipe (house variant)" if options.swipes == Swipes.ANYONE else ""

    def picture(self, view: View) -> Picture:
        return Picture(partial(draw_board, view), words.describe(view))

    def prompt(self, view: View, names: Names) -> str:
        board = view.board
        if board.phase is Phase.OVER:
            return "The game is over."
        if board.phase is Phase.ARRANGE:
            waiting = listed(names[seat] for seat, sealed in enumerate(view.sealed) if not sealed)
            return f"{waiting}: arrange your folder in secret."
        if board.phase is Phase.SHRED:
            holder = names[board.folders[-1].holder]
            return f"{holder}, feed your Shredder {counted(board.shreds, 'card')}."
        if board.phase is Phase.OFFER:
            return swiping.question(board, names)
        return _keep_or_dig(board, names)

    def standing(self, view: View, seat: Seat) -> str:
        agent, total = view.board.agents[seat], scoring.totals(view.board.agents)[seat]
        points = f"{figure(total)} point" if abs(total) == 1 else f"{figure(total)} points"
        held = [points, f"{TOKEN} {agent.tokens}"]
        return ", ".join([*held, BEES.emoji] if agent.stung else held)

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        board = view.board
        # Without emoji, these and "My folder" fit in one row on a phone.
        looks = [Button("Scores", Open(SCORES)), swiping.AUTO_PASS]
        if board.phase is Phase.OVER:
            return []
        if board.phase is Phase.ARRANGE:
            return [[Button("Arrange my folder", Open(TURN), "primary", "📁")], looks]
        return [*_decision(board), [Button("My folder", Open(folder.PANEL)), *looks]]

    def ending(self, view: View, names: Names) -> str:
        return words.score_sheet(view.board, names, named=False)

    def tell(self, event: Event, names: Names) -> str:
        return words.tell(event, names)

    def hint(self, reader: Reader[View], moves: Sequence[Move]) -> str:
        return hints.hint(reader, moves[0])

    def panel(self, reader: Reader[View], name: str) -> Screen:
        board, seat = reader.view.board, reader.seat
        if name == SCORES:
            heading = "Final scores" if board.phase is Phase.OVER else "If the game ended now"
            return Screen(f"**{heading}**\n{words.score_sheet(board, reader.names)}")
        if name == swiping.RECEIPT:
            return swiping.receipt(reader)
        if name == swiping.PANEL or (name == TURN and seat in board.asked):
            return swiping.panel(reader)
        if name == folder.REARRANGE:
            return folder.rearrange(reader)
        if name == folder.PANEL or (name == TURN and board.phase is Phase.ARRANGE):
            return folder.panel(reader)
        if name == TURN and (board.phase is Phase.OVER or seat != board.folders[-1].holder):
            return Screen(self.prompt(reader.view, reader.names))
        return super().panel(reader, name)

    def private_note(self, reader: Reader[View]) -> str:
        return swiping.secret_answer(reader) or folder.note(reader)

    def needs_panel(self, reader: Reader[View], name: str) -> bool:
        if name == swiping.RECEIPT:
            return swiping.needs_receipt(reader)
        return name != folder.PANEL or reader.view.board.phase is Phase.ARRANGE

    def pick(self, reader: Reader[View], step: str) -> tuple[str, ...]:
        return folder.pick(reader.view, step)


def _keep_or_dig(board: Board, names: Names) -> str:
    opened = board.folders[-1]
    pair, holder = opened.shown[-1], names[opened.holder]
    if opened.depth == TOP:
        question = sentence(f"{holder}, keep or dig? On top is {shown(*pair)}")
    else:
        question = sentence(f"{holder}, keep or dig? The middle pair is {shown(*pair)}")
    changes = words.itemised(scoring.changes(board.agents, opened.holder, pair))
    if not changes:
        return f"{question}\n-# If kept, it scores nothing for now."
    if scoring.shredders(pair):
        return f"{question}\n-# If kept, with the best card shredded: {changes}"
    return f"{question}\n-# If kept: {changes}"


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
        return [Menu("Shred a card…", choices[:MOST_CHOICES])]
    swing = scoring.swing(board.agents, opened.holder, opened.shown[-1])
    dig = "Dig to the bottom" if opened.depth == MIDDLE else "Dig deeper"
    return [
        [
            Button(f"Keep ({signed(swing)})", Play((Keep(),)), "success", "✅"),
            Button(dig, Play((Dig(),)), "primary", "⛏️"),
        ]
    ]
