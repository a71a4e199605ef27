"""What Alveola says and shows."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from cogs.alveola import describing, hints, panels, rulebook, words
from cogs.alveola.draft import (
    ANEW,
    ASKING_FOR_A_TILE,
    BACK,
    CONFIRM,
    DROPPED,
    SPOT,
    TILE,
    Asking,
    Draft,
    move_in,
    move_step,
)
from cogs.kit.face import Face, Option, Reader, Tip
from cogs.kit.screen import TURN, Picture, Play, Screen
from locales import N_, _
from render.alveola import board, lessons, review
from render.kit.canvas import TALLEST
from rules.alveola import GAME
from rules.alveola.model import GameEvent, Hornet, Look, Move, Options, Place, Step, View
from rules.alveola.turn import preview
from rules.contract import Outcome, Refusal
from rules.reasons import Line

# By whether the layout is random, and whether the powers are.
_SET_UPS = {
    (False, False): N_("introductory"),
    (False, True): N_("random powers"),
    (True, False): N_("random layout"),
    (True, True): N_("random set-up"),
}


class AlveolaFace(Face[View, Move, GameEvent, Options]):
    game = GAME
    title = "Alveola"
    emoji = "🍯"
    pitch = N_(
        "Stack a hive tile by tile, lift your bees to its top and steer the hornets at rivals."
    )
    minutes = 30
    credit = N_("Thomas Favrelière, Two Manta")
    options = (
        Option(
            "introductory",
            N_("The fixed layout and powers for a first game (the default), or random ones"),
            {N_("Introductory"): True, N_("Random layout and powers"): False},
        ),
        Option(
            "teams",
            N_("Two teams of two, for four players"),
            {N_("Teams"): True, N_("No teams"): False},
        ),
        Option(
            "layout",
            N_("The starting tiles alone: as for a first game, or laid at random"),
            {N_("Introductory"): "introductory", N_("Random"): "random"},
        ),
        Option(
            "powers",
            N_("The three powers alone: those for a first game, or drawn at random"),
            {N_("Introductory"): "introductory", N_("Random"): "random"},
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
        alt = _("Bees fly round a tall honeycomb with a queen on top. A hornet lurks.")
        return Picture(lessons.cover, alt)

    def new_options(self, **chosen: object) -> Options:
        return super().new_options(**{"roomy": True} | chosen)

    def variant(self, options: Options) -> str:
        set_up = _(_SET_UPS[options.random_layout, options.random_powers])
        return " · ".join([set_up, _("teams")] if options.teams else [set_up])

    def picture(self, view: View) -> Picture:
        if view.board.turn.step is Step.OVER:
            return self.final_picture(view, Outcome.undecided(len(view.board.players)))
        return Picture(partial(board.draw, view), describing.alt_text(view), height=TALLEST)

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        alt = describing.final_alt_text(view, outcome)
        return Picture(partial(board.draw_final, view, outcome), alt)

    def marked(self, reader: Reader[View], worse: Line[Move], better: Line[Move]) -> Picture:
        draw = partial(review.two_turns, reader.view, worse, better)
        return Picture(draw, describing.alt_text(reader.view))

    def drafted(self, reader: Reader[View]) -> Sequence[Move]:
        draft = Draft.of(reader.view, reader.draft)
        return (draft.back() if draft.asking is Asking.CONFIRM else draft).moves

    def draft_for(self, reader: Reader[View], moves: Sequence[Move]) -> tuple[str, ...] | None:
        if any(isinstance(move, Look) for move in moves):
            return None
        draft = Draft.of(reader.view)
        while len(draft.moves) < len(moves):  # A step that leaves no choice is taken with the last.
            draft = draft.then(move_step(moves[len(draft.moves)]))
        return draft.steps

    def describe(self, reader: Reader[View]) -> str:
        return "\n".join(describing.describe(reader))

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        return list(hints.tips(reader))

    def panel(self, reader: Reader[View], name: str) -> Screen:
        turn = reader.view.board.turn
        if name == panels.PILES:
            return panels.piles_panel(reader.view.board, worded=reader.worded)
        if name != TURN:
            return super().panel(reader, name)
        if turn.step is not Step.OVER and reader.seat != turn.seat:
            raise Refusal("It is the turn of {name}.", name=reader.names[turn.seat])
        draft = Draft.of(reader.view, reader.draft)
        screen = panels.turn_panel(draft, reader.names, worded=reader.worded)
        if DROPPED not in reader.draft:
            return screen
        note = _("⚠️ This replaces the turn that you had begun. Nothing of that was paid or played.")
        return Screen(f"{screen.text}\n{note}", screen.picture, screen.controls)

    def pick(self, reader: Reader[View], step: str) -> tuple[str, ...] | Play:
        draft = Draft.of(reader.view, reader.draft)
        if step == BACK:
            return draft.steps[:-1]
        if step == CONFIRM and draft.asking is Asking.CONFIRM:
            return Play(draft.moves, then=TURN if draft.board.turn.extra else "")
        if step.startswith(ANEW):
            return _anew(draft, step.removeprefix(ANEW))
        move = move_in(step)
        if isinstance(move, Look):
            preview(draft.view, [move])
            return Play((*draft.moves, move), then=TURN)
        if move:
            # A typed move may replace one that is already drafted.
            asking = {Place: ASKING_FOR_A_TILE, Hornet: (Asking.HORNET,)}.get(
                type(move), (Asking.BEE,)
            )
            draft = draft.back_to(*asking) or draft
        elif step.startswith(TILE):
            draft = draft.before_tile()
        elif step.startswith(SPOT):
            draft = draft.back_to(Asking.PLACE) or draft
        return draft.then(step).steps


def _anew(old: Draft, step: str) -> tuple[str, ...]:
    """A drafted power is kept if it reaches the tile. Whatever is lost is told."""
    new = None
    if step.startswith(TILE):
        with suppress(Refusal):
            new = old.before_tile().then(step)
    new = new or Draft.of(old.start).then(step)
    is_kept = new.moves[: len(old.moves)] == old.moves
    return new.steps if is_kept else (*new.steps, DROPPED)
