"""The computer players: how widely and how far each looks before it chooses a turn."""

from collections.abc import Iterable, Iterator
from random import Random
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from rules.alveola import legal
from rules.alveola.components import Power
from rules.alveola.lookahead.plans import Breadth, Plan, plans
from rules.alveola.lookahead.sketch import Sketch, sketch_of, unseen
from rules.alveola.lookahead.worth import FLOWER, best_gain, lead, tile_gain, time_left, worths
from rules.alveola.model import Look, Move, Place, Step, Use, View
from rules.alveola.scoring import QUEEN_POINTS, team_points, worker_points
from rules.alveola.turn import advance, preview
from rules.contract import Level
from rules.search import USUAL, Budget, best

BREADTH = {
    Level.EASY: Breadth(enlargements=2, powers=False),
    Level.NORMAL: Breadth(enlargements=4),
    Level.HARD: Breadth(enlargements=8, endings=2),
}
REPLIES = Breadth(enlargements=1)
BEAM = (12, 3, 2)
"""How many of the best-looking turns hard follows up: its own, the next player's, and so on."""
MOST_POSITIONS = 1200
"""Hard follows up no more of its own turns once it has weighed this many positions."""
LOOK_SAMPLES = 12
POWER_COST = 0.5
"""What greedy counts a power as. It is under a point, only so that no flowers go on a tie."""
EXTRA_TURN = 1
"""A replay's turn cannot be seen yet, but is good for a point at least."""


def think(view: View, level: Level, rng: Random, budget: Budget = USUAL) -> tuple[Move, ...]:
    """The rest of the turn; or a look, after which there is more to think about."""
    if view.board.turn.step is not Step.TILE:
        move = _one_step(view, rng)
        after = replace(view, board=advance(view, move)[0])
        goes_on = after.board.turn.number == view.board.turn.number
        return (move, *(think(after, level, rng, budget) if goes_on else ()))
    sketch = sketch_of(view, len(BEAM) if level is Level.HARD else 0, rng)
    start, offers = Plan(sketch, power=view.board.turn.power), []
    if level is Level.EASY:
        offers = [rng.choice(legal.on_offer(view))]
    elif view.seen:
        offers = legal.on_offer(view)
    elif look := _promising_look(view, sketch, rng):
        return (look,)
    search = _Search(rng)
    ranked = search.ranked(sketch, plans(start, BREADTH[level], rng, offers))
    if level is not Level.HARD:
        return ranked[0].plan.moves
    promise = {}
    for turn in ranked[: budget.of(BEAM[0])]:
        promise[turn.plan.moves] = lead(sketch, search.foreseen(turn, BEAM[1:]), sketch.seat)
        if search.positions > budget.of(MOST_POSITIONS):
            break
    return max(promise, key=promise.__getitem__)


class _Weighed(NamedTuple):
    plan: Plan
    worths: list[float]
    """What the position is worth to each team."""


class _Search:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.positions = 0

    def ranked(self, sketch: Sketch, turns: Iterable[Plan]) -> list[_Weighed]:
        """The best for the seat to act come first."""
        weighed = [_Weighed(plan, worths(plan.after)) for plan in turns]
        self.positions += len(weighed)
        return sorted(weighed, key=lambda turn: -lead(sketch, turn.worths, sketch.seat))

    def foreseen(self, turn: _Weighed, beam: tuple[int, ...]) -> list[float]:
        """What a turn is worth to each team, if every later player does the best for theirs."""
        sketch = turn.plan.after
        if sketch.over:
            return turn.worths
        replies = self.ranked(sketch, plans(Plan(sketch), REPLIES, self._rng))
        if not beam:
            return replies[0].worths
        outcomes = [self.foreseen(reply, beam[1:]) for reply in replies[: beam[0]]]
        return max(outcomes, key=lambda outcome: lead(sketch, outcome, sketch.seat))


def _promising_look(view: View, sketch: Sketch, rng: Random) -> Look | None:
    """The look that is likely to find a tile better than those on offer by more than it costs."""
    looks = [move for move in legal.power_moves(view.board) if isinstance(move, Look)]
    pieces, time = sketch.pieces, time_left(sketch)

    def expected(look: Look) -> float:
        hidden = unseen(view, view.components.ring[look.pile])
        gain = {tile: tile_gain(sketch, tile, pieces, time) for tile in set(hidden)}
        draws = (rng.sample(hidden, sketch.heights[look.pile] - 1) for _ in range(LOOK_SAMPLES))
        return mean(max(gain[tile] for tile in draw) for draw in draws)

    gains = {look: expected(look) for look in looks}
    if not gains or max(gains.values()) <= best_gain(sketch) + FLOWER * time:
        return None
    return max(gains, key=gains.__getitem__)


def _one_step(view: View, rng: Random) -> Move:
    """The best single step, for finishing a turn that somebody else began."""

    def worth(move: Move) -> float:
        sketch = sketch_of(replace(view, board=advance(view, move)[0]), 0, Random(0))
        return lead(sketch, worths(sketch), view.board.turn.seat)

    return best(legal.legal_moves(view), worth, rng)


def greedy(view: View, rng: Random) -> tuple[Move, ...]:
    """The turn after which its team has most points, with ties at random."""
    seat, number = view.board.turn.seat, view.board.turn.number
    moves: tuple[Move, ...] = ()
    while (now := preview(view, moves)[0]).board.turn.number == number:
        if now.board.turn.step is Step.TILE:
            moves += best(_openings(now), lambda opening: opening[1], rng)[0]
        else:
            steps = [(move,) for move in legal.legal_moves(now)]
            moves += best(steps, lambda step: team_points(preview(now, step)[0].board, seat), rng)
    return moves


def _openings(view: View, moves: tuple[Move, ...] = ()) -> Iterator[tuple[tuple[Move, ...], float]]:
    """Every way to place a tile, with or without a power, and the points with the best bee."""
    board = view.board
    spent = POWER_COST * bool(moves) - EXTRA_TURN * (board.turn.power is Power.REPLAY)
    points = team_points(board, board.turn.seat) - spent
    honey = {(o.pile, o.depth): o.tile.pattern.count("E") for o in legal.on_offer(view)}
    on_ground = points + _best_bee(view, 1)
    for move in legal.legal_moves(view):
        if isinstance(move, Place):
            below = board.hive.level(move.middle)
            raised = below and points + honey[move.pile, move.depth] + _best_bee(view, below + 1)
            yield (*moves, move), raised or on_ground
        elif isinstance(move, Use) or board.turn.step is Step.POWER_HORNET:
            yield from _openings(preview(view, [move])[0], (*moves, move))


def _best_bee(view: View, level: int) -> int:
    board, player = view.board, view.board.player
    if board.first_round:
        return 0
    if player.supply:
        return worker_points(level)
    if level >= legal.QUEEN_LEVEL and board.crowned is None:
        return QUEEN_POINTS
    gains = (worker_points(level) - worker_points(board.hive.level(c)) for c in player.workers)
    return max([0, *gains])
