"""What Alveola says and shows."""

from collections.abc import Iterator, Sequence
from functools import partial

from cogs.alveola import hints, options, rulebook, words
from cogs.alveola.draft import ANEW, BACK, CONFIRM, TILE, TILE_STAGES, Draft, Stage, move_in
from cogs.alveola.panels import turn_panel
from cogs.kit.face import Face, Option, Reader
from cogs.kit.screen import TURN, Button, Control, Open, Picture, Play, Screen
from cogs.kit.text import Names, counted, listed
from render.alveola.board import board_picture
from render.alveola.pages import cover
from rules.alveola import GAME
from rules.alveola.model import Event, Hornet, Look, Move, Options, Place, QueenPlaced, Step, View
from rules.alveola.scoring import ranking, score, team_of, team_points
from rules.alveola.turn import preview
from rules.contract import Refusal, Seat

_FEW_TILES = 8
# By whether the layout is random, and whether the powers are.
_SET_UPS = {
    (False, False): "introductory",
    (False, True): "random powers",
    (True, False): "random layout",
    (True, True): "random set-up",
}


class AlveolaFace(Face[View, Move, Event, Options]):
    game = GAME
    title = "Alveola"
    emoji = "🍯"
    pitch = "Stack a hive tile by tile, lift your bees to its top and steer the hornets at rivals."
    credit = "Thomas Favrelière, Two Manta"
    options = (
        Option(
            "introductory",
            "The fixed layout and powers for a first game (the default), or random ones",
            {"Introductory": True, "Random layout and powers": False},
        ),
        Option("teams", "Two teams of two, for four players", {"Teams": True, "No teams": False}),
        Option(
            "layout",
            "The starting tiles alone: as for a first game, or laid at random",
            {"Introductory": "introductory", "Random": "random"},
        ),
        Option(
            "powers",
            "The three powers alone: those for a first game, or drawn at random",
            {"Introductory": "introductory", "Random": "random"},
        ),
    )

    def cover(self) -> Picture:
        return Picture(
            cover, "Bees fly round a tall honeycomb with a queen on top. A hornet lurks."
        )

    def rules(self) -> Sequence[Screen]:
        return rulebook.pages()

    def new_options(self, **chosen: object) -> Options:
        return super().new_options(**{"roomy": True} | chosen)

    def variant(self, options: Options) -> str:
        set_up = _SET_UPS[options.random_layout, options.random_powers]
        return " · ".join([set_up, "teams"] if options.teams else [set_up])

    def picture(self, view: View) -> Picture:
        return Picture(partial(board_picture, view.board), words.describe(view.board))

    def prompt(self, view: View, names: Names) -> str:
        board, turn = view.board, view.board.turn
        if turn.step is Step.OVER:
            return "The game is over."
        if turn.step is not Step.TILE or turn.power:
            prompt = f"{names[turn.seat]}, finish your turn."
        else:
            prompt = f"{names[turn.seat]}, choose a tile{' for your extra turn' * turn.extra}."
        if board.first_round:
            return f"{prompt} On a first turn it goes on the ground, with no bee."
        if board.crowned is not None:
            return f"{prompt}\n{words.QUEEN} The queen is placed: this is the **last round**."
        if board.tiles_left <= _FEW_TILES:
            return f"{prompt}\n⏳ The game ends after {counted(board.tiles_left, 'more tile')}."
        return prompt

    def standing(self, view: View, seat: Seat) -> str:
        board, player = view.board, view.board.players[seat]
        standing = f"{counted(score(board, seat).total, 'point')} · {player.flowers} {words.FLOWER}"
        if len(team_of(board, seat)) > 1:
            number = 1 + board.teams.index(team_of(board, seat))
            standing += f" · team {number} has {team_points(board, seat)}"
        return standing

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        controls: list[Control] = []
        if view.board.turn.step is Step.TILE:
            controls += options.buttons_or_menus("Choose a tile…", options.tiles(view, ANEW))
        powers = options.power_buttons(view.board, ANEW) if controls else []
        return [*controls, [*powers, Button("My turn", Open())]]

    def ending(self, view: View, names: Names) -> str:
        board, outcome = view.board, ranking(view.board)
        lines = ["The tiles ran out."] if board.crowned is None else []
        for team in sorted(board.teams, key=lambda team: outcome.places[team[0]]):
            if len(team) > 1:
                lines.append(f"{listed(names[s] for s in team)}: **{outcome.scores[team[0]]}**")
            lines += ["- " * (len(team) > 1) + _itemised(view, seat, names) for seat in team]
        return "\n".join([*lines, *_tie_breaks(view, names)])

    def tell(self, event: Event, names: Names) -> str:
        told = f"{names[event.seat]} {words.deed(event, names)}."
        return told + " The last round begins." * isinstance(event, QueenPlaced)

    def hint(self, reader: Reader[View], moves: Sequence[Move]) -> str:
        return hints.hint(reader.view, moves, reader.names)

    def panel(self, reader: Reader[View], name: str) -> Screen:
        turn = reader.view.board.turn
        if name != TURN:
            return super().panel(reader, name)
        if turn.step is not Step.OVER and reader.seat != turn.seat:
            raise Refusal(f"It is the turn of {reader.names[turn.seat]}.")
        return turn_panel(Draft.of(reader.view, reader.draft), reader.names)

    def pick(self, reader: Reader[View], step: str) -> tuple[str, ...] | Play:
        draft = Draft.of(reader.view, () if step.startswith(ANEW) else reader.draft)
        step = step.removeprefix(ANEW)
        if step == BACK:
            return draft.steps[:-1]
        if step == CONFIRM and draft.stage is Stage.CONFIRM:
            return Play(draft.moves, then=TURN if draft.board.turn.extra else "")
        move = move_in(step)
        if isinstance(move, Look):
            preview(draft.view, [move])
            return Play((*draft.moves, move), then=TURN)
        if move:
            # A typed move may replace one that is already drafted.
            stages = {Place: TILE_STAGES, Hornet: (Stage.HORNET,)}.get(type(move), (Stage.BEE,))
            draft = draft.back_to(*stages) or draft
        elif step.startswith(TILE):
            draft = draft.back_to(Stage.TILE) or draft.back_to(*TILE_STAGES) or draft
        return draft.then(step).steps


def _tie_breaks(view: View, names: Names) -> Iterator[str]:
    board = view.board
    for total in sorted({team_points(board, team[0]) for team in board.teams}, reverse=True):
        tied = [team for team in board.teams if team_points(board, team[0]) == total]
        queenless = [team for team in tied if board.crowned not in team]
        if 0 < len(queenless) < len(tied):
            yield f"The queen wins the tie at {total}."
        if len(queenless) > 1:
            flowers = (f"{names[s]} {board.players[s].flowers}" for t in queenless for s in t)
            yield f"The tie at {total} goes to most flowers: {', '.join(flowers)}."


def _itemised(view: View, seat: Seat, names: Names) -> str:
    points = score(view.board, seat)
    workers = "+".join(map(str, points.workers)) or "0"
    items = [f"{words.BEE} {workers}", f"{words.HONEY} {points.honey}"]
    items += [f"{words.QUEEN} {points.queen}"] * bool(points.queen)
    return f"{names[seat]}: **{points.total}** ({', '.join(items)})"
