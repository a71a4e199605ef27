"""Alveola as a Game: the set-up, and the secret piles behind the open board."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.alveola import computer, legal, scoring
from rules.alveola.components import PILE_HEIGHT, PILES, POWERS_BY_COST, components
from rules.alveola.critic import AlveolaCritic
from rules.alveola.hive import Hive
from rules.alveola.model import (
    Board,
    GameEvent,
    Look,
    Move,
    Options,
    Pile,
    Place,
    Player,
    State,
    Step,
    Turn,
    View,
)
from rules.alveola.tiles import Cell, Laid, Shape
from rules.alveola.turn import advance
from rules.chance import Chance
from rules.contract import Game, Outcome, Played, Seat
from rules.tuples import replaced

_ROOMY_START = 1, 10
"""Cell N20: mid-alphabet for the starting tiles, which lean left, and far from the first row."""


class Alveola(Game[State, View, Move, GameEvent, Options]):
    key = "alveola"
    version = 1
    seat_counts = range(2, 5)
    waits: ClassVar = {2: 25, 3: 27, 4: 33}

    state_type = State
    options_type = Options
    move_type = Move
    event_type = GameEvent
    critic = AlveolaCritic()

    legal_moves = staticmethod(legal.legal_moves)
    think = staticmethod(computer.think)
    think_within = staticmethod(computer.think)
    greedy = staticmethod(computer.greedy)

    def seats_for(self, options: Options) -> range:
        return range(4, 5) if options.teams else self.seat_counts

    def teams(self, seats: int, options: Options) -> tuple[tuple[Seat, ...], ...]:
        return ((0, 2), (1, 3)) if options.teams else super().teams(seats, options)

    def setup(self, seats: int, options: Options, seed: str) -> Played[State, GameEvent]:
        box = components()
        tiles = {s: Chance(seed, "tiles", s).shuffled(box.of_shape(s)) for s in Shape}
        piles = tuple(tuple(tiles[s].pop() for _ in range(PILE_HEIGHT)) for s in box.ring)
        hive = Hive(box.start_for(seats))
        if options.random_layout:
            hive = _side_by_side(hive.tiles, Chance(seed, "layout"))
        if options.roomy:
            hive = Hive(tuple(_moved(laid, _ROOMY_START) for laid in hive.tiles))
        powers = tuple(box.introductory_powers)
        if options.random_powers:
            powers = tuple(Chance(seed, "power", n).pick(p) for n, p in POWERS_BY_COST.items())
        board = Board(
            hive=hive,
            hornets=tuple(cell for cell, top in hive.tops.items() if top.icon),
            piles=tuple(Pile(len(pile), pile[0]) for pile in piles),
            spoon=0,
            hornet_tile=PILES - 1,
            powers=powers,
            players=(Player(),) * seats,
            teams=self.teams(seats, options),
            turn=Turn(Chance(seed, "first").below(seats)),
        )
        return Played(State(box, seed, board, piles), ())

    def to_act(self, state: State) -> tuple[Seat, ...]:
        turn = state.board.turn
        return () if turn.step is Step.OVER else (turn.seat,)

    def turn_goes_on(self, view: View) -> bool:
        turn = view.board.turn
        return turn.step is not Step.TILE or turn.power is not None

    def view(self, state: State, seat: Seat | None) -> View:
        turn = state.board.turn
        seen = state.piles[turn.looking] if turn.looking is not None and seat == turn.seat else ()
        return View(seat, state.components, state.board, seen)

    def play(self, state: State, seat: Seat, move: Move) -> Played[State, GameEvent]:
        board, events = advance(self.view(state, seat), move)
        piles = state.piles
        reveals = isinstance(move, Look)
        if isinstance(move, Place):
            rest = piles[move.pile][: move.depth] + piles[move.pile][move.depth + 1 :]
            piles = replaced(piles, move.pile, rest)
            reveals = move.depth > 0
        if board.turn.number > state.board.turn.number:
            face_up = tuple([Pile(len(pile), pile[0] if pile else None) for pile in piles])
            reveals |= face_up != board.piles
            board = replace(board, piles=face_up)
        return Played(replace(state, board=board, piles=piles), events, reveals)

    def progress(self, view: View) -> float:
        """The players choose when it ends, so this goes by the usual length until they do."""
        board, seats = view.board, len(view.board.players)
        length = board.turn.number + seats  # A queen leaves one more round.
        if board.crowned is None:
            length = max(length, self.waits[seats])
        return board.turn.number / length

    def outcome(self, state: State) -> Outcome | None:
        return None if self.to_act(state) else scoring.ranking(self.view(state, None))

    def end_early(self, state: State) -> State:
        turn = state.board.turn
        over = Turn(turn.seat, turn.number, Step.OVER)
        return replace(state, board=replace(state.board, turn=over))


def _side_by_side(tiles: Sequence[Laid], chance: Chance) -> Hive:
    """The starting tiles, each laid against the others as an enlargement would be."""
    hive = Hive((tiles[0],))
    for laid in tiles[1:]:
        middle, direction = chance.pick(hive.enlargements(laid.tile))
        hive = hive.with_tile(hive.laying(laid.tile, middle, direction))
    return hive


def _moved(laid: Laid, by: Cell) -> Laid:
    first, middle, last = ((q + by[0], r + by[1]) for q, r in laid.cells)
    return replace(laid, cells=(first, middle, last))
