"""What Alveola says and shows."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from cogs.alveola import choices, describing, hints, rulebook, words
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
from cogs.alveola.panels import turn_panel
from cogs.kit.face import Face, Option, Reader, Tip
from cogs.kit.screen import TURN, Button, Control, Open, Picture, Play, Screen
from cogs.kit.text import Names
from locales import N_, _, listing, ngettext
from render.alveola.board import draw, draw_final
from render.alveola.lessons import cover
from rules.alveola import GAME
from rules.alveola.model import GameEvent, Hornet, Look, Move, Options, Place, Step, View
from rules.alveola.scoring import ranking, score, team_of, team_points
from rules.alveola.turn import preview
from rules.contract import Outcome, Refusal, Seat

_FEW_TILES = 8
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

    def cover(self) -> Picture:
        alt = _("Bees fly round a tall honeycomb with a queen on top. A hornet lurks.")
        return Picture(cover, alt)

    def rules(self) -> Sequence[Screen]:
        return rulebook.pages()

    def rules_at(self, options: Options, view: View | None) -> Sequence[Screen]:
        return rulebook.pages(view.board.powers) if view else self.rules()

    def new_options(self, **chosen: object) -> Options:
        return super().new_options(**{"roomy": True} | chosen)

    def variant(self, options: Options) -> str:
        set_up = _(_SET_UPS[options.random_layout, options.random_powers])
        return " · ".join([set_up, _("teams")] if options.teams else [set_up])

    def picture(self, view: View) -> Picture:
        if view.board.turn.step is Step.OVER:
            return self.final_picture(view, Outcome.undecided(len(view.board.players)))
        return Picture(partial(draw, view.board), describing.describe(view.board))

    def final_picture(self, view: View, outcome: Outcome) -> Picture:
        alt = describing.describe_final(view.board, outcome)
        return Picture(partial(draw_final, view.board, outcome), alt)

    def describe(self, reader: Reader[View]) -> str:
        return "\n".join(describing.in_full(reader.view, reader.names))

    def prompt(self, view: View, names: Names) -> str:
        board, turn = view.board, view.board.turn
        if turn.step is Step.OVER:
            return _("The game is over.")
        if turn.step is not Step.TILE or turn.power:
            lines = [_("{name}, finish your turn.", name=names[turn.seat])]
        elif turn.extra:
            lines = [_("{name}, choose a tile for your extra turn.", name=names[turn.seat])]
        else:
            lines = [_("{name}, choose a tile.", name=names[turn.seat])]
        if board.first_round:
            lines.append(_("On a first turn it goes on the ground, with no bee."))
        elif board.crowned is not None:
            lines.append(_("👑 The queen is placed: this is the **last round**."))
        elif board.tiles_left <= _FEW_TILES:
            lines.append(
                ngettext(
                    "⏳ The game ends after {count} more tile.",
                    "⏳ The game ends after {count} more tiles.",
                    board.tiles_left,
                )
            )
        return "\n".join(lines)

    def standing(self, view: View, seat: Seat) -> str:
        board, team = view.board, team_of(view.board, seat)
        parts = [ngettext("{count} point", "{count} points", score(board, seat).total)]
        parts.append(f"{board.players[seat].flowers} {words.FLOWER}")
        if len(team) > 1:
            number, points = 1 + board.teams.index(team), team_points(board, seat)
            parts.append(_("team {number} has {points}", number=number, points=points))
        return " · ".join(parts)

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        """The powers wait in the panel, or the board would not fit a phone's screen."""
        board = view.board
        if board.turn.step is not Step.TILE:
            return [[Button(_("My turn"), Open())]]
        tiles = choices.buttons_or_menus(_("Choose a tile…"), choices.tiles(view, ANEW))
        label = _("My turn, or a power") if choices.powers(board) else _("My turn")
        return [*tiles, [Button(label, Open())]]

    def ending(self, view: View, names: Names) -> str:
        board, outcome = view.board, ranking(view.board)
        lines = [_("The tiles ran out.")] if board.crowned is None and not board.tiles_left else []
        totals = [outcome.scores[team[0]] for team in board.teams]
        for team in sorted(board.teams, key=lambda team: outcome.places[team[0]]):
            is_level = totals.count(outcome.scores[team[0]]) > 1
            itemised = [_itemised(view, seat, names, with_flowers=is_level) for seat in team]
            if len(team) > 1:
                total = _(
                    "{name}: **{score}**",
                    name=listing(names[s] for s in team),
                    score=outcome.scores[team[0]],
                )
                itemised = [total, *(f"- {line}" for line in itemised)]
            lines += itemised
        if len(set(totals)) < len(totals):
            lines.append(_("The tie-breaks are the queen, and then flowers."))
        return "\n".join(lines)

    def tell(self, event: GameEvent, names: Names) -> str:
        return words.told(event, names)

    def hint(self, reader: Reader[View], moves: Sequence[Move]) -> str:
        return hints.hint(reader.view, moves, reader.names)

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

    def tips(self, reader: Reader[View]) -> Sequence[Tip]:
        turn = reader.view.board.turn
        if reader.seat != turn.seat or turn.step is Step.OVER:
            return ()
        return [*hints.tips(Draft.of(replace(reader.view, seat=reader.seat), reader.draft))]

    def panel(self, reader: Reader[View], name: str) -> Screen:
        turn = reader.view.board.turn
        if name != TURN:
            return super().panel(reader, name)
        if turn.step is not Step.OVER and reader.seat != turn.seat:
            raise Refusal("It is the turn of {name}.", name=reader.names[turn.seat])
        draft = Draft.of(reader.view, reader.draft)
        screen = turn_panel(draft, reader.names, worded=reader.worded)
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


def _itemised(view: View, seat: Seat, names: Names, *, with_flowers: bool) -> str:
    points = score(view.board, seat)
    workers = "+".join(map(str, points.workers)) or "0"
    items = [f"{words.BEE} {workers}", f"{words.HONEY} {points.honey}"]
    items += [f"{words.QUEEN} {points.queen}"] if points.queen else []
    total = _("{name}: **{score}**", name=names[seat], score=points.total)
    flowers = f" · {view.board.players[seat].flowers} {words.FLOWER}" if with_flowers else ""
    return f"{total} ({', '.join(items)}){flowers}"
