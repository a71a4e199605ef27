"""What Honeypot says and shows."""

from collections.abc import Sequence
from functools import partial

from cogs.honeypot import folder, hints, rulebook, swiping, words
from cogs.honeypot.words import sentence, shown
from cogs.kit.face import Face, Option, Reader, Tip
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
from cogs.kit.text import Names
from locales import N_, _, listing, ngettext
from render.honeypot.board import draw, draw_final
from render.honeypot.labels import BEES, TOKEN
from render.honeypot.lessons import cover
from render.kit.figures import signed
from rules.contract import Outcome, Seat
from rules.honeypot import GAME, scoring
from rules.honeypot.components import components
from rules.honeypot.model import (
    MIDDLE,
    TOP,
    Board,
    Dig,
    GameEvent,
    Keep,
    Move,
    Options,
    Passed,
    Phase,
    Shred,
    Swipes,
    View,
)

SCORES = "scores"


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

    def cover(self) -> Picture:
        return Picture(cover, _("Six bear agents in hats and coats guard a locked pot of honey."))

    def rules(self) -> Sequence[Screen]:
        return self.rules_at(self.new_options(), None)

    def rules_at(self, options: Options, view: View | None) -> Sequence[Screen]:
        return rulebook.pages(options.swipes, view.components if view else components())

    def variant(self, options: Options) -> str:
        return _("Anyone may swipe (house variant)") if options.swipes == Swipes.ANYONE else ""

    def picture(self, view: View) -> Picture:
        if view.board.phase is Phase.OVER:
            return self.final_picture(view, Outcome.undecided(len(view.board.agents)))
        return Picture(partial(draw, view), words.describe(view))

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        return Picture(partial(draw_final, view, outcome), words.describe_final(view, outcome))

    def prompt(self, view: View, names: Names) -> str:
        board = view.board
        if board.phase is Phase.OVER:
            return _("The game is over.")
        if board.phase is Phase.ARRANGE:
            waiting = listing(names[seat] for seat, sealed in enumerate(view.sealed) if not sealed)
            return ngettext(
                "{names}: arrange your folder in secret.",
                "{names}: arrange your folders in secret.",
                view.sealed.count(False),
                names=waiting,
            )
        if board.phase is Phase.SHRED:
            holder = names[board.folders[-1].holder]
            return ngettext(
                "{name}, feed your Shredder {count} card.",
                "{name}, feed your Shredder {count} cards.",
                board.shreds,
                name=holder,
            )
        if board.phase is Phase.OFFER:
            return swiping.question(board, names)
        return _keep_or_dig(board, names)

    def standing(self, view: View, seat: Seat) -> str:
        agent, total = view.board.agents[seat], scoring.totals(view.board.agents)[seat]
        held = [words.points_in_words(total), f"{TOKEN} {agent.tokens}"]
        return ", ".join([*held, BEES.emoji] if agent.stung else held)

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        board = view.board
        # Without emoji, these and _("My folder") fit in one row on a phone.
        looks = [Button(_("Scores"), Open(SCORES)), swiping.auto_pass()]
        if board.phase is Phase.OVER:
            return []
        if board.phase is Phase.ARRANGE:
            return [[Button(_("Arrange my folder"), Open(TURN), "primary", "📁")], looks]
        return [*_decision(board), [Button(_("My folder"), Open(folder.PANEL)), *looks]]

    def ending(self, view: View, names: Names) -> str:
        return words.score_sheet(view.board, names, named=False)

    def tell(self, event: GameEvent, names: Names) -> str:
        return words.tell(event, names)

    def is_pass(self, event: GameEvent) -> bool:
        return isinstance(event, Passed)

    def hint(self, reader: Reader[View], moves: Sequence[Move]) -> str:
        return hints.hint(reader, moves[0])

    def recall(self, reader: Reader[View], moves: Sequence[Move]) -> str:
        return hints.recalled(reader.view, moves[0])

    def describe(self, reader: Reader[View]) -> str:
        return "\n".join(words.in_full(reader.view, reader.names))

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        return [] if reader.seat is None else [*hints.tips(reader.view, reader.seat)]

    def panel(self, reader: Reader[View], name: str) -> Screen:
        board, seat = reader.view.board, reader.seat
        if name == SCORES:
            heading = _("Final scores") if board.phase is Phase.OVER else _("If the game ended now")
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
    pair = opened.shown[-1]
    facts = {"name": names[opened.holder], "cards": shown(*pair)}
    if opened.depth == TOP:
        question = _("{name}, keep or dig? On top is {cards}", **facts)
    else:
        question = _("{name}, keep or dig? The middle pair is {cards}", **facts)
    changes = words.itemised(scoring.changes(board.agents, opened.holder, pair))
    if not changes:
        note = _("If kept, it scores nothing for now.")
    elif scoring.shredders(pair):
        note = _("If kept, with the best card shredded: {changes}", changes=changes)
    else:
        note = _("If kept: {changes}", changes=changes)
    return f"{sentence(question)}\n-# {note}"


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
